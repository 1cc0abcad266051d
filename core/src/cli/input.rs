//! The arguments that name a target and an input, and reading that input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use wavebits::Diagnostic;
use wavebits::limits::text::{self as limits, INPUT_BYTES};
use wavebits::read::{asm, paste};
use wavebits::target::Target;
use wavebits::text;

#[derive(clap::Args)]
pub struct TargetArg {
    /// A target id (gfx90a:xnack+), code name (tahiti) or product (mi300x)
    #[arg(short, long, value_name = "GPU")]
    pub target: Option<Target>,
}

impl TargetArg {
    /// For input that cannot name its own target. Without one, this is wrong usage.
    pub fn required(&self) -> Target {
        self.or_named_in(&Input::default())
    }

    /// The flag, or else the GPU that the input names.
    pub fn or_named_in(&self, input: &Input) -> Target {
        self.target.or_else(|| paste::named_target(&input.text())).unwrap_or_else(|| {
            let message =
                "name a GPU with -t, such as `-t gfx942`; `wavebits targets` lists them\n";
            clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, message).exit()
        })
    }
}

#[derive(clap::Args)]
pub struct FileArg {
    /// The input; standard input when absent or `-`
    pub file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct SourceArgs {
    /// The code object version, which decides what is printed but changes no byte [default: 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=6))]
    pub cov: Option<u8>,
    /// Define a symbol before the text, as llvm-mc does
    #[arg(long, value_name = "NAME=VALUE", value_parser = asm::definition)]
    pub defsym: Vec<(String, i64)>,
    /// Look here for `.include` files, before the input's own folder
    #[arg(short = 'I', long = "include-dir", value_name = "FOLDER")]
    pub include_folders: Vec<PathBuf>,
}

impl SourceArgs {
    pub fn includes(&self, input: Option<&Path>) -> asm::Includes {
        includes(&self.include_folders, input)
    }
}

/// Looks as llvm-mc does, in the working folder and then in each given one, and last beside `input`.
pub fn includes(given: &[PathBuf], input: Option<&Path>) -> asm::Includes {
    let mut folders = vec![PathBuf::new()];
    folders.extend_from_slice(given);
    folders.extend(input.and_then(Path::parent).map(Path::to_owned));
    asm::Includes::new(move |name| {
        let mut paths = folders.iter().map(|folder| folder.join(name));
        let found = paths.find(|path| path.is_file())?;
        Some(read(Some(&found)).ok()?.text().into_owned())
    })
}

#[derive(Default)]
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn argument(text: &str) -> Input {
        Input { name: "<argument>".to_owned(), bytes: text.as_bytes().to_vec() }
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        paste::text_of(&self.bytes)
    }

    /// The name for a message, unless it is standard input or an argument.
    pub fn file(&self) -> Option<String> {
        Some(self.name.clone()).filter(|name| !name.is_empty() && !name.starts_with('<'))
    }
}

impl FileArg {
    pub fn read(&self) -> Result<Input, Diagnostic> {
        read(self.file.as_deref())
    }
}

pub fn read(path: Option<&Path>) -> Result<Input, Diagnostic> {
    let path = path.filter(|path| *path != Path::new("-"));
    let name = path.map_or("<stdin>".into(), |path| text::printable(&path.to_string_lossy()));
    let mut bytes = Vec::new();
    let most = INPUT_BYTES as u64 + 1;
    let outcome = match path {
        Some(path) => File::open(path).and_then(|file| {
            bytes.reserve_exact(file.metadata()?.len().min(most) as usize);
            file.take(most).read_to_end(&mut bytes)
        }),
        None => io::stdin().take(most).read_to_end(&mut bytes),
    };
    match outcome {
        Err(error) => {
            Err(Diagnostic::error("unreadable-file", format!("cannot read {name}: {error}")))
        }
        Ok(size) if size > INPUT_BYTES => Err(limits::exceeded("bytes of text", INPUT_BYTES)
            .help("`wavebits inspect` reads binaries of any size")),
        Ok(_) => Ok(Input { name, bytes }),
    }
}

/// A link given on the command line, or else a file.
pub fn link_or_file(argument: Option<&Path>) -> Result<Input, Diagnostic> {
    match argument.filter(|path| !path.exists()).map(Path::to_string_lossy) {
        Some(link) if link.contains('=') => Ok(Input::argument(&link)),
        _ => read(argument),
    }
}
