//! An ALU instruction, its text, and its two words.

use std::fmt;

use super::format::Place;
use super::format::alu::{
    ENCODING, LLVM_OMOD, lds_word0, lds_word1, op2_word1, op3_word1, result, word0,
};
use super::opcode::{Encoding, Opcode};
use super::registers::{Channel, Register, Special};
use crate::register;
use crate::target::Gpu;

pub const OUTPUT_MODIFIERS: [&str; 4] = ["", " * 2.0", " * 4.0", " / 2.0"];
/// The three-source opcode that all LDS operations share.
const LDS_IDX_OP: u32 = 0x11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Register(Register),
    Literal(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub value: Value,
    pub negated: bool,
    pub absolute: bool,
    pub relative: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Destination {
    pub register: Register,
    pub masked: bool,
    /// An index into `OUTPUT_MODIFIERS`.
    pub modifier: u32,
    pub saturated: bool,
    pub sets_active_threads: bool,
    pub sets_predicate: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alu {
    pub opcode: &'static Opcode,
    /// LDS operations and GROUP_BARRIER have none.
    pub destination: Option<Destination>,
    pub sources: [Option<Source>; 3],
    pub predicate: Option<Special>,
    pub bank_swizzle: u32,
    pub closes_group: bool,
}

struct SourcePlaces {
    select: &'static Place,
    relative: &'static Place,
    channel: &'static Place,
    negated: &'static Place,
}

#[rustfmt::skip]
static SOURCES: [SourcePlaces; 3] = [
    SourcePlaces { select: &word0::SRC0_SEL, relative: &word0::SRC0_REL, channel: &word0::SRC0_CHAN, negated: &word0::SRC0_NEG },
    SourcePlaces { select: &word0::SRC1_SEL, relative: &word0::SRC1_REL, channel: &word0::SRC1_CHAN, negated: &word0::SRC1_NEG },
    SourcePlaces { select: &op3_word1::SRC2_SEL, relative: &op3_word1::SRC2_REL, channel: &op3_word1::SRC2_CHAN, negated: &op3_word1::SRC2_NEG },
];
static ABSOLUTE: [&Place; 2] = [&op2_word1::SRC0_ABS, &op2_word1::SRC1_ABS];

impl Alu {
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().flatten()
    }

    pub fn literals(&self) -> impl Iterator<Item = u32> {
        self.sources().filter_map(|source| match source.value {
            Value::Literal(bits) => Some(bits),
            Value::Register(_) => None,
        })
    }

    /// Every register that the text names.
    pub fn registers(&self) -> impl Iterator<Item = Register> {
        let read = self.sources().filter_map(|source| match source.value {
            Value::Register(register) => Some(register),
            Value::Literal(_) => None,
        });
        read.chain(self.destination.map(|destination| destination.register))
            .chain(self.predicate.map(Register::Special))
    }

    /// `literals` are those of the whole group, in the order of their channels.
    pub fn encode(&self, gpu: &Gpu, literals: &[u32]) -> [u32; 2] {
        let (mut words, code) = ([0; 2], self.opcode.code(gpu));
        let mut put = |place: &Place, value: u32| place.put(gpu, &mut words, value);
        put(&word0::LAST, self.closes_group.into());
        put(&word0::PRED_SEL, self.predicate.map_or(0, |p| Register::Special(p).select().into()));
        put(&result::BANK_SWIZZLE, self.bank_swizzle);
        match self.opcode.encoding {
            Encoding::Op2 => {
                put(&op2_word1::ALU_INST_R600, code);
                put(&op2_word1::ALU_INST_LATER, code);
            }
            Encoding::Op3 => put(&op3_word1::ALU_INST, code),
            Encoding::Lds => {
                put(&op3_word1::ALU_INST, LDS_IDX_OP);
                put(&lds_word1::LDS_OP, code);
            }
        }
        for (source, places) in self.sources().zip(&SOURCES) {
            let register = match source.value {
                Value::Register(register) => register,
                Value::Literal(bits) => {
                    let position = literals.iter().take_while(|&&other| other != bits).count();
                    Register::Literal(Channel::from_bits(position as u32))
                }
            };
            put(places.select, register.select().into());
            put(places.channel, register.channel() as u32);
            put(places.relative, source.relative.into());
            put(places.negated, source.negated.into());
        }
        if let Some(destination) = self.destination {
            put(&result::DST_GPR, destination.register.select().into());
            put(&result::DST_CHAN, destination.register.channel() as u32);
            put(&result::DST_REL, matches!(destination.register, Register::Indexed(..)).into());
            put(&result::CLAMP, destination.saturated.into());
            if self.opcode.encoding == Encoding::Op2 {
                put(&op2_word1::WRITE_MASK, (!destination.masked).into());
                put(&LLVM_OMOD, destination.modifier);
                put(&op2_word1::UPDATE_EXECUTE_MASK, destination.sets_active_threads.into());
                put(&op2_word1::UPDATE_PRED, destination.sets_predicate.into());
                for (source, place) in self.sources().zip(ABSOLUTE) {
                    put(place, source.absolute.into());
                }
            }
        }
        words
    }

    /// `literals` are the words that follow the group. The error says what has no name.
    pub fn decode(gpu: &Gpu, words: &[u32], literals: &[u32]) -> Result<Alu, String> {
        let (encoding, code) = identify(gpu, words);
        let opcode = Opcode::numbered(gpu, encoding, code)
            .ok_or_else(|| format!("unknown ALU opcode {code:#x}"))?;
        let mut sources = [None; 3];
        for (index, source) in sources.iter_mut().enumerate().take(opcode.sources) {
            *source = Some(decode_source(gpu, words, encoding, index, literals)?);
        }
        let select = word0::PRED_SEL.get(gpu, words);
        let mut predicates = [Special::PredicateZero, Special::PredicateOne].into_iter();
        let bank_swizzle = result::BANK_SWIZZLE.get(gpu, words);
        if result::BANK_SWIZZLE.field.value_name(bank_swizzle).is_none() {
            return Err(format!("unknown bank swizzle {bank_swizzle}"));
        }
        let writes = encoding != Encoding::Lds && opcode.sources > 0;
        Ok(Alu {
            opcode,
            destination: writes.then(|| decode_destination(gpu, words, opcode)),
            sources,
            predicate: predicates.find(|&p| u32::from(Register::Special(p).select()) == select),
            bank_swizzle,
            closes_group: word0::LAST.is_set(gpu, words),
        })
    }
}

/// The encoding and opcode number of any ALU instruction, known or not.
fn identify(gpu: &Gpu, words: &[u32]) -> (Encoding, u32) {
    let short =
        op2_word1::ALU_INST_R600.get(gpu, words) | op2_word1::ALU_INST_LATER.get(gpu, words);
    // LLVM's MOVA_INT on the R600 family is so large that it looks like a three-source opcode.
    if !ENCODING.is_set(gpu, words) || Opcode::numbered(gpu, Encoding::Op2, short).is_some() {
        return (Encoding::Op2, short);
    }
    match op3_word1::ALU_INST.get(gpu, words) {
        LDS_IDX_OP if gpu.has(register::r600::LATE) => {
            (Encoding::Lds, lds_word1::LDS_OP.get(gpu, words))
        }
        code => (Encoding::Op3, code),
    }
}

pub fn layouts(gpu: &Gpu, words: &[u32]) -> [&'static register::Register; 2] {
    match identify(gpu, words).0 {
        Encoding::Op2 => [&word0::WORD, &op2_word1::WORD],
        Encoding::Op3 => [&word0::WORD, &op3_word1::WORD],
        Encoding::Lds => [&lds_word0::WORD, &lds_word1::WORD],
    }
}

/// How many literal words the instruction needs after its group. An unknown opcode needs an answer
/// too, or the rest of its clause would be misread.
pub fn literals_needed(gpu: &Gpu, words: &[u32]) -> usize {
    let (encoding, code) = identify(gpu, words);
    let assumed = if encoding == Encoding::Op2 { 2 } else { 3 };
    let sources = Opcode::numbered(gpu, encoding, code).map_or(assumed, |opcode| opcode.sources);
    let needed = |places: &SourcePlaces| match places.register(gpu, words) {
        Some(Register::Literal(channel)) => channel as usize + 1,
        _ => 0,
    };
    SOURCES[..sources].iter().map(needed).max().unwrap_or(0)
}

impl SourcePlaces {
    fn register(&self, gpu: &Gpu, words: &[u32]) -> Option<Register> {
        let channel = Channel::from_bits(self.channel.get(gpu, words));
        Register::from_source_fields(self.select.get(gpu, words), channel)
    }
}

fn decode_source(
    gpu: &Gpu,
    words: &[u32],
    encoding: Encoding,
    index: usize,
    literals: &[u32],
) -> Result<Source, String> {
    let places = &SOURCES[index];
    let relative = places.relative.is_set(gpu, words);
    let value = match places.register(gpu, words).filter(|register| gpu.has(register.on())) {
        None => return Err(format!("unknown source select {}", places.select.get(gpu, words))),
        Some(Register::Literal(channel)) => {
            Value::Literal(*literals.get(channel as usize).ok_or("a literal beyond its clause")?)
        }
        Some(Register::Temporary(number, channel)) if relative => {
            Value::Register(Register::Indexed(number, channel))
        }
        Some(register) => Value::Register(register),
    };
    Ok(Source {
        value,
        relative,
        negated: encoding != Encoding::Lds && places.negated.is_set(gpu, words),
        absolute: encoding == Encoding::Op2 && ABSOLUTE[index].is_set(gpu, words),
    })
}

fn decode_destination(gpu: &Gpu, words: &[u32], opcode: &Opcode) -> Destination {
    let number = result::DST_GPR.get(gpu, words) as u8;
    let channel = Channel::from_bits(result::DST_CHAN.get(gpu, words));
    // The predicate and AR.x are encoded as T0.X, so only the opcode tells them apart.
    let register = match (number, channel) {
        _ if result::DST_REL.is_set(gpu, words) => Register::Indexed(number, channel),
        (0, Channel::X) if opcode.name.starts_with("PRED_") => {
            Register::Special(Special::PredicateBit)
        }
        (0, Channel::X) if opcode.name == "MOVA_INT" => Register::Special(Special::Address),
        _ => Register::Temporary(number, channel),
    };
    let (short, compares) = (opcode.encoding == Encoding::Op2, opcode.sources == 2);
    Destination {
        register,
        masked: short && !op2_word1::WRITE_MASK.is_set(gpu, words),
        modifier: if short { LLVM_OMOD.get(gpu, words) } else { 0 },
        saturated: result::CLAMP.is_set(gpu, words),
        sets_active_threads: compares && op2_word1::UPDATE_EXECUTE_MASK.is_set(gpu, words),
        sets_predicate: compares && op2_word1::UPDATE_PRED.is_set(gpu, words),
    }
}

fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

impl fmt::Display for Alu {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.opcode.name)?;
        if self.opcode.sources == 0 {
            return Ok(());
        }
        let saturated = self.destination.is_some_and(|destination| destination.saturated);
        write!(out, "{}{} ", when(saturated, "_SAT"), when(self.closes_group, " *"))?;
        match self.destination {
            Some(destination) => write!(out, "{destination}, ")?,
            None => out.write_str(when(self.opcode.queues_result(), "OQAP, "))?,
        }
        for (index, source) in self.sources().enumerate() {
            write!(out, "{}{source}", when(index > 0, ", "))?;
        }
        out.write_str(when(self.predicate.is_some() || self.bank_swizzle != 0, ","))?;
        if let Some(predicate) = self.predicate {
            write!(out, " {}", Register::Special(predicate))?;
        }
        match result::BANK_SWIZZLE.field.value_name(self.bank_swizzle) {
            Some(name) if self.bank_swizzle != 0 => write!(out, " BS:{name}"),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}{}{}{}{}{}",
            when(self.sets_active_threads, "ExecMask,"),
            when(self.sets_predicate, "Pred,"),
            self.register,
            when(self.masked, " (MASKED)"),
            when(matches!(self.register, Register::Indexed(..)), "+"),
            OUTPUT_MODIFIERS[self.modifier as usize],
        )
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, bar) = (when(self.negated, "-"), when(self.absolute, "|"));
        write!(out, "{sign}{bar}{}{bar}{}", self.value, when(self.relative, "+"))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Value::Register(register) => register.fmt(out),
            Value::Literal(bits) => write!(out, "literal({})", literal_text(bits)),
        }
    }
}

/// Bits have no type, so this picks the reading that a person most likely meant.
pub fn literal_text(bits: u32) -> String {
    let (integer, float) = (bits as i32, f64::from(f32::from_bits(bits)));
    if integer.unsigned_abs() < 65536 {
        integer.to_string()
    } else if float != 0.0 && float.abs() < 65536.0 && (float * 256.0).fract() == 0.0 {
        format!("{float:?}")
    } else {
        format!("{bits:#010x}")
    }
}
