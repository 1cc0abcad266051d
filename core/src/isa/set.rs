//! The instructions of one GPU in one wave size.

use super::{Format, Instruction, Opcode};
use crate::target::Gpu;

#[derive(Debug)]
pub struct InstructionSet {
    pub gpu: &'static Gpu,
    pub wave_size: u32,
    opcodes: Vec<Opcode>,
}

/// Why there is no instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    /// LLVM 22 has no such GPU with such waves.
    Unknown,
    /// The rows are not built in, and this file of them is not installed yet.
    NotLoaded(&'static str),
}

/// Bytes that are no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecoded {
    /// How many bytes to step over.
    pub size: usize,
    pub format: Option<Format>,
}

impl InstructionSet {
    /// Built on first use, and kept.
    pub fn of(gpu: &'static Gpu, _wave_size: u32) -> Result<&'static InstructionSet, Unavailable> {
        Err(Unavailable::NotLoaded(gpu.family.name))
    }

    pub fn opcodes(&self) -> &[Opcode] {
        &self.opcodes
    }

    /// The instruction that `code` starts with.
    pub fn decode(&'static self, code: &[u8]) -> Result<Instruction, Undecoded> {
        Err(Undecoded { size: code.len().min(4), format: None })
    }

    /// Each instruction in turn, with its byte offset.
    pub fn walk<'a>(
        &'static self,
        code: &'a [u8],
    ) -> impl Iterator<Item = (usize, Result<Instruction, Undecoded>)> + 'a {
        let mut next = 0;
        std::iter::from_fn(move || {
            let at = next;
            let decoded = self.decode(code.get(at..).filter(|rest| !rest.is_empty())?);
            next += decoded.as_ref().map_or_else(|undecoded| undecoded.size, Instruction::size);
            Some((at, decoded))
        })
    }
}
