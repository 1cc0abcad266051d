//! Operands whose size their instruction's modifiers choose: images, and matrices of small floats.

use super::form::Form;
use super::format::Format;
use super::modifier::Modifier;
use super::opcode::Opcode;
use super::operand::{File, Registers, Role};
use super::place::Words;
use super::slot::{Holds, Slot};
use crate::target::Gpu;
use crate::target::cap::{GFX8, GFX11};

/// The coordinates and the gradients of each value of `dim`.
const DIMENSIONS: [(u8, u8); 8] = [(1, 2), (2, 4), (3, 6), (3, 4), (2, 2), (3, 4), (3, 4), (4, 4)];
/// Where the addresses after the first lie, as byte numbers.
const FURTHER_ADDRESSES: [u8; 12] = [8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19];
const VIMAGE_ADDRESSES: [u8; 4] = [9, 10, 11, 7];

fn value(form: &Form, modifier: Modifier, words: &Words) -> Option<u32> {
    form.modifier(modifier).map(|slot| slot.get(words))
}

#[inline]
pub fn dwords(opcode: &Opcode, slot: &Slot, words: &Words) -> u8 {
    match (slot.sizes, slot.dwords) {
        (0, 0) => (opcode.machine.wave_size / 32) as u8,
        (0, dwords) => dwords,
        _ => chosen(opcode, slot, words),
    }
}

fn chosen(opcode: &Opcode, slot: &Slot, words: &Words) -> u8 {
    let get = |modifier| value(opcode.form, modifier, words);
    let format = match slot.holds {
        Holds::Operand(Role::Src0) => get(Modifier::Cbsz).or(get(Modifier::MatrixAFmt)),
        Holds::Operand(Role::Src1) => get(Modifier::Blgp).or(get(Modifier::MatrixBFmt)),
        // Before GFX10 no bits say how long an address is.
        Holds::Operand(Role::Vaddr) => return slot.dwords,
        _ => return image_data(opcode, words),
    };
    let bits = match format {
        Some(2 | 3) => 6,
        Some(4) => 4,
        _ => 8,
    };
    slot.dwords / 4 * bits
}

fn packs_d16(gpu: &Gpu) -> bool {
    !gpu.has(GFX8) || gpu.name == "gfx810"
}

fn image_data(opcode: &Opcode, words: &Words) -> u8 {
    let get = |modifier| value(opcode.form, modifier, words).unwrap_or(0);
    let channels =
        if opcode.form.image.gather { 4 } else { get(Modifier::Dmask).count_ones().max(1) };
    let is_packed = get(Modifier::D16) == 1 && packs_d16(opcode.machine.gpu);
    (if is_packed { channels.div_ceil(2) } else { channels } + get(Modifier::Tfe)) as u8
}

/// How many registers an image's addresses take, from GFX10.
pub fn address_dwords(form: &Form, words: &Words) -> u8 {
    let (coordinates, gradients) =
        DIMENSIONS[value(form, Modifier::Dim, words).unwrap_or(0) as usize % 8];
    let parts = form.image;
    let components = u8::from(parts.coordinates) * coordinates + u8::from(parts.lod);
    let is_short = value(form, Modifier::A16, words) == Some(1);
    let gradients = if parts.g16 { (gradients / 2).next_multiple_of(2) } else { gradients };
    let components = if is_short { components.div_ceil(2) } else { components };
    parts.extra + components + u8::from(parts.gradients) * gradients
}

/// The bytes that may hold the addresses after the first.
pub fn further_addresses(opcode: &Opcode) -> &'static [u8] {
    match opcode.format {
        Format::Vimage => &VIMAGE_ADDRESSES,
        Format::Vsample => &VIMAGE_ADDRESSES[..3],
        _ if opcode.machine.gpu.has(GFX11.onward()) => &FURTHER_ADDRESSES[..4],
        _ => &FURTHER_ADDRESSES,
    }
}

/// The words that an image instruction adds for addresses that lie apart.
pub fn address_words(opcode: &Opcode, words: &Words) -> u8 {
    let field = opcode.layout().and_then(|layout| layout.field("NSA"));
    field.map_or(0, |field| field.read(words) as u8)
}

/// An image's addresses. The last that the instruction can name starts a row with all the rest.
pub fn addresses(
    opcode: &Opcode,
    slot: &Slot,
    words: &Words,
) -> impl Iterator<Item = Registers> + use<> {
    let needed = address_dwords(opcode.form, words);
    let mut further = further_addresses(opcode);
    if opcode.format == Format::Mimg {
        further = &further[..further.len().min(4 * usize::from(address_words(opcode, words)))];
    }
    let named = needed.min(1 + further.len() as u8);
    let (first, words) = (slot.get(words) as u8, *words);
    (0..named).map(move |at| {
        let byte =
            |number: u8| words[usize::from(number / 4)].to_le_bytes()[usize::from(number % 4)];
        let first = if at == 0 { first } else { byte(further[usize::from(at) - 1]) };
        let count = if at + 1 == named { needed - at } else { 1 };
        Registers {
            file: File::Vgpr,
            first: first.into(),
            count: if count > 12 { 16 } else { count },
        }
    })
}
