//! From bytes to an instruction.

use std::cmp::Reverse;

use super::class::Class;
use super::codes::{LITERAL, LITERAL_64, Takes, VECTOR};
use super::form::{Layout, Side};
use super::format::Format;
use super::instruction::Instruction;
use super::opcode::Opcode;
use super::place::{MOST_WORDS, Place, Words, bit};
use super::sizes;
use super::slot::{Slot, Style};
use crate::target::cap::GFX11;

/// Bytes that are no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecoded {
    /// How many bytes to step over.
    pub size: usize,
    pub format: Option<Format>,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The code ends within it.
    CutShort,
    NoFormat,
    NoOpcode(u32),
    /// The opcode has no use for this bit as it is.
    FixedBit {
        opcode: usize,
        bit: u8,
    },
    /// The field with this bit holds what may not stand there.
    Value {
        opcode: usize,
        bit: u8,
    },
}

/// No ENCODING is longer.
const PREFIX_BITS: u32 = 9;

/// A format's opcodes by number, each list with its strictest first.
#[derive(Debug)]
struct Table {
    field: &'static Place,
    opcodes: Vec<Vec<u16>>,
}

#[derive(Debug)]
struct Formatted {
    format: Format,
    first: Table,
    second: Option<Table>,
}

#[derive(Debug)]
pub struct Decoder {
    by_prefix: [u8; 1 << PREFIX_BITS],
    formats: Vec<Formatted>,
}

impl Table {
    fn new(layout: &'static Layout, format: Format, side: Side, opcodes: &[Opcode]) -> Table {
        let field = layout.number_field(side);
        let mut table = vec![Vec::new(); field.held() as usize + 1];
        for opcode in opcodes.iter().filter(|it| it.format == format && it.form.side == side) {
            table[usize::from(opcode.number)].push(opcode.index as u16);
        }
        let fixed_bits = |index: &u16| {
            opcodes[usize::from(*index)].form.mask.iter().map(|word| word.count_ones()).sum::<u32>()
        };
        for list in &mut table {
            list.sort_by_key(|index| {
                (opcodes[usize::from(*index)].form.is_alternative, Reverse(fixed_bits(index)))
            });
        }
        Table { field, opcodes: table }
    }

    /// The opcode that the words fit, and how many words it takes.
    #[inline]
    fn find(
        &self,
        opcodes: &'static [Opcode],
        words: &Words,
    ) -> Result<(&'static Opcode, u8), Fault> {
        let number = self.field.read(words);
        let listed = &self.opcodes[number as usize];
        let mut fault = None;
        for opcode in listed.iter().map(|&index| &opcodes[usize::from(index)]) {
            if !opcode.form.fits(words) {
                continue;
            }
            match length(&Instruction { opcode, second: None, words: *words, length: 0 }) {
                Ok(length) => return Ok((opcode, length)),
                Err(bit) => fault = fault.or(Some(Fault::Value { opcode: opcode.index, bit })),
            }
        }
        Err(fault.or_else(|| nearest(listed, opcodes, words)).unwrap_or(Fault::NoOpcode(number)))
    }
}

/// The first wrong bit of the opcode that has the fewest.
#[cold]
fn nearest(listed: &[u16], opcodes: &[Opcode], words: &Words) -> Option<Fault> {
    let wrong = listed.iter().map(|&index| {
        let differences = opcodes[usize::from(index)].form.differences(words);
        (usize::from(index), differences)
    });
    let (opcode, differences) =
        wrong.min_by_key(|(_, bits)| bits.iter().map(|word| word.count_ones()).sum::<u32>())?;
    let bit = (0..32 * MOST_WORDS as u8).find(|&at| bit(&differences, at))?;
    Some(Fault::FixedBit { opcode, bit })
}

/// Its words with any literal, or else a bit of the first field that holds what it may not.
#[inline]
pub fn length(instruction: &Instruction) -> Result<u8, u8> {
    let Instruction { opcode, words, .. } = instruction;
    let first_bit = |slot: &Slot| slot.place.bits().next().unwrap_or(0);
    let mut added = 0;
    for slot in &opcode.form.coded {
        let Some(code) = instruction.code(slot) else { continue };
        let count = sizes::dwords(opcode, slot, words);
        // Most operands are plain VGPRs.
        if code >> 8 == 1
            && slot.takes.has(Takes::HIGH)
            && slot.sizes == 0
            && code + u32::from(count) <= 512
        {
            continue;
        }
        let exists = slot.sizes == 0 || slot.sizes >> count & 1 == 1;
        if !exists || instruction.value(slot, code, count).is_none() {
            return Err(first_bit(slot));
        }
        match code & (VECTOR | 0xff) {
            LITERAL => added = added.max(1),
            LITERAL_64 if slot.takes.has(Takes::LITERAL_64) => added = 2,
            _ => {}
        }
    }
    if let Some(slot) = opcode.form.limited.iter().find(|slot| !is_legal(opcode, slot, words)) {
        return Err(first_bit(slot));
    }
    if opcode.class.has(Class::IMAGE) {
        added = address_words(instruction)?;
    }
    Ok(opcode.form.words + added)
}

