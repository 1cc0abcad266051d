//! Registers and constants as text.

use std::fmt;

use super::number::{push_decimal, push_hex};
use crate::isa::codes::{Meaning, NAMED_FILES, NUMBERED_FILES, SUPPLIED};
use crate::isa::inline;
use crate::isa::instruction::Instruction;
use crate::isa::operand::{Element, File, Half, Registers, Value};
use crate::isa::place::bit;
use crate::isa::sizes;
use crate::isa::slot::{Slot, Style};

fn write_registers(Registers { file, first, count }: Registers, out: &mut String) {
    let name_in =
        |files: &[(File, &'static str)]| files.iter().find(|it| it.0 == file).map(|it| it.1);
    let Some(prefix) = name_in(&NUMBERED_FILES) else {
        out.extend(name_in(&NAMED_FILES));
        if count == 1 && file != File::M0 {
            out.push_str(if first == 0 { "_lo" } else { "_hi" });
        }
        return;
    };
    out.push_str(prefix);
    if count == 1 {
        return push_decimal(out, first);
    }
    out.push('[');
    push_decimal(out, first);
    out.push(':');
    push_decimal(out, first + u16::from(count) - 1);
    out.push(']');
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        write_registers(*self, &mut text);
        f.pad(&text)
    }
}

pub fn write_addresses(instruction: &Instruction, out: &mut String) {
    let is_list = instruction.addresses().count() > 1;
    out.extend(is_list.then_some('['));
    for (index, registers) in instruction.addresses().filter_map(|it| it.registers()).enumerate() {
        out.extend((index > 0).then_some(", "));
        write_registers(registers, out);
    }
    out.extend(is_list.then_some(']'));
}

pub fn write(instruction: &Instruction, slot: &Slot, out: &mut String) {
    let count = sizes::dwords(instruction.opcode, slot, &instruction.words);
    let code = instruction.code(slot);
    let Some((code, value)) =
        code.and_then(|code| Some((code, instruction.value(slot, code, count)?)))
    else {
        return out.push_str("off");
    };
    let is_set = |at: Option<u8>| at.is_some_and(|at| bit(&instruction.words, at));
    let (neg, abs) = (is_set(slot.neg), is_set(slot.abs));
    // `-1` would be another constant.
    let is_number = matches!(value, Value::Inline(_) | Value::Literal(_));
    let (before, after) = match (neg, abs) {
        _ if is_set(slot.sext) => ("sext(", ")"),
        (true, true) => ("-|", "|"),
        (false, true) => ("|", "|"),
        (true, false) if is_number => ("neg(", ")"),
        (true, false) => ("-", ""),
        (false, false) => ("", ""),
    };
    out.push_str(before);
    match value {
        Value::Registers(registers) => {
            write_registers(registers, out);
            if slot.half.is_some() && registers.file.is_vector() {
                let half = if is_set(slot.half) { Half::High } else { Half::Low };
                out.push_str(if half == Half::High { ".h" } else { ".l" });
            }
        }
        Value::Null => out.push_str("null"),
        Value::Source(source) => {
            out.push_str("src_");
            out.extend(
                SUPPLIED.iter().find(|known| known.source == source).map(|known| known.name),
            );
        }
        Value::Inline(_) | Value::Immediate(_) => write_inline(code & 0xff, slot.element, out),
        Value::Literal(bits) => write_literal(instruction, slot, code, bits, out),
    }
    out.push_str(after);
}

fn write_inline(code: u32, element: Element, out: &mut String) {
    match inline::integer(code) {
        Some(integer) => push_decimal(out, integer),
        None => out.push_str(inline::float_text(code, element)),
    }
}

/// A literal is wrapped where its bare number would be assembled in fewer words.
fn write_literal(instruction: &Instruction, slot: &Slot, code: u32, bits: u64, out: &mut String) {
    let codes = &instruction.opcode.machine.codes;
    let is_wide = codes.get(code).0 == Meaning::Literal64;
    let (shown, extended) = match slot.element {
        Element::F64 if !is_wide || (slot.style == Style::Constant && bits as u32 == 0) => {
            (bits >> 32, bits as i64)
        }
        Element::I64 | Element::F64 => (bits, bits as i64),
        Element::I16 => (bits & 0xffff, (bits as i32).into()),
        Element::F16 | Element::Bf16 => (bits, (bits as i16).into()),
        _ => (bits, (bits as i32).into()),
    };
    let as_inline =
        inline::code(extended, slot.element).filter(|&code| codes.get(code).0 == Meaning::Inline);
    let wrapper = match (slot.style, as_inline) {
        (Style::Constant, Some(code)) if slot.element == Element::I32 => {
            return write_inline(code, slot.element, out);
        }
        _ if is_wide && bits >> 32 == 0 && (bits != 0 || slot.style != Style::Constant) => "lit64(",
        (Style::Constant, _) | (_, None) => "",
        _ => "lit(",
    };
    out.push_str(wrapper);
    push_hex(out, shown);
    out.extend((!wrapper.is_empty()).then_some(')'));
}
