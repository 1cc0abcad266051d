//! What follows from a kind's row. Each kind's own row is in `kinds`.

use std::fmt;

use super::{Document, Kind, Layout, Notation, Preset, Role, Size, retarget};
use crate::diagnostic::Diagnostic;
use crate::register::Register;
use crate::target::{self, Cap, Target, cap};
use crate::text;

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
            notation: Notation::Words,
            cov: super::DEFAULT_COV,
            size,
            layout,
            walked_words: &[],
            other_size: None,
            free_bytes: 0..0,
            defaults: |_| {},
            retarget: retarget::same_bits,
            follow: |_, _| {},
            sgprs: None,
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
