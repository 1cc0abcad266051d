//! The numbers and names that stand among an instruction's operands.

use super::number::{push_decimal, push_hex, push_signed_hex, push_small};
use crate::document::Kind;
use crate::isa::instruction::Instruction;
use crate::isa::slot::{Slot, Style};
use crate::isa::words::{CHANNELS, DELAYS, INDEXED, VERSIONS};
use crate::operands::{depctr, hwreg, operand, waitcnt};
use crate::target::cap::GFX11;

pub fn write(instruction: &Instruction, slot: &Slot, out: &mut String) {
    let value = slot.get(&instruction.words);
    match slot.style {
        Style::Off => out.push_str("off"),
        Style::Hex => push_signed_hex(out, slot.number(&instruction.words)),
        Style::Small => push_small(out, value, 64),
        Style::Waitcnt => write_kind(instruction, &waitcnt::KIND, value, out),
        Style::Depctr => write_kind(instruction, &depctr::KIND, value, out),
        Style::Hwreg => write_kind(instruction, &hwreg::KIND, value, out),
        Style::Message => write_message(instruction, slot, value, out),
        Style::Delay => write_delay(slot, value, out),
        Style::Indexing if value >> INDEXED.len() != 0 => push_hex(out, value.into()),
        Style::Indexing => {
            let chosen = INDEXED.iter().enumerate().filter(|(bit, _)| value >> bit & 1 == 1);
            let names: Vec<&str> = chosen.map(|(_, name)| *name).collect();
            out.push_str(&format!("gpr_idx({})", names.join(",")));
        }
        Style::Version => write_version(value, out),
        Style::Attribute => {
            out.push_str(&format!("attr{}.{}", value / 4, CHANNELS[value as usize % 4]))
        }
        Style::Choice | Style::Target => out.extend(slot.name_of(value)),
        _ => push_decimal(out, value),
    }
}

pub fn write_kind(instruction: &Instruction, kind: &'static Kind, value: u32, out: &mut String) {
    match operand::from_number(kind, instruction.opcode.machine.target(), value) {
        Ok(document) => out.push_str(&operand::printed(&document)),
        Err(_) => push_hex(out, value.into()),
    }
}

fn write_message(instruction: &Instruction, slot: &Slot, value: u32, out: &mut String) {
    let (message, operation, stream) = match instruction.gpu().has(GFX11.onward()) {
        true => (value & 0xff, 0, 0),
        false => (value & 0xf, value >> 4 & 7, value >> 8 & 3),
    };
    let understood = message | operation << 4 | stream << 8;
    match slot.name_of(understood) {
        Some(names) => out.push_str(&format!("sendmsg({})", names.replace(',', ", "))),
        None if understood == value => {
            out.push_str(&format!("sendmsg({message}, {operation}, {stream})"))
        }
        None => push_decimal(out, value),
    }
}

fn write_delay(slot: &Slot, value: u32, out: &mut String) {
    let mut parts = Vec::new();
    for (part, shift, largest, _) in DELAYS {
        let number = value >> shift & largest;
        match slot.name_of(number << (shift % 7)) {
            Some(name) => parts.push(format!("{part}({name})")),
            None if number == 0 => {}
            None => return push_hex(out, value.into()),
        }
    }
    match parts.is_empty() {
        true => out.push('0'),
        false => out.push_str(&parts.join(" | ")),
    }
}

fn write_version(value: u32, out: &mut String) {
    if value & 0x1f00 != 0 {
        return push_hex(out, value.into());
    }
    let flags = Vec::from_iter(VERSIONS.iter().filter(|known| known.0 & value & !0xff != 0));
    out.push_str(&"(".repeat(flags.len().saturating_sub(1)));
    match VERSIONS.iter().find(|known| known.0 == value & 0xff) {
        Some((_, name)) => out.push_str(name),
        None => push_decimal(out, value & 0xff),
    }
    for (index, (_, flag)) in flags.iter().enumerate() {
        out.extend([if index == 0 { "|" } else { ")|" }, flag]);
    }
}
