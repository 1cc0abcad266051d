//! An opcode's row, and the GPU that it is for.

use std::sync::OnceLock;

use super::class::{Class, Implicit};
use super::codes::Codes;
use super::form::{Form, Layout};
use super::format::Format;
use super::operand::Registers;
use super::place::Place;
use crate::operands::{dpp, operand};
use crate::target::cap::GFX125;
use crate::target::{Gpu, Target};

/// One GPU in one wave size.
#[derive(Debug)]
pub struct Machine {
    pub gpu: &'static Gpu,
    pub wave_size: u32,
    pub codes: Codes,
    pub layouts: Vec<&'static Layout>,
    controls: OnceLock<Vec<Option<String>>>,
}

impl Machine {
    pub fn new(gpu: &'static Gpu, wave_size: u32, layouts: Vec<&'static Layout>) -> Machine {
        Machine { gpu, wave_size, codes: Codes::of(gpu), layouts, controls: OnceLock::new() }
    }

    pub fn target(&self) -> Target {
        Target::new(self.gpu)
    }

    /// Whether vector registers exist. A row may run past v255 where there are more than 256.
    #[inline]
    pub fn reaches(&self, registers: Registers) -> bool {
        registers.first + u16::from(registers.count) <= 256
            || (registers.first < 256 && self.gpu.has(GFX125))
    }

    pub fn layout(&self, name: &str) -> Option<&'static Layout> {
        self.layouts.iter().copied().find(|layout| layout.name == name)
    }

    /// A DPP control's text, if the GPU has it.
    pub fn control(&self, number: u32) -> Option<&str> {
        let spell = |number| {
            let control = operand::from_number(&dpp::KIND, self.target(), number).ok()?;
            dpp::is_valid(&control).then(|| operand::printed(&control))
        };
        self.controls.get_or_init(|| (0..512).map(spell).collect()).get(number as usize)?.as_deref()
    }
}

/// One encoding of one operation.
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
    pub(super) form: &'static Form,
    pub(super) number_field: &'static Place,
    pub(super) machine: &'static Machine,
}

impl Opcode {
    /// As it is printed, with any suffix.
    pub fn mnemonic(&self) -> String {
        [self.name, self.form.suffix].concat()
    }

    pub(super) fn layout(&self) -> Option<&'static Layout> {
        self.machine.layout(self.format.into())
    }
}

impl std::fmt::Debug for Opcode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.mnemonic())
    }
}
