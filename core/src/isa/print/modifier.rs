//! The modifiers that follow an instruction's operands, each with a space before it.

use super::immediate::write_kind;
use super::number::{push_decimal, push_hex, push_signed_hex, push_small};
use crate::isa::class::Class;
use crate::isa::instruction::Instruction;
use crate::isa::modifier::Modifier;
use crate::isa::slot::{Slot, Style};
use crate::isa::words::{BYPASS, CASCADE, DEVICE_SCOPE, OUTPUT_SCALES, SYSTEM_SCOPE};
use crate::operands::swizzle;

pub fn write(instruction: &Instruction, slot: &Slot, out: &mut String) {
    let value = slot.get(&instruction.words);
    let is_silent =
        value == slot.default && !slot.always && (!slot.required || slot.is(Modifier::Dmask));
    if is_silent {
        return;
    }
    out.push(' ');
    match slot.style {
        Style::Flag => return out.push_str(slot.name),
        Style::Omod => return out.push_str(OUTPUT_SCALES[value as usize % 4]),
        Style::Dpp => return out.extend(instruction.opcode.machine.control(value)),
        _ => out.extend([slot.name, ":"]),
    }
    match slot.style {
        Style::Mask => push_signed_hex(out, slot.number(&instruction.words)),
        Style::Table => push_small(out, value, 10),
        Style::Named if slot.is(Modifier::Th) => write_hint(instruction, slot, value, out),
        Style::Named => out.extend(slot.name_of(value)),
        Style::Array => write_list((0..slot.count).map(|at| value >> at & 1), out),
        Style::Dpp8 => write_list((0..8).map(|lane| value >> (3 * lane) & 7), out),
        Style::Swizzle => write_kind(instruction, &swizzle::KIND, value, out),
        Style::Format => match slot.name_of(value) {
            Some(names) => out.extend(["[", names, "]"]),
            None => push_decimal(out, value),
        },
        _ => push_decimal(out, slot.number(&instruction.words)),
    }
}

fn write_list(numbers: impl Iterator<Item = u32>, out: &mut String) {
    for (index, number) in numbers.enumerate() {
        out.push(if index == 0 { '[' } else { ',' });
        push_decimal(out, number);
    }
    out.push(']');
}

/// A hint's name depends on the scope.
fn write_hint(instruction: &Instruction, slot: &Slot, hint: u32, out: &mut String) {
    let scope = instruction.modifier(Modifier::Scope).unwrap_or(0);
    let name = slot.name_of(hint).unwrap_or_default();
    match (instruction.is(Class::ATOMIC), name.rsplit_once('_')) {
        (true, _) if hint & CASCADE != 0 && scope < DEVICE_SCOPE => {
            out.push_str("TH_ATOMIC_");
            push_hex(out, hint.into());
        }
        (false, Some((access, _))) if hint == BYPASS && scope == SYSTEM_SCOPE => {
            out.extend([access, "_BYPASS"]);
        }
        _ => out.push_str(name),
    }
}
