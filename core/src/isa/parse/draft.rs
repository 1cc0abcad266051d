//! An instruction while its text is read, and why an encoding did not fit.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::isa::instruction::Instruction;
use crate::isa::opcode::Opcode;
use crate::isa::operand::{Half, Registers};
use crate::isa::place::Words;
use crate::isa::slot::Slot;

/// An expression with a symbol that has no value yet. Its bits are 0 until it is filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Late {
    /// Where it starts in the cursor's text.
    pub start: usize,
    pub fills: Fills,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fills {
    /// The low 16 bits of the first word.
    Branch,
    /// The last word, or the last two.
    Literal { words: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Literal {
    Word(u32),
    Pair(u64),
    Late(Late),
}

/// Registers as they were written, to compare with what the finished bits say.
pub struct Written {
    pub opcode: &'static Opcode,
    pub slot: &'static Slot,
    pub registers: Registers,
    pub half: Option<Half>,
}

pub struct Draft {
    /// The half of a pair that is being read.
    pub opcode: &'static Opcode,
    pub words: Words,
    pub literal: Option<Literal>,
    pub branch: Option<Late>,
    pub written: Vec<Written>,
    /// An image's addresses.
    pub addresses: Vec<Registers>,
}

impl Draft {
    pub fn new(opcode: &'static Opcode) -> Draft {
        let (written, addresses) = (Vec::new(), Vec::new());
        Draft { opcode, words: Words::default(), literal: None, branch: None, written, addresses }
    }

    /// Starts again, and keeps its memory.
    pub fn clear(&mut self) {
        (self.words, self.literal, self.branch) = (Words::default(), None, None);
        self.written.clear();
        self.addresses.clear();
    }

    /// Adds an opcode's own bits, and its modifiers' defaults.
    pub fn begin(&mut self, opcode: &'static Opcode) {
        self.opcode = opcode;
        for (word, fixed) in self.words.iter_mut().zip(opcode.form.bits) {
            *word |= fixed;
        }
        opcode.number_field.write(&mut self.words, opcode.number.into());
        for slot in
            opcode.form.slots.iter().filter(|slot| slot.default != 0 || slot.opposite.is_some())
        {
            slot.put(&mut self.words, slot.default);
        }
    }

    pub fn so_far(&self) -> Instruction {
        Instruction { opcode: self.opcode, second: None, words: self.words, length: 0 }
    }
}

/// Most lines try an encoding or two in vain, so the usual reasons are not put into words yet.
pub enum Why {
    /// The operand is not of a sort that the slot takes.
    Mismatch(&'static Slot),
    Missing(&'static Slot),
    /// More text follows, which is none of the opcode's modifiers.
    Surplus,
    Said(Box<Diagnostic>),
    /// Each operand fits, but they do not go together.
    Rule(Box<Diagnostic>),
}

pub struct Failure {
    /// The text at fault. The encoding that got furthest gives the error.
    pub span: Range<usize>,
    pub why: Why,
}

pub type Parsed<T = ()> = Result<T, Failure>;

pub fn refusal<T>(span: Range<usize>, error: Diagnostic) -> Parsed<T> {
    Err(Failure { span, why: Why::Said(Box::new(error)) })
}

/// For an error of the cursor's, which has its own span.
pub trait Since<T> {
    fn since(self, start: usize) -> Parsed<T>;
}

impl<T> Since<T> for Result<T, Diagnostic> {
    fn since(self, start: usize) -> Parsed<T> {
        // It ranks above a mere mismatch at the same place.
        self.or_else(|error| refusal(start + 1..start + 1, error))
    }
}
