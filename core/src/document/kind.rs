//! The row that describes a kind of structure. Each kind's own row is in `kinds`.

use std::fmt;
use std::ops::Range;

use super::{Document, Moved, Rule, Value, retarget};
use crate::diagnostic::Diagnostic;
use crate::register::Register;
use crate::target::{self, Cap, Target};
use crate::text;

pub struct Kind {
    /// Its name in links, commands and JSON.
    pub key: &'static str,
    /// A noun that can follow "a" or "no".
    pub title: &'static str,
    /// One line on what it is for.
    pub about: &'static str,
    pub on: Cap,
    pub role: Role,
    /// The code object version that it belongs to when nothing says.
    pub cov: u8,
    pub size: Size,
    pub layout: Layout,
    /// Bytes outside every word that may hold anything. All others outside words are reserved.
    pub free_bytes: Range<usize>,
    /// Turns zeros into what `encode` starts from.
    pub defaults: fn(&mut Document),
    /// The same intent on another GPU.
    pub retarget: fn(&Document, Target) -> Result<Moved, Diagnostic>,
    pub operand: Option<Operand>,
    pub values: &'static [Value],
    pub rules: &'static [Rule],
    pub texts: &'static [Text],
    pub presets: &'static [Preset],
}

/// What a structure does for a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It describes a named kernel, and the command processor completes it.
    Kernel,
    /// It is the registers of one program, as a driver writes them.
    Stream,
    /// It has no occupancy or launch state of its own.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Bytes(usize),
    /// Up to `most` of a `noun`, each of some bytes.
    Run {
        noun: &'static str,
        each: usize,
        most: usize,
    },
}

pub enum Layout {
    /// Each word with its byte offset, in the order that people should meet them.
    Fixed(&'static [(&'static Register, usize)]),
    /// The bytes themselves say where the words are. The slots come in the order of the bytes.
    Walk(fn(&[u8]) -> Vec<Slot>),
}

/// Where one word lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub offset: usize,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Word(&'static Register),
    /// A write to whichever register the GPU has at this byte address.
    Write(u32),
}

/// The structure as an instruction's operand.
pub struct Operand {
    pub print: fn(&Document) -> String,
    pub parse: fn(Target, &str) -> Result<Document, Diagnostic>,
}

/// A form in which people copy the structure.
pub struct Text {
    pub title: &'static str,
    pub write: fn(&Document) -> String,
}

/// A realistic structure to start from.
pub struct Preset {
    pub title: &'static str,
    /// The GPU that it was made for.
    pub gpu: &'static str,
    pub build: fn(Target) -> Result<Document, Diagnostic>,
}

impl Kind {
    /// A kind with nothing but its words. A row takes the rest from here with `..`.
    pub const fn plain(key: &'static str, on: Cap, size: Size, layout: Layout) -> Kind {
        Kind {
            key,
            title: key,
            about: "",
            on,
            role: Role::Other,
            cov: super::DEFAULT_COV,
            size,
            layout,
            free_bytes: 0..0,
            defaults: |_| {},
            retarget: retarget::field_by_field,
            operand: None,
            values: &[],
            rules: &[],
            texts: &[],
            presets: &[],
        }
    }

    /// Where it is shown when nothing names a GPU that has it.
    pub fn default_target(&self) -> Target {
        let usual = Target::default();
        if usual.gpu.has(self.on) {
            return usual;
        }
        target::GPUS.iter().find(|gpu| gpu.has(self.on)).map_or(usual, Target::new)
    }

    pub fn require_on(&self, target: Target) -> Result<(), Diagnostic> {
        if target.gpu.has(self.on) {
            return Ok(());
        }
        let message = format!("{} has no {}s", target.gpu.name, self.title);
        let help = format!("they exist on {}", target::describe(self.on));
        Err(Diagnostic::error("unknown-target", message).help(help))
    }

    pub fn require_size(&self, bytes: usize) -> Result<(), Diagnostic> {
        let wanted = match self.size {
            Size::Bytes(size) if bytes != size => format!("{size} bytes"),
            Size::Run { each, .. } if !bytes.is_multiple_of(each) => {
                format!("a multiple of {each} bytes")
            }
            Size::Run { noun, each, most } if bytes / each > most => {
                return Err(crate::limits::text::exceeded(&format!("{noun}s"), most));
            }
            _ => return Ok(()),
        };
        let message =
            format!("{} is {wanted}, but this is {bytes}", text::with_article(self.title));
        Err(Diagnostic::error("bad-length", message))
    }
}

impl Preset {
    /// On its own GPU.
    pub fn document(&self) -> Document {
        let built = self.gpu.parse().and_then(self.build);
        built.expect("a test builds every preset")
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.key == other.key
    }
}

impl Eq for Kind {}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key)
    }
}
