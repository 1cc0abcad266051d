//! One operation with its inputs and its output.

use super::input::{Input, Part};
use super::row::{Operation, Quirk};
use crate::number::{Rounding, Type};

/// What becomes of the bits of a register that a narrow result does not fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Zeros,
    /// Its sign goes above it, and zeros below.
    Sign,
    Kept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Vector {
        first: u16,
        part: Part,
        rest: Rest,
    },
    Scalar {
        number: u8,
        part: Part,
        rest: Rest,
    },
    /// A bit for each lane, and 0 for the lanes that are off.
    Mask {
        first: u8,
        also_exec: bool,
    },
}

/// `omod` and `clamp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finish {
    pub omod: u32,
    pub clamps: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Computation {
    pub operation: Operation,
    pub inputs: [Input; 3],
    /// The type that it works in, if that is not the result's.
    pub within: Option<Type>,
    pub result: Type,
    pub output: Output,
    pub finish: Finish,
    pub rounding: Option<Rounding>,
    pub quirk: Quirk,
    pub packed: [Type; 2],
    pub immediate: u32,
    /// Any unset bit makes the result unset: trials would seldom hit on an equal value.
    pub is_comparison: bool,
    pub lanes: Which,
}

/// The lanes that a computation writes, of those that run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    All,
    WithVcc(bool),
}

/// Which registers M0 is added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relative {
    pub source: bool,
    pub destination: bool,
    /// M0 has an index for each.
    pub is_split: bool,
}

/// What differs between GPUs in how floats are treated.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// MODE has bits for IEEE mode and for clamping NaN.
    pub has_ieee_mode: bool,
    pub selections_flush: bool,
}
