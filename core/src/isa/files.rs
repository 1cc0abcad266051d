//! The files that `isa` reads: built in with the feature `opcodes`, or else installed by the page.

use std::sync::OnceLock;

use super::rows::Rows;
use crate::diagnostic::Diagnostic;
use crate::target::Gpu;
use crate::target::cap::{self, Cap};

/// Why there is no instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    /// LLVM 22 has no such GPU with such waves.
    Unknown,
    /// The rows are not built in, and this file of them is not installed yet.
    NotLoaded(&'static str),
}

impl Unavailable {
    pub fn diagnostic(self, gpu: &Gpu) -> Diagnostic {
        let message = match self {
            Unavailable::Unknown => format!("the instructions of {} are not known here", gpu.name),
            Unavailable::NotLoaded(file) => format!("the file of opcodes, {file}, is not loaded"),
        };
        let help = match self {
            Unavailable::Unknown if gpu.has(cap::TERASCALE) => "use `wavebits r600` for this GPU",
            Unavailable::Unknown => "they are known for the GPUs and wave sizes of LLVM 22",
            Unavailable::NotLoaded(_) => "build with the feature `opcodes`",
        };
        Diagnostic::error("unsupported-target", message).help(help)
    }
}

pub struct File {
    pub name: &'static str,
    /// The GPUs whose rows it holds.
    on: Cap,
    built_in: &'static str,
    installed: OnceLock<&'static str>,
    rows: OnceLock<Option<Rows>>,
}

macro_rules! file {
    ($name:literal, $on:expr) => {
        File {
            name: $name,
            on: $on,
            #[cfg(feature = "opcodes")]
            built_in: include_str!(concat!("rows/", $name)),
            #[cfg(not(feature = "opcodes"))]
            built_in: "",
            installed: OnceLock::new(),
            rows: OnceLock::new(),
        }
    };
}

/// Every GPU's mnemonics.
pub const NAMES: &str = "names.txt";
/// What instructions do, and what fields mean.
pub const MEANINGS: &str = "meanings.txt";

/// They lie in `core/src/isa/rows`.
pub static FILES: [File; 10] = [
    file!("gfx6.txt", cap::GFX6.or(cap::GFX7)),
    file!("gfx8.txt", cap::GFX8),
    file!("gfx9.txt", cap::GFX9.or(cap::CDNA1)),
    file!("cdna.txt", cap::CDNA2.to(cap::CDNA4)),
    file!("gfx10.txt", cap::GFX10.or(cap::GFX103)),
    file!("gfx11.txt", cap::GFX11.or(cap::GFX115)),
    file!("gfx12.txt", cap::GFX12),
    file!("gfx1250.txt", cap::GFX125),
    file!("names.txt", cap::NONE),
    file!("meanings.txt", cap::NONE),
];

impl File {
    fn text(&self) -> Result<&'static str, Unavailable> {
        match self.built_in {
            "" => self
                .installed
                .get()
                .copied()
                .or_else(|| self.supplied())
                .ok_or(Unavailable::NotLoaded(self.name)),
            text => Ok(text),
        }
    }

    fn supplied(&self) -> Option<&'static str> {
        install(self.name, SUPPLIER.get()?(self.name)?);
        self.installed.get().copied()
    }
}

static SUPPLIER: OnceLock<fn(&str) -> Option<String>> = OnceLock::new();

/// Names the function that gives a file's text, for when one is first needed.
pub fn supply_with(supplier: fn(&str) -> Option<String>) {
    _ = SUPPLIER.set(supplier);
}

/// Supplies a file that [`Unavailable::NotLoaded`] named. False if the text is not that file's.
pub fn install(name: &str, text: String) -> bool {
    let file = FILES.iter().find(|file| file.name == name);
    let file = file.filter(|_| text.starts_with("# ") && text.ends_with('\n'));
    file.map(|file| file.installed.get_or_init(|| text.leak())).is_some()
}

pub fn text(name: &str) -> Result<&'static str, Unavailable> {
    FILES.iter().find(|file| file.name == name).ok_or(Unavailable::Unknown)?.text()
}

pub fn rows(gpu: &Gpu) -> Result<&'static Rows, Unavailable> {
    let file = FILES.iter().find(|file| gpu.has(file.on) && !gpu.has(cap::NEW_IN_LLVM_23));
    let file = file.ok_or(Unavailable::Unknown)?;
    let text = file.text()?;
    file.rows.get_or_init(|| Rows::parse(text)).as_ref().ok_or(Unavailable::Unknown)
}
