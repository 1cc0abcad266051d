//! Opcodes as data, for people who write decoders and emulators of their own.

use serde::Serialize;

use super::opcode::Opcode;
use super::place::{Place, Words};
use super::slot::{Holds, Slot};

#[derive(Debug, Serialize)]
pub struct OpcodeRow {
    name: &'static str,
    mnemonic: String,
    format: String,
    opcode: u16,
    /// An instruction is this one if its words, under `mask`, equal these.
    words: Vec<u32>,
    mask: Vec<u32>,
    classes: Vec<&'static str>,
    operands: Vec<OperandRow>,
    modifiers: Vec<ModifierRow>,
    reads: Vec<&'static str>,
    writes: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
struct OperandRow {
    role: &'static str,
    bits: Vec<[u8; 2]>,
    /// Left out where modifiers choose it.
    #[serde(skip_serializing_if = "Option::is_none")]
    dwords: Option<u8>,
    element: String,
    read: bool,
    written: bool,
}

#[derive(Debug, Serialize)]
struct ModifierRow {
    name: &'static str,
    bits: Vec<[u8; 2]>,
}

fn runs(place: &Place) -> Vec<[u8; 2]> {
    place.runs().iter().map(|run| [run.msb, run.lsb]).collect()
}

impl OpcodeRow {
    pub fn of(opcode: &Opcode) -> OpcodeRow {
        let form = opcode.form;
        let with_number = |mut words: Words, number| {
            opcode.number_field.write(&mut words, number);
            words[..form.words.into()].to_vec()
        };
        let operand = |slot: &&&Slot| matches!(slot.holds, Holds::Operand(_));
        let modifier = |slot: &&&Slot| matches!(slot.holds, Holds::Modifier(_));
        let operand_row = |slot: &&Slot| OperandRow {
            role: slot.name,
            bits: runs(&slot.place),
            dwords: match slot.dwords {
                _ if slot.sizes != 0 || !slot.style.is_coded() => None,
                0 => Some((opcode.machine.wave_size / 32) as u8),
                dwords => Some(dwords),
            },
            element: format!("{:?}", slot.element).to_ascii_lowercase(),
            read: slot.read || !slot.written,
            written: slot.written,
        };
        let modifier_row = |slot: &&Slot| ModifierRow { name: slot.name, bits: runs(&slot.place) };
        OpcodeRow {
            name: opcode.name,
            mnemonic: opcode.mnemonic(),
            format: opcode.format.name(),
            opcode: opcode.number,
            words: with_number(
                std::array::from_fn(|at| form.bits[at] & form.mask[at]),
                opcode.number.into(),
            ),
            mask: with_number(form.mask, u32::MAX),
            classes: opcode.class.names().collect(),
            operands: form.slots.iter().filter(operand).map(operand_row).collect(),
            modifiers: form.slots.iter().filter(modifier).map(modifier_row).collect(),
            reads: opcode.reads.names().collect(),
            writes: opcode.writes.names().collect(),
        }
    }
}
