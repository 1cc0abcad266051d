//! An instruction to show for a mnemonic.

use super::codes::{ACCUMULATOR, Takes, VECTOR};
use super::instruction::Instruction;
use super::opcode::Opcode;
use super::place::Words;
use super::set::InstructionSet;
use super::slot::Style;

/// Enough for any operand whose size its modifiers choose.
const WIDEST_UNSIZED: u32 = 4;

impl InstructionSet {
    /// In its shortest encoding, with a register of its own for each operand.
    pub fn example(&'static self, name: &str) -> Option<Instruction> {
        let decode = |words: Words| self.decode(words.map(u32::to_le_bytes).as_flattened()).ok();
        self.named(name).iter().find_map(|opcode| {
            let usual = [words(opcode, true), words(opcode, false)];
            usual.into_iter().chain(variants(opcode, usual[0])).find_map(decode)
        })
    }
}

/// Some opcodes refuse a default, such as an image's mask of channels, or take only `null`.
fn variants(opcode: &Opcode, usual: Words) -> impl Iterator<Item = Words> {
    opcode.form.slots.iter().flat_map(move |slot| {
        (0..128).map(move |value| {
            let mut words = usual;
            slot.put(&mut words, value);
            words
        })
    })
}

fn words(opcode: &Opcode, is_apart: bool) -> Words {
    let mut words = opcode.form.bits;
    opcode.number_field.write(&mut words, opcode.number.into());
    let (mut vector, mut scalar) = (0_u32, 0_u32);
    for slot in opcode.form.slots.iter().filter(|slot| slot.style != Style::Hidden) {
        let size = if slot.sizes == 0 { u32::from(slot.dwords) } else { WIDEST_UNSIZED };
        let take = |next: &mut u32, size: u32| {
            let first = next.next_multiple_of(size.next_power_of_two().min(4));
            *next = if is_apart { first + size } else { 0 };
            first
        };
        let value = match slot.style.is_coded() {
            true if slot.takes.has(Takes::VGPR) => VECTOR | take(&mut vector, size.max(1)),
            true if slot.takes.has(Takes::AGPR) => {
                ACCUMULATOR | VECTOR | take(&mut vector, size.max(1))
            }
            true if slot.takes.has(Takes::SGPR) => {
                take(&mut scalar, if size == 0 { 2 } else { size })
            }
            true => continue,
            false => slot.default,
        };
        slot.put(&mut words, value);
    }
    words
}
