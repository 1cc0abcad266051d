//! Instructions so plain that their text is sure to assemble back to them. Most compiled code is,
//! and assembling each again would take most of a listing's time.

use super::class::Class;
use super::codes::{LITERAL, Takes};
use super::form::Encoding;
use super::format::Format;
use super::inline;
use super::instruction::Instruction;
use super::modifier::Modifier;
use super::operand::{Element, Value};
use super::place::{Words, bit, set_bit};
use super::rules;
use super::set::InstructionSet;
use super::sizes;
use super::slot::{Holds, Slot, Style};

const OFFSETS: [Modifier; 3] = [Modifier::Offset, Modifier::Offset0, Modifier::Offset1];

/// False says nothing: the text may still be exact.
pub fn is_plain(instruction: &Instruction, set: &InstructionSet) -> bool {
    let (opcode, form) = (instruction.opcode, instruction.opcode.form);
    let intricate =
        Class::IMAGE.or(Class::EXPORT).or(Class::DUAL).or(Class::SDWA).or(Class::MATRIX);
    if form.is_alternative || instruction.is(intricate) {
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
    let is_in_range = || (slot.least..=slot.most).contains(&slot.number(words));
    match slot.style {
        Style::Operand | Style::Hidden => copy_plain_operand(instruction, slot, rebuilt),
        Style::Off | Style::Flag | Style::Omod | Style::Branch => {
            !slot.reported || slot.get(words) == 0
        }
        // Before GFX8, two encodings of a scalar load share their text.
        Style::Hex => {
            is_in_range()
                && (instruction.opcode.format != Format::Smem || slot.place.held() != u32::MAX)
        }
        Style::Number => {
            slot.get(words) == 0 || OFFSETS.iter().any(|&it| slot.is(it)) && is_in_range()
        }
        Style::Array | Style::Named => slot.get(words) == slot.default,
        _ => false,
    }
}

/// What is not copied makes it differ if it is set: a half, or the sign of a constant.
fn copy_plain_operand(instruction: &Instruction, slot: &Slot, rebuilt: &mut Words) -> bool {
    let Instruction { opcode, words, .. } = instruction;
    let Some(code) = instruction.code(slot).filter(|_| matches!(slot.holds, Holds::Operand(_)))
    else {
        return false;
    };
    match instruction.value(slot, code, sizes::dwords(opcode, slot, words)) {
        Some(Value::Registers(registers)) => {
            for at in [slot.neg, slot.abs].into_iter().flatten() {
                set_bit(rebuilt, at, bit(words, at));
            }
            !registers.file.is_vector() || registers.first % 2 == 0 || slot.takes.has(Takes::ODD)
        }
        Some(Value::Inline(_)) => inline::integer(code & 0xff).is_some(),
        Some(Value::Literal(bits)) if code & 0xff == LITERAL => {
            rebuilt[usize::from(opcode.form.words)] = bits as u32;
            matches!(slot.element, Element::I32 | Element::F32)
                && inline::code((bits as i32).into(), slot.element).is_none()
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::codes::VECTOR;
    use crate::isa::{Assembler, Opcode};
    use crate::target::Gpu;

    const TRIES: usize = 6;

    /// Mostly what a compiler would write, with literals on both sides of the inline constants.
    fn random_code(opcode: &Opcode, rng: &mut fastrand::Rng) -> Vec<u8> {
        let mut words = opcode.form.bits;
        opcode.number_field.write(&mut words, opcode.number.into());
        for slot in &opcode.form.slots {
            let any = rng.u32(..) >> rng.u32(..32);
            let values = match slot.style.is_coded() {
                true => [LITERAL, rng.u32(..256), VECTOR | rng.u32(..256), any],
                false => [slot.default, slot.default, slot.default, any],
            };
            slot.put(&mut words, values[rng.usize(..4)]);
            for at in [slot.neg, slot.abs].into_iter().flatten() {
                set_bit(&mut words, at, rng.u8(..4) == 0);
            }
        }
        let literals = [rng.u32(..), rng.i32(-40..100) as u32, 1.0_f32.to_bits(), 0x3e22_f983];
        if let Some(word) = words.get_mut(usize::from(opcode.form.words)) {
            *word = literals[rng.usize(..4)];
        }
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    #[test]
    fn a_plain_instruction_assembles_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        let sizes = Gpu::one_per_family().flat_map(|gpu| [(gpu, 32), (gpu, 64)]);
        for set in sizes.filter_map(|(gpu, lanes)| InstructionSet::of(gpu, lanes).ok()) {
            let opcodes = set.opcodes().iter().flat_map(|opcode| [opcode; TRIES]);
            let decoded = opcodes.filter_map(|it| set.decode(&random_code(it, &mut rng)).ok());
            let plain: Vec<_> = decoded.filter(|it| is_plain(it, set)).collect();
            assert!(plain.len() > 100, "{}", set.gpu.name);
            let mut assembler = Assembler::new(set);
            for instruction in plain {
                let again = assembler.line(&instruction.to_string()).map(|it| it.words);
                assert_eq!(again, Ok(instruction.words), "{}: {instruction}", set.gpu.name);
                assert_eq!(instruction.reported_by_llvm(), None, "{instruction}");
            }
        }
    }
}
