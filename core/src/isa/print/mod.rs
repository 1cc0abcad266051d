//! From an instruction to LLVM's text.

mod immediate;
mod modifier;
mod number;
mod operand;

use std::fmt;

pub use number::push_hex;

use super::format::Format;
use super::instruction::Instruction;
use super::operand::Role;
use super::slot::{Slot, Style};

impl Instruction {
    /// Adds the text that llvm-mc prints for it.
    pub fn write(&self, out: &mut String) {
        for (index, part) in self.parts().enumerate() {
            if index > 0 {
                out.push_str(" :: ");
            }
            write_part(&part, out);
        }
    }

    /// The text of one slot, which is empty for a modifier that is not printed.
    pub(super) fn spell(&self, slot: &Slot) -> String {
        let mut text = String::new();
        match slot.style.is_trailing() {
            true => modifier::write(self, slot, &mut text),
            false => write_operand(self, slot, &mut text),
        }
        text.trim_start().to_owned()
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

fn write_part(instruction: &Instruction, out: &mut String) {
    let form = instruction.opcode.form;
    out.push_str(instruction.name());
    out.push_str(form.suffix);
    let (bare, mut previous): (usize, Option<Style>) = (out.len(), None);
    for slot in &form.slots {
        let is_left_out =
            slot.optional && slot.style == Style::Decimal && slot.get(&instruction.words) == 0;
        if slot.style.is_trailing() {
            modifier::write(instruction, slot, out);
        } else if slot.style != Style::Hidden && !is_left_out {
            out.push_str(match (previous, slot.style) {
                (None | Some(Style::Target), _) => " ",
                (Some(Style::Listed), Style::Listed) => ", ",
                (Some(Style::Listed), _) => "], ",
                (_, Style::Listed) => ", [",
                _ => ", ",
            });
            write_operand(instruction, slot, out);
            previous = Some(slot.style);
        }
    }
    // LLVM also has a second space where a sampler's addresses are a list, before GFX12.
    let samples_apart = form.format == Format::Mimg
        && instruction.length > form.words
        && form.slots[0].style != Style::Off
        && instruction.operand(Role::Sampler).is_some();
    if (form.is_spaced || samples_apart) && out.len() > bare {
        out.insert(bare, ' ');
    }
}

fn write_operand(instruction: &Instruction, slot: &Slot, out: &mut String) {
    match slot.style {
        Style::Address => operand::write_addresses(instruction, out),
        style if style.is_coded() => operand::write(instruction, slot, out),
        _ => immediate::write(instruction, slot, out),
    }
}
