//! Reading an instruction's operands as those of one encoding.

use super::draft::{Draft, Failure, Literal, Parsed, Since, Why, refusal};
use super::{format, image, immediate, modifier, operand};
use crate::diagnostic::Diagnostic;
use crate::isa::class::Class;
use crate::isa::decode;
use crate::isa::instruction::Instruction;
use crate::isa::modifier::Modifier;
use crate::isa::opcode::Opcode;
use crate::isa::operand::Role;
use crate::isa::place::{bit, set_bit};
use crate::isa::rules;
use crate::isa::sizes;
use crate::isa::slot::{Holds, Slot, Style};
use crate::text::{self, Cursor};

/// Adds one opcode to the draft: a whole instruction, or half of a pair.
pub fn read(
    draft: &mut Draft,
    opcode: &'static Opcode,
    names_vcc: bool,
    cursor: &mut Cursor,
) -> Parsed {
    draft.begin(opcode);
    let slots = &opcode.form.slots[..];
    let (operands, modifiers) =
        slots.split_at(slots.partition_point(|slot| !slot.style.is_trailing()));
    let mut is_in_list = false;
    for &slot in operands {
        let is_left_out = slot.optional
            && if slot.style.is_coded() {
                !names_vcc
            } else {
                cursor.is_done() || is_at_modifier(cursor, modifiers)
            };
        if slot.style == Style::Hidden || is_left_out {
            continue;
        }
        let start = cursor.position();
        if modifier::is_at_end(cursor) {
            return Err(Failure { span: start..start, why: Why::Missing(slot) });
        }
        if slot.style == Style::Listed && !is_in_list && !cursor.eat("[") {
            return Err(Failure { span: start..start, why: Why::Mismatch(slot) });
        }
        if is_in_list && slot.style != Style::Listed {
            cursor.expect("]").since(start)?;
            cursor.eat(",");
        }
        is_in_list = slot.style == Style::Listed;
        read_operand(draft, slot, cursor)?;
        cursor.eat(",");
    }
    modifier::read_all(draft, modifiers, cursor)
}

fn is_at_modifier(cursor: &mut Cursor, modifiers: &[&Slot]) -> bool {
    let keyword = cursor.peek_name();
    modifiers.iter().any(|slot| modifier::answers_to(slot, keyword))
}

fn read_operand(draft: &mut Draft, slot: &'static Slot, cursor: &mut Cursor) -> Parsed {
    if slot.holds == Holds::Operand(Role::Soffset)
        && let Some(format) = draft.opcode.form.modifier(Modifier::Format)
        && let Some(value) = format::read_early(format, cursor).since(cursor.at)?
    {
        format.put(&mut draft.words, value);
    }
    match slot.style {
        Style::Address => image::read(draft, slot, cursor),
        style if style.is_coded() => operand::read(draft, slot, cursor),
        _ => immediate::read(draft, slot, cursor),
    }
}

/// Adds the literal, and checks the whole. `end` is where its text ends.
pub fn finish(draft: &mut Draft, first: &'static Opcode, end: usize) -> Parsed<Instruction> {
    let whole = |error| refusal(end + 2..end + 2, error);
    let second = (!std::ptr::eq(first, draft.opcode)).then_some(draft.opcode);
    let at = usize::from(first.form.words);
    match draft.literal {
        Some(Literal::Word(word)) => draft.words[at] = word,
        Some(Literal::Pair(pair)) => {
            (draft.words[at], draft.words[at + 1]) = (pair as u32, (pair >> 32) as u32)
        }
        _ => {}
    }
    if first.class.has(Class::EXPORT) {
        compress(draft);
    } else if let Err(error) = check_written(draft) {
        return whole(error);
    }
    if let Some(error) = (!draft.addresses.is_empty()).then(|| image::check(draft).err()).flatten()
    {
        return whole(error);
    }
    let mut instruction = Instruction { opcode: first, second, words: draft.words, length: 0 };
    for part in instruction.parts() {
        let Ok(length) = decode::length(&part) else {
            return whole(Diagnostic::error(
                "invalid-operand",
                format!("{} cannot hold these operands", part.name()),
            ));
        };
        instruction.length = instruction.length.max(length);
    }
    match rules::check(&instruction) {
        Ok(()) => Ok(instruction),
        Err(error) => Err(Failure { span: end + 3..end + 3, why: Why::Rule(Box::new(error)) }),
    }
}

/// Two operands may share a bit, and modifiers may choose a size.
fn check_written(draft: &Draft) -> Result<(), Diagnostic> {
    for written in &draft.written {
        let (slot, registers) = (written.slot, written.registers);
        let part = Instruction { opcode: written.opcode, ..draft.so_far() };
        let is_address = slot.holds == Holds::Operand(Role::Vaddr);
        let count = sizes::dwords(part.opcode, slot, &part.words);
        if count != registers.count && !is_address {
            let message = format!(
                "{registers} is the wrong size: these modifiers take {}",
                text::count(count.into(), "register")
            );
            return Err(Diagnostic::error("operand-size", message));
        }
        let held = part.code(slot).and_then(|code| part.value(slot, code, registers.count));
        if held != Some(crate::isa::operand::Value::Registers(registers)) {
            let message = match part.is(Class::DUAL) {
                true => "one result of a pair must be in an even VGPR, and the other in an odd one",
                false => "these operands must be all VGPRs or all AGPRs",
            };
            return Err(Diagnostic::error("invalid-operand", message));
        }
    }
    Ok(())
}

/// A compressed export names each of its two registers twice.
fn compress(draft: &mut Draft) {
    if !draft.so_far().flag(Modifier::Compr) {
        return;
    }
    let (channels, old) = (&draft.opcode.form.coded, draft.words);
    for (index, channel) in channels.iter().enumerate() {
        let held = channels.get(2 * index).map_or(0, |source| source.place.read(&old));
        channel.place.write(&mut draft.words, held);
        set_bit(&mut draft.words, index as u8, bit(&old, index as u8 & 2));
    }
}
