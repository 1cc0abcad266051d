//! An operation, written once for a lane and looped over a block of them.

use super::context::Context;
use crate::number::{Rounding, Type};
use crate::run::state::lanes::Block;

pub type WordLoop = fn([&Block; 3], &mut Block);
pub type WideLoop = fn(&[Block<u64>; 3], &mut Block<u64>, &Context);
pub type RealLoop = fn(&[Block<f64>; 3], &mut Block<f64>, &Context);

/// Sources arrive extended by their types, and results are cut or rounded to theirs.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    /// Whole numbers of up to 32 bits.
    Word(WordLoop),
    /// Whole numbers of up to 64 bits. Narrower results are exact, so `clamp` can saturate them.
    Wide(WideLoop),
    /// The first, unless 64 bits or `clamp` need the second.
    Either(WordLoop, WideLoop),
    /// Floats, and whole numbers that are converted to or from them.
    Real(RealLoop),
}

macro_rules! word_loop {
    (|$a:pat_param, $b:pat_param, $c:pat_param| $body:expr) => {
        |[a, b, c], results| {
            for (lane, result) in results.iter_mut().enumerate() {
                let ($a, $b, $c) = (a[lane], b[lane], c[lane]);
                *result = $body;
            }
        }
    };
}

macro_rules! context_loop {
    (|$a:pat_param, $b:pat_param, $c:pat_param, $context:pat_param| $body:expr) => {
        |[a, b, c], results, $context| {
            for (lane, result) in results.iter_mut().enumerate() {
                let ($a, $b, $c) = (a[lane], b[lane], c[lane]);
                *result = $body;
            }
        }
    };
}

macro_rules! word {
    ($($lane:tt)*) => { Operation::Word(word_loop!($($lane)*)) };
}

macro_rules! wide {
    ($($lane:tt)*) => { Operation::Wide(context_loop!($($lane)*)) };
}

macro_rules! either {
    (|$a:pat_param, $b:pat_param, $c:pat_param| $body:expr) => {
        Operation::Either(word_loop!(|$a, $b, $c| $body), context_loop!(|$a, $b, $c, _| $body))
    };
}

macro_rules! real {
    ($($lane:tt)*) => { Operation::Real(context_loop!($($lane)*)) };
}

pub(super) use {context_loop, either, real, wide, word, word_loop};

/// Which types a row is for, by the last one of the mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Only {
    Any,
    Signed,
    Bits(u32),
}

/// What a row has in place of the operands and modes that most have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    None,
    /// Its 32-bit floats have no denormals, whatever MODE says.
    NoDenormals,
    /// An estimate on the GPU, and the nearest float here. It too has no 32-bit denormals.
    Estimate,
    /// Before GFX9 it passes denormals through, whatever MODE says.
    Selects,
    /// Its third source has a bit for each lane below its own, of this half of the wave.
    LanesBelow(u8),
    /// The lane's bit of VCC chooses between `value` and `second`. It reads denormals in any mode.
    ChosenByVcc,
    /// Its first two sources hold this many elements each.
    Dot(u8),
    /// The lower half of its result does not depend on the upper halves of its sources. Compilers
    /// count on that, and leave them unset.
    Upward,
    /// Each of two sources gives a half of the result.
    Pair,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Mnemonics without their prefix, and mostly without their types.
    pub names: &'static str,
    pub only: Only,
    pub value: Operation,
    /// What goes to the lane's bit of a second destination, such as a carry.
    pub second: Option<Operation>,
    /// Unless given here, the result and the third source have the mnemonic's first type, and the
    /// other sources its last.
    pub result: Option<Type>,
    pub sources: [Option<Type>; 3],
    pub rounding: Option<Rounding>,
    pub quirk: Quirk,
}

pub const fn row(names: &'static str, value: Operation) -> Row {
    let (second, result, sources, rounding) = (None, None, [None; 3], None);
    Row { names, only: Only::Any, value, second, result, sources, rounding, quirk: Quirk::None }
}

impl Row {
    pub const fn signed(self) -> Row {
        Row { only: Only::Signed, ..self }
    }

    pub const fn of_bits(self, bits: u32) -> Row {
        Row { only: Only::Bits(bits), ..self }
    }

    pub const fn second(self, second: Operation) -> Row {
        Row { second: Some(second), ..self }
    }

    pub const fn gives(self, result: Type) -> Row {
        Row { result: Some(result), ..self }
    }

    pub const fn source(mut self, index: usize, of: Type) -> Row {
        self.sources[index] = Some(of);
        self
    }

    pub const fn takes(self, of: Type) -> Row {
        Row { sources: [Some(of); 3], ..self }
    }

    /// It takes and gives whole registers, whatever is packed in them.
    pub const fn on_words(self) -> Row {
        self.takes(Type::U32).gives(Type::U32)
    }

    pub const fn rounds(self, rounding: Rounding) -> Row {
        Row { rounding: Some(rounding), ..self }
    }

    pub const fn quirk(self, quirk: Quirk) -> Row {
        Row { quirk, ..self }
    }
}
