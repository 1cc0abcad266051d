//! The row that describes a kind of structure. Each kind's own row is in `kinds`.

use std::fmt;
use std::ops::Range;

use super::{Document, Moved, Rule, Value, retarget};
use crate::diagnostic::Diagnostic;
use crate::register::Register;
use crate::target::{self, Cap, Target, cap};
use crate::text;

pub struct Kind {
    /// Its name in links, commands and JSON.
    pub key: &'static str,
    /// A noun that can follow "a" or "no".
    pub title: &'static str,
    /// One line on what it is for.
    pub about: &'static str,
    pub on: Cap,
    /// GPUs that have it too, in a layout that is not public.
    pub unpublished: Cap,
    pub role: Role,
    /// The code object version that it belongs to when nothing says.
    pub cov: u8,
    pub size: Size,
    pub layout: Layout,
    /// The words of its own that a [`Layout::Walk`] may find.
    pub walked_words: &'static [&'static Register],
    /// The same kind with more or fewer of its words, as a buffer's word 3 is often given alone.
    pub other_size: Option<&'static Kind>,
    /// Bytes outside every word that may hold anything. All others outside words are reserved.
    pub free_bytes: Range<usize>,
    /// Turns zeros into what `encode` starts from.
    pub defaults: fn(&mut Document),
    /// The same intent on another GPU.
    pub retarget: fn(&Document, Target) -> Result<Moved, Diagnostic>,
    pub operand: Option<Operand>,
    /// What it does, in sentences. The first can stand alone.
    pub in_words: fn(&Document) -> Vec<String>,
    /// For a pattern of lanes, the lane that a lane reads.
    pub source_lane: Option<SourceLane>,
    pub values: &'static [Value],
    pub rules: &'static [Rule],
    pub texts: &'static [Text],
    pub presets: &'static [Preset],
}

pub type SourceLane = fn(&Document, u32) -> Option<u32>;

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
    /// Whichever register of a wave the GPU has under this `s_getreg` id.
    State(u32),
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
            unpublished: cap::NONE,
            role: Role::Other,
            cov: super::DEFAULT_COV,
            size,
            layout,
            walked_words: &[],
            other_size: None,
            free_bytes: 0..0,
            defaults: |_| {},
            retarget: retarget::field_by_field,
            operand: None,
            in_words: |_| Vec::new(),
            source_lane: None,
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
        self.presets.first().and_then(|preset| preset.gpu.parse().ok()).unwrap_or(usual)
    }

    pub fn require_on(&self, target: Target) -> Result<(), Diagnostic> {
        if target.gpu.has(self.on) {
            return Ok(());
        }
        if target.gpu.has(self.unpublished) {
            let message =
                format!("the layout of {}'s {}s is not public", target.gpu.name, self.title);
            let help = format!("it is known for {}", target::describe(self.on));
            return Err(Diagnostic::error("unknown-target", message).help(help));
        }
        let message = format!("{} has no {}s", target.gpu.name, self.title);
        let help = format!("they exist on {}", target::describe(self.on));
        Err(Diagnostic::error("unknown-target", message).help(help))
    }

    /// Its own words, on any GPU.
    pub fn words(&self) -> impl Iterator<Item = &'static Register> + use<> {
        let fixed = if let Layout::Fixed(words) = self.layout { words } else { &[] };
        fixed.iter().map(|&(register, _)| register).chain(self.walked_words.iter().copied())
    }

    /// The row for a document of this many bytes.
    pub(super) fn sized(&'static self, bytes: usize) -> &'static Kind {
        self.other_size.filter(|other| other.size == Size::Bytes(bytes)).unwrap_or(self)
    }

    pub fn require_size(&self, bytes: usize) -> Result<(), Diagnostic> {
        let wanted = match self.size {
            _ if self.other_size.is_some_and(|other| other.size == Size::Bytes(bytes)) => {
                return Ok(());
            }
            Size::Bytes(size) if bytes != size => format!("{size} bytes"),
            Size::Run { each, .. } if !bytes.is_multiple_of(each) => {
                format!("a multiple of {each} bytes")
            }
            Size::Run { noun, each, most } if bytes / each > most => {
                return Err(crate::limits::text::exceeded(&format!("{noun}s"), most));
            }
            _ => return Ok(()),
        };
        let or_other = match self.other_size.map(|other| other.size) {
            Some(Size::Bytes(size)) => format!(" or {size}"),
            _ => String::new(),
        };
        let title = text::with_article(self.title);
        let message = format!("{title} is {wanted}{or_other}, but this is {bytes}");
        Err(Diagnostic::error("bad-length", message))
    }
}

impl Document {
    /// As LLVM prints it, for a kind that is an instruction's operand.
    pub fn operand(&self) -> Option<String> {
        self.kind.operand.as_ref().map(|operand| (operand.print)(self))
    }

    pub fn in_words(&self) -> Vec<String> {
        (self.kind.in_words)(self)
    }

    /// For each lane of a wave, the lane that it reads.
    pub fn source_lanes(&self) -> Option<Vec<Option<u32>>> {
        let source = self.kind.source_lane?;
        Some((0..self.wave_size()).map(|lane| source(self, lane)).collect())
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
