//! One instruction, and what its operands hold.

use super::class::Class;
use super::codes::{self, ACCUMULATOR, Meaning, Takes, VECTOR};
use super::inline;
use super::modifier::Modifier;
use super::opcode::Opcode;
use super::operand::{Element, File, Half, Operand, Registers, Role, Value};
use super::place::{Words, bit};
use super::sizes;
use super::slot::{Holds, Slot, Style};
use crate::target::Gpu;
use crate::target::cap::{GFX6, GFX7};

/// A decoded instruction. It holds its words, and reads operands from them when asked.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: &'static Opcode,
    /// The Y of a VOPD pair.
    pub(super) second: Option<&'static Opcode>,
    /// Those past `length` are 0.
    pub(super) words: Words,
    pub(super) length: u8,
}

/// The first bit of OP_SEL, in every format that has it.
const OP_SEL: u8 = 11;

impl Instruction {
    pub fn name(&self) -> &'static str {
        self.opcode.name
    }

    pub fn gpu(&self) -> &'static Gpu {
        self.opcode.machine.gpu
    }

    pub fn is(&self, class: Class) -> bool {
        self.opcode.class.has(class)
    }

    /// In bytes, with any literal.
    pub fn size(&self) -> usize {
        4 * usize::from(self.length)
    }

    pub fn words(&self) -> &[u32] {
        &self.words[..self.length.into()]
    }

    /// In memory order.
    pub fn bytes(&self) -> impl Iterator<Item = u8> + '_ {
        self.words().iter().flat_map(|word| word.to_le_bytes())
    }

    /// Every operand, with those that the text leaves out. One that is `off` is absent.
    pub fn operands(&self) -> impl Iterator<Item = Operand> + '_ {
        let slots = self.opcode.form.slots.iter().take_while(|slot| !slot.style.is_trailing());
        let others = self.second.map_or(&[][..], |second| &second.form.coded);
        let address = self.is(Class::IMAGE).then(|| self.addresses());
        let plain = slots.chain(others).filter_map(|slot| self.operand_in(slot));
        plain.chain(address.into_iter().flatten())
    }

    pub fn operand(&self, role: Role) -> Option<Operand> {
        let slot = self.opcode.form.slots.iter().find(|slot| slot.holds == Holds::Operand(role))?;
        self.operand_in(slot).or_else(|| self.addresses().find(|address| address.role == role))
    }

    /// `None` if this opcode has no such field.
    pub fn modifier(&self, modifier: Modifier) -> Option<u32> {
        let slot = self.opcode.form.modifier(modifier)?;
        if modifier != Modifier::OpSel {
            return Some(slot.get(&self.words));
        }
        let chosen = slot.place.bits().filter(|&at| bit(&self.words, at));
        Some(chosen.fold(0, |value, at| value | 1 << ((at - OP_SEL) % 32)))
    }

    pub fn flag(&self, modifier: Modifier) -> bool {
        self.modifier(modifier).is_some_and(|value| value != 0)
    }

    /// The constant part of an address, in bytes and with its sign, or 0.
    pub fn offset(&self) -> i64 {
        let slot = self.opcode.form.modifier(Modifier::Offset);
        let counts_dwords = self.is(Class::SMEM) && self.gpu().has(GFX6.or(GFX7));
        slot.map_or(0, |slot| slot.number(&self.words)) * if counts_dwords { 4 } else { 1 }
    }

    /// Where a direct branch or call goes, if it stands at the byte offset `at`.
    pub fn target(&self, at: i64) -> Option<i64> {
        let direct = self.is(Class::BRANCH.or(Class::CALL)) && !self.is(Class::INDIRECT);
        direct.then(|| at + 4 + 4 * i64::from(self.words[0] as i16))
    }

    /// The X and Y of a VOPD pair, such as `v_dual_mov_b32`. Both read before either writes.
    /// The pair itself has X's opcode and the operands of both.
    pub fn halves(&self) -> Option<[Instruction; 2]> {
        Some([self.part(self.opcode), self.part(self.second?)])
    }

    fn part(&self, opcode: &'static Opcode) -> Instruction {
        Instruction { opcode, second: None, ..*self }
    }

    /// Itself, or the two of a pair.
    pub(super) fn parts(&self) -> impl Iterator<Item = Instruction> + use<> {
        [self.part(self.opcode)].into_iter().chain(self.second.map(|second| self.part(second)))
    }

    pub(super) fn addresses(&self) -> impl Iterator<Item = Operand> + '_ {
        let slots = self.opcode.form.slots.iter().filter(|slot| slot.style == Style::Address);
        slots
            .flat_map(|slot| sizes::addresses(self.opcode, slot, &self.words))
            .map(|registers| plain(Role::Vaddr, Value::Registers(registers), registers.count))
    }

    /// `None` for a slot that holds no operand, or none that it may.
    #[inline]
    pub(super) fn operand_in(&self, slot: &Slot) -> Option<Operand> {
        let Holds::Operand(role) = slot.holds else { return None };
        if !slot.style.is_coded() {
            let value = Value::Immediate(slot.get(&self.words));
            return (role == Role::Immediate).then(|| plain(role, value, 1));
        }
        if slot.written && self.is(Class::IMAGE) && !self.returns_data() {
            return None;
        }
        let dwords = sizes::dwords(self.opcode, slot, &self.words);
        let value = self.value(slot, self.code(slot)?, dwords)?;
        let is_set = |at: Option<u8>| at.is_some_and(|at| bit(&self.words, at));
        let is_vector = matches!(value, Value::Registers(registers) if registers.file.is_vector());
        let half = slot.half.filter(|_| is_vector);
        Some(Operand {
            role,
            value,
            element: slot.element,
            dwords,
            read: slot.read,
            written: slot.written,
            half: half.map(|at| if bit(&self.words, at) { Half::High } else { Half::Low }),
            neg: is_set(slot.neg),
            abs: is_set(slot.abs),
            sext: is_set(slot.sext),
        })
    }

    /// An image atomic has one opcode, whether it returns the old value or not.
    fn returns_data(&self) -> bool {
        let asks = |modifier| self.modifier(modifier).is_some_and(|value| value & 1 == 1);
        !self.is(Class::ATOMIC)
            || [Modifier::Glc, Modifier::Sc0, Modifier::Th].into_iter().any(asks)
    }

    /// `None` for an export's channel that is off.
    #[inline]
    pub(super) fn code(&self, slot: &Slot) -> Option<u32> {
        let Some(enable) = slot.enable else { return Some(slot.get(&self.words)) };
        match (bit(&self.words, enable), self.is(Class::EXPORT)) {
            (false, true) => None,
            (false, false) => Some(codes::VCC),
            // Compressed, each register holds two channels.
            (true, true) if self.flag(Modifier::Compr) => {
                Some(self.opcode.form.coded[usize::from(enable / 2)].get(&self.words))
            }
            (true, _) => Some(slot.get(&self.words)),
        }
    }

    /// What a code means in a slot. `None` if it may not stand there.
    #[inline]
    pub(super) fn value(&self, slot: &Slot, code: u32, count: u8) -> Option<Value> {
        if code & VECTOR != 0 {
            let registers = vector_registers(slot, code, count)?;
            return self.opcode.machine.reaches(registers).then_some(Value::Registers(registers));
        }
        let (meaning, sort) = self.opcode.machine.codes.get(code);
        if !slot.takes.has(sort) {
            return None;
        }
        let literal = |at: u8| self.words.get(usize::from(self.opcode.form.words + at)).copied();
        Some(match meaning {
            Meaning::Nothing => return None,
            Meaning::Register { file, index, limit } => {
                let fits =
                    index & (codes::scalar_alignment(count) - 1) == 0 && index + count <= limit;
                Value::Registers(fits.then_some(Registers { file, first: index.into(), count })?)
            }
            Meaning::Null => Value::Null,
            Meaning::Source(source) => Value::Source(source),
            Meaning::Inline => Value::Inline(inline::bits(code & 0xff, slot.element)),
            Meaning::Literal if slot.element == Element::F64 => {
                Value::Literal(u64::from(literal(0)?) << 32)
            }
            Meaning::Literal => Value::Literal(literal(0)?.into()),
            Meaning::Literal64 => {
                Value::Literal(u64::from(literal(1)?) << 32 | u64::from(literal(0)?))
            }
        })
    }
}

#[inline]
fn vector_registers(slot: &Slot, code: u32, count: u8) -> Option<Registers> {
    let mut first = code as u16 & 0xff;
    if slot.half.is_some() && !slot.takes.has(Takes::HIGH) {
        // The index's top bit chooses the half.
        first &= 0x7f;
    }
    let (file, sort) = match code & ACCUMULATOR {
        0 if first < 128 => (File::Vgpr, Takes::VGPR),
        0 => (File::Vgpr, Takes::HIGH),
        _ => (File::Agpr, Takes::AGPR),
    };
    slot.takes.has(sort).then_some(Registers { file, first, count })
}

fn plain(role: Role, value: Value, dwords: u8) -> Operand {
    Operand {
        role,
        value,
        element: Element::Untyped,
        dwords,
        read: true,
        written: false,
        half: None,
        neg: false,
        abs: false,
        sext: false,
    }
}
