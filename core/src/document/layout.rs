//! What a kind of structure is for, how large it is, and where its words lie.

use crate::register::Register;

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

/// How people write a kind down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// An `.amdhsa_kernel` block, which stands for bytes.
    Directives,
    /// Register addresses, each with its value.
    Pairs,
    /// 32-bit words in packets, of which there can be millions.
    Packets,
    Words,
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
