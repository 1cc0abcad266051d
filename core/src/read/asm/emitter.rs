//! The sections that instructions and data go into.
//!
//! A label's value is its offset, with its section's number in the high bits. Sections get their
//! real addresses once their sizes are known.

use std::collections::HashMap;
use std::ops::Range;

use super::collector::Bytes;
use super::symbols::Value;
use crate::diagnostic::Diagnostic;
use crate::isa::{self, Fills};
use crate::kernel::Code;
use crate::limits::text::CODE_ERRORS;

const OFFSET_BITS: u32 = 40;

pub fn address(section: usize, offset: usize) -> i64 {
    ((section as i64 + 1) << OFFSET_BITS) + offset as i64
}

/// The section and offset of an address. `None` for a distance between two.
pub fn place(address: i64) -> Option<(usize, i64)> {
    let number = address.checked_add(1 << (OFFSET_BITS - 1))? >> OFFSET_BITS;
    Some((usize::try_from(number - 1).ok()?, address - (number << OFFSET_BITS)))
}

/// An operand that waits for a label.
pub struct Fixup {
    /// Of the branch, or of the literal.
    pub offset: usize,
    pub fills: Fills,
    pub value: Value,
    /// The symbol that it names, and what follows that, such as `@rel32@lo`.
    pub symbol: String,
    pub specifier: String,
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct Section {
    pub name: String,
    pub is_code: bool,
    pub is_writable: bool,
    /// Others, such as debug information, are not kept.
    pub is_loaded: bool,
    pub alignment: u64,
    pub data: Bytes,
    pub fixups: Vec<Fixup>,
    /// For each statement that made code: its offset, and where it starts in the source.
    pub origins: Vec<(u32, u32)>,
}

/// The wave size of each kernel that has another than the rest.
#[derive(Clone, Default, PartialEq)]
pub struct WaveSizes {
    pub usual: Option<u32>,
    pub by_kernel: HashMap<String, u32>,
}

#[derive(Default)]
pub struct Emitter {
    pub wave_sizes: WaveSizes,
    /// That of the kernel being read.
    pub wave_size: Option<u32>,
    pub assembler: Option<isa::Assembler>,
    pub sections: Vec<Section>,
    numbers: HashMap<String, usize>,
    pub current: usize,
    pub previous: usize,
    pub pushed: Vec<(usize, usize)>,
    /// What `.size` says of each symbol.
    pub sizes: HashMap<String, Value>,
    pub total_bytes: usize,
    pub instructions: usize,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Why the code cannot be had, though llvm-mc may be able to assemble it.
    pub obstacle: Option<Diagnostic>,
    /// The code of a text that has no kernels.
    pub loose: Vec<Code>,
}

impl Emitter {
    pub fn new(wave_sizes: WaveSizes) -> Emitter {
        let mut emitter = Emitter { wave_size: wave_sizes.usual, wave_sizes, ..Emitter::default() };
        emitter.enter(".text", None);
        emitter
    }

    /// Whether the text has neither code nor a complaint about any.
    pub fn is_blank(&self) -> bool {
        self.loose.is_empty() && self.instructions == 0
    }

    pub fn section(&mut self) -> &mut Section {
        &mut self.sections[self.current]
    }

    pub fn here(&self) -> i64 {
        address(self.current, self.sections[self.current].data.bytes.len())
    }

    /// `flags` are ELF's letters. Without them, the usual names imply theirs.
    pub fn enter(&mut self, name: &str, flags: Option<&str>) {
        let stem = name.split('.').nth(1).unwrap_or_default();
        let implied = match stem {
            "text" => "ax",
            "rodata" => "a",
            "data" | "bss" => "aw",
            _ => "",
        };
        let has =
            |letter| implied.contains(letter) || flags.is_some_and(|flags| flags.contains(letter));
        let number = *self.numbers.entry(name.to_owned()).or_insert(self.sections.len());
        if number == self.sections.len() {
            let (is_code, is_writable, is_loaded) = (has('x'), has('w'), has('a'));
            self.sections.push(Section {
                name: name.to_owned(),
                is_code,
                is_writable,
                is_loaded,
                ..Section::default()
            });
        }
        (self.previous, self.current) = (self.current, number);
    }

    /// Hands over the sections, and starts afresh for another GPU's part of the text.
    pub fn take_sections(&mut self) -> Vec<Section> {
        let sections = std::mem::take(&mut self.sections);
        self.numbers.clear();
        self.pushed.clear();
        self.enter(".text", None);
        self.previous = 0;
        sections
    }

    pub fn refuse(&mut self, error: Diagnostic, span: Range<usize>) {
        if self.errors.len() < CODE_ERRORS {
            self.errors.push(if error.span.is_some() { error } else { error.spanning(span) });
        }
    }
}
