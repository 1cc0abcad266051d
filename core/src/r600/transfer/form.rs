//! The row that describes a fetch, an export or a store.

use crate::r600::format::Place;
use crate::target::Cap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Texture,
    Vertex,
    Export,
    Stream,
    /// A store or atomic on a random-access target.
    Rat,
}

/// A part of an instruction's text.
#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    Text(&'static str),
    /// `T5`
    Gpr(&'static Place),
    /// `T5`, which may also be written `T5.XYZW`.
    WholeGpr(&'static Place),
    Number(&'static Place),
    /// One letter for each field: the value is its position in the alphabet, where `?` is no letter.
    Letters([&'static Place; 4], &'static str),
    /// The letters of the channels whose bits are set.
    Mask(&'static Place),
    Choice(&'static Place, &'static [(u32, &'static str)]),
    /// ` OFFSET:x,y,z`, signed, and left out when all are 0.
    Offsets([&'static Place; 3]),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Syntax {
    pub pieces: &'static [Piece],
    pub example: &'static str,
    /// The start and the operands of llc's listing, where that says less.
    pub(super) listed: Option<(&'static str, &'static [Piece])>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Form {
    pub name: &'static str,
    pub kind: Kind,
    pub on: Cap,
    pub syntax: &'static Syntax,
    /// The numbers that tell it from the other forms of its kind.
    pub(super) codes: [u32; 2],
    /// Any further fields that the text has no say in.
    pub(super) fixed: &'static [(&'static Place, u32)],
}
