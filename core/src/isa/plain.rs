//! Instructions so plain that their text is sure to assemble back to them. Most compiled code is,
//! and assembling each again would take most of a listing's time.

use super::class::Class;
use super::codes::Takes;
use super::form::Encoding;
use super::format::Format;
use super::inline;
use super::instruction::Instruction;
use super::modifier::Modifier;
use super::operand::Value;
use super::place::Words;
use super::rules;
use super::set::InstructionSet;
use super::slot::{Slot, Style};

/// False says nothing: the text may still be exact.
pub fn is_plain(instruction: &Instruction, set: &InstructionSet) -> bool {
    let (opcode, form) = (instruction.opcode, instruction.opcode.form);
    let intricate =
        Class::IMAGE.or(Class::EXPORT).or(Class::DUAL).or(Class::SDWA).or(Class::MATRIX);
    if instruction.length != form.words || form.is_alternative || instruction.is(intricate) {
        return false;
    }
    // With no suffix in its text, the assembler would choose another encoding.
    let is_shadowed = || set.named(opcode.name)[0].form.encoding() != Encoding::Long;
    if form.suffix.is_empty() && form.encoding() == Encoding::Long && is_shadowed() {
        return false;
    }
    let mut rebuilt = form.bits;
    opcode.number_field.write(&mut rebuilt, opcode.number.into());
    form.slots.iter().all(|slot| copy_if_plain(instruction, slot, &mut rebuilt))
        && rebuilt == instruction.words
        && rules::check(instruction).is_ok()
}

fn copy_if_plain(instruction: &Instruction, slot: &Slot, rebuilt: &mut Words) -> bool {
    let words = &instruction.words;
    slot.put(rebuilt, slot.get(words));
    let is_in_range = (slot.least..=slot.most).contains(&slot.number(words));
    match slot.style {
        Style::Operand | Style::Hidden => is_plain_operand(instruction, slot),
        Style::Off | Style::Flag | Style::Omod | Style::Branch => {
            !slot.reported || slot.get(words) == 0
        }
        // Before GFX8, two encodings of a scalar load share their text.
        Style::Hex => {
            is_in_range
                && (instruction.opcode.format != Format::Smem || slot.place.held() != u32::MAX)
        }
        Style::Number => is_in_range && slot.is(Modifier::Offset) || slot.get(words) == 0,
        Style::Array | Style::Named => slot.get(words) == slot.default,
        _ => false,
    }
}

/// Its `neg`, `abs` and half are not copied, so one that has them set is not plain.
fn is_plain_operand(instruction: &Instruction, slot: &Slot) -> bool {
    match instruction.operand_in(slot).map(|operand| operand.value) {
        Some(Value::Registers(registers)) => {
            !registers.file.is_vector() || registers.first % 2 == 0 || slot.takes.has(Takes::ODD)
        }
        Some(Value::Inline(_)) => inline::integer(slot.get(&instruction.words) & 0xff).is_some(),
        _ => false,
    }
}
