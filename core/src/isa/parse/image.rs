//! Reading an image's addresses, from GFX10: one row of registers, or a list of them.

use super::draft::{Draft, Failure, Parsed, Since, Why};
use super::register::{self, Named};
use crate::diagnostic::Diagnostic;
use crate::isa::format::Format;
use crate::isa::operand::{File, Registers};
use crate::isa::sizes;
use crate::isa::slot::Slot;
use crate::text::{self, Cursor};

pub fn read(draft: &mut Draft, slot: &'static Slot, cursor: &mut Cursor) -> Parsed {
    let start = cursor.position();
    let is_list = cursor.eat("[");
    loop {
        match register::read(cursor).since(start)? {
            Some(Named::Registers(
                address @ Registers { file: File::Vgpr, first: ..256, .. },
                None,
            )) => {
                draft.addresses.push(address);
            }
            _ => return Err(Failure { span: start..cursor.at, why: Why::Mismatch(slot) }),
        }
        if !is_list || !cursor.eat(",") {
            break;
        }
    }
    if is_list {
        cursor.expect("]").since(start)?;
    }
    let (first, others) = (draft.addresses[0], &draft.addresses[1..]);
    slot.put(&mut draft.words, u32::from(first.first) | slot.flipped);
    let bytes = sizes::further_addresses(draft.opcode);
    for (&byte, address) in bytes.iter().zip(others) {
        draft.words[usize::from(byte / 4)] |= u32::from(address.first) << (byte % 4 * 8);
    }
    if let Some(field) = draft.opcode.layout().and_then(|layout| layout.field("NSA")) {
        field.write(&mut draft.words, others.len().min(bytes.len()).div_ceil(4) as u32);
    }
    Ok(())
}

/// Compares them with what `dim` and `a16` call for.
pub fn check(draft: &Draft) -> Result<(), Diagnostic> {
    let needed: Vec<Registers> =
        draft.so_far().addresses().filter_map(|it| it.registers()).collect();
    // LLVM once had no operands of 5 to 7 registers.
    let is_padded = draft.opcode.format == Format::Mimg
        && matches!(
            (&needed[..], &draft.addresses[..]),
            ([Registers { count: 5..=7, .. }], [Registers { count: 8, .. }])
        );
    if needed == draft.addresses || is_padded {
        return Ok(());
    }
    let wanted = sizes::address_dwords(draft.opcode.form, &draft.words).into();
    let given: u32 = draft.addresses.iter().map(|address| u32::from(address.count)).sum();
    let message = match given == wanted {
        true => format!(
            "these addresses must be a list of {}",
            text::count(needed.len() as u32, "part")
        ),
        false => format!(
            "this `dim` and `a16` take {} of addresses, not {given}",
            text::count(wanted, "register")
        ),
    };
    Err(Diagnostic::error("operand-size", message))
}
