//! An opcode's row, and one instruction.

use std::fmt;

use super::{Class, Format, Implicit, Modifier, Operand, Role};

/// One encoding of one operation.
#[derive(Debug)]
pub struct Opcode {
    /// The mnemonic without `_e32`, `_e64`, `_dpp` or `_sdwa`.
    pub name: &'static str,
    /// Its place in [`InstructionSet::opcodes`](super::InstructionSet::opcodes), for side tables.
    pub index: usize,
    pub format: Format,
    /// What its format's opcode field holds.
    pub number: u16,
    pub class: Class,
    pub reads: Implicit,
    pub writes: Implicit,
}

/// A decoded instruction. It holds its words, and reads operands from them when asked.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: &'static Opcode,
    words: Vec5,
    operands: &'static [Operand],
    modifiers: &'static [(Modifier, u32)],
    halves: Option<&'static [Instruction; 2]>,
}

type Vec5 = ([u32; 5], usize);

impl Instruction {
    pub fn name(&self) -> &'static str {
        self.opcode.name
    }

    pub fn is(&self, class: Class) -> bool {
        self.opcode.class.has(class)
    }

    /// In bytes, with any literal.
    pub fn size(&self) -> usize {
        4 * self.words.1
    }

    pub fn words(&self) -> &[u32] {
        &self.words.0[..self.words.1]
    }

    /// Every operand, with those that the text leaves out. One that is `off` is absent.
    pub fn operands(&self) -> impl Iterator<Item = Operand> + '_ {
        self.operands.iter().copied()
    }

    pub fn operand(&self, role: Role) -> Option<Operand> {
        self.operands().find(|operand| operand.role == role)
    }

    /// `None` if this opcode has no such field.
    pub fn modifier(&self, modifier: Modifier) -> Option<u32> {
        self.modifiers.iter().find(|known| known.0 == modifier).map(|known| known.1)
    }

    pub fn flag(&self, modifier: Modifier) -> bool {
        self.modifier(modifier).is_some_and(|value| value != 0)
    }

    /// The constant part of an address, in bytes and with its sign, or 0.
    pub fn offset(&self) -> i64 {
        self.modifier(Modifier::Offset).map_or(0, i64::from)
    }

    /// Where a direct branch or call goes, if it stands at the byte offset `at`.
    pub fn target(&self, at: i64) -> Option<i64> {
        let direct = self.is(Class::BRANCH.or(Class::CALL)) && !self.is(Class::INDIRECT);
        direct.then(|| at + 4 + 4 * i64::from(self.words.0[0] as i16))
    }

    /// The X and Y of a VOPD pair, such as `v_dual_mov_b32`. Both read before either writes.
    /// The pair itself has X's opcode and the operands of both.
    pub fn halves(&self) -> Option<[Instruction; 2]> {
        self.halves.copied()
    }
}

/// As llvm-mc prints it.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