fn is_legal(opcode: &Opcode, slot: &Slot, words: &Words) -> bool {
    let value = slot.get(words);
    match (slot.style, slot.opposite) {
        (Style::Dpp, _) => {
            (slot.least..=slot.most).contains(&value.into())
                && opcode.machine.control(value).is_some()
        }
        (_, Some(opposite)) => bit(words, opposite) == (value == 0),
        _ => slot.name_of(value).is_some(),
    }
}

fn address_words(instruction: &Instruction) -> Result<u8, u8> {
    let Instruction { opcode, words, .. } = instruction;
    let Some(slot) = opcode.form.slots.iter().find(|slot| slot.style == Style::Address) else {
        return Ok(0);
    };
    let added = sizes::address_words(opcode, words);
    let may_end_in_a_row = added == 0 || opcode.machine.gpu.has(GFX11.onward());
    let (mut total, mut is_legal) = (0, true);
    for address in sizes::addresses(opcode, slot, words) {
        total += address.count;
        is_legal &= opcode.machine.reaches(address) && (address.count == 1 || may_end_in_a_row);
    }
    let sizes = if added == 0 { slot.sizes } else { slot.sizes_apart };
    (is_legal && sizes >> total & 1 == 1)
        .then_some(added)
        .ok_or(slot.place.bits().next().unwrap_or(0))
}

impl Decoder {
    pub fn new(layouts: &[&'static Layout], opcodes: &[Opcode]) -> Decoder {
        let mut layouts = layouts.to_vec();
        layouts.sort_by_key(|layout| layout.prefix.len());
        let mut decoder = Decoder { by_prefix: [u8::MAX; 1 << PREFIX_BITS], formats: Vec::new() };
        for layout in layouts {
            let Ok(format) = layout.name.parse() else { continue };
            let free_bits = PREFIX_BITS - layout.prefix.len() as u32;
            let start = usize::from_str_radix(layout.prefix, 2).unwrap_or(0) << free_bits;
            decoder.by_prefix[start..start + (1 << free_bits)].fill(decoder.formats.len() as u8);
            let table = |side| Table::new(layout, format, side, opcodes);
            decoder.formats.push(match format {
                Format::Vopd | Format::Vopd3 => {
                    Formatted { format, first: table(Side::X), second: Some(table(Side::Y)) }
                }
                _ => Formatted { format, first: table(Side::Whole), second: None },
            });
        }
        decoder
    }

    fn formatted(&self, first_word: u32) -> Option<&Formatted> {
        let index = self.by_prefix[(first_word >> (32 - PREFIX_BITS)) as usize];
        self.formats.get(usize::from(index))
    }

    pub fn format(&self, first_word: u32) -> Option<Format> {
        self.formatted(first_word).map(|formatted| formatted.format)
    }

    #[inline]
    pub fn decode(
        &self,
        opcodes: &'static [Opcode],
        code: &[u8],
    ) -> Result<Instruction, Undecoded> {
        let words = first_words(code);
        let refusal = |format, fault| undecoded(opcodes, code, format, fault);
        if code.len() < 4 {
            return Err(refusal(None, Fault::CutShort));
        }
        let formatted = self.formatted(words[0]).ok_or_else(|| refusal(None, Fault::NoFormat))?;
        let find = |table: &Table| {
            table.find(opcodes, &words).map_err(|fault| refusal(Some(formatted.format), fault))
        };
        let (opcode, mut length) = find(&formatted.first)?;
        let mut second = None;
        if let Some(table) = &formatted.second {
            let (other, other_length) = find(table)?;
            (second, length) = (Some(other), length.max(other_length));
        }
        if code.len() < 4 * usize::from(length) {
            return Err(refusal(Some(formatted.format), Fault::CutShort));
        }
        let words = std::array::from_fn(|at| if at < length.into() { words[at] } else { 0 });
        Ok(Instruction { opcode, second, words, length })
    }
}

/// With zeros past the end of the code.
#[inline]
pub fn first_words(code: &[u8]) -> Words {
    let whole = code.as_chunks().0;
    match whole.first_chunk::<MOST_WORDS>() {
        Some(enough) => enough.map(u32::from_le_bytes),
        None => std::array::from_fn(|at| whole.get(at).copied().map_or(0, u32::from_le_bytes)),
    }
}

/// Where the opcode is known, its other words are stepped over too.
#[cold]
fn undecoded(opcodes: &[Opcode], code: &[u8], format: Option<Format>, fault: Fault) -> Undecoded {
    let size = match fault {
        Fault::CutShort => code.len(),
        Fault::NoFormat | Fault::NoOpcode(_) => 4,
        Fault::FixedBit { opcode, .. } | Fault::Value { opcode, .. } => {
            4 * usize::from(opcodes[opcode].form.words)
        }
    };
    let fault = if size > code.len() { Fault::CutShort } else { fault };
    Undecoded { size: size.min(code.len()), format, fault }
}
