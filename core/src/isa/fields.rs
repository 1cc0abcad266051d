//! One instruction, field by field. Bytes that are no instruction still have their format's fields.

use super::class::Class;
use super::decode::{Fault, Undecoded};
use super::form::Layout;
use super::format::Format;
use super::instruction::Instruction;
use super::meanings;
use super::modifier::Modifier;
use super::place::{MOST_WORDS, Words, bit};
use super::set::InstructionSet;
use super::slot::{Holds, Slot, Style};
use crate::operands::{depctr, dpp, hwreg, swizzle, waitcnt};

const UNUSED: &str = "UNUSED";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    /// Counted from the first word's lowest bit. Most fields are one run.
    pub runs: Vec<Run>,
    pub value: u32,
    /// Empty until [`MEANINGS`](super::MEANINGS) is installed.
    pub meaning: &'static str,
    /// What the value says here, such as `v[4:5]`. Empty if it says nothing.
    pub reading: String,
    /// False where this opcode pays no heed to it.
    pub is_used: bool,
    /// It is what keeps the bytes from being an instruction.
    pub is_at_fault: bool,
    pub opens: Option<Opens>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub msb: u8,
    pub lsb: u8,
}

/// A field that is one of the kinds, such as a wait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opens {
    /// The kind's key.
    pub kind: &'static str,
    /// The operand as that kind reads it, and as it stands in the instruction's text. A cache
    /// policy is spread over several fields, and may be empty.
    pub operand: String,
}

/// The name of the field that each bit is in.
struct Owners(Vec<String>);

impl Owners {
    fn lay(&mut self, layout: Option<&Layout>, first_word: usize, prefix: &str) {
        for (name, place) in layout.iter().flat_map(|layout| &layout.fields) {
            for at in place.bits() {
                if let Some(owner) = self.0.get_mut(32 * first_word + usize::from(at)) {
                    *owner = [prefix, name].concat();
                }
            }
        }
    }

    fn claim(&mut self, bits: impl Iterator<Item = usize>, name: &str) {
        bits.for_each(|at| name.clone_into(&mut self.0[at]));
    }

    /// A slot takes its bits under its own name, where its format has others for them.
    fn claim_for(&mut self, slot: &Slot) {
        let Some(run) = slot.place.runs().iter().max_by_key(|run| run.msb - run.lsb) else {
            return;
        };
        let (first, last) = (&self.0[usize::from(run.lsb)], &self.0[usize::from(run.msb)]);
        let name = slot.name.to_ascii_uppercase();
        match slot.holds {
            Holds::Modifier(Modifier::Dpp8 | Modifier::NegLo | Modifier::Attr) => {}
            Holds::Modifier(_) if slot.opposite.is_some() || first.starts_with("SCALE_OP") => {}
            Holds::Modifier(_) => self.claim(slot.place.bits().map(usize::from), &name),
            _ if first != last || first == UNUSED => {
                self.claim((run.lsb..=run.msb).map(usize::from), &name)
            }
            _ => {}
        }
    }

    fn of(instruction: &Instruction) -> Owners {
        let opcode = instruction.opcode;
        let own_words = usize::from(opcode.form.words);
        let mut owners = Owners(vec![UNUSED.to_owned(); 8 * instruction.size()]);
        // A scaled matrix instruction is two: the first loads the scales.
        let start = if opcode.format == Format::Vop3p && own_words == 4 { 2 } else { 0 };
        owners.lay(opcode.layout(), 0, if start == 2 { "SCALE_" } else { "" });
        owners.lay(opcode.layout(), start, "");
        for (class, name) in [(Class::DPP, "Dpp"), (Class::DPP8, "Dpp8"), (Class::SDWA, "Sdwa")] {
            owners.lay(
                opcode.machine.layout(name).filter(|_| instruction.is(class)),
                own_words - 1,
                "",
            );
        }
        if instruction.is(Class::MFMA) {
            owners.claim([32 * start + 15].into_iter(), "ACC_CD");
            owners.claim(32 * start + 59..32 * start + 61, "ACC");
        }
        for word in own_words..instruction.words().len() {
            let name = match word - own_words {
                added if instruction.is(Class::IMAGE) => format!("ADDRESSES{added}"),
                0 => "LITERAL".to_owned(),
                _ => "LITERAL_HI".to_owned(),
            };
            owners.claim(32 * word..32 * word + 32, &name);
        }
        instruction
            .parts()
            .flat_map(|part| &part.opcode.form.slots)
            .for_each(|slot| owners.claim_for(slot));
        owners
    }

    fn fields(&self, words: &Words) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        let mut lsb = 0;
        for same in self.0.chunks(32).flat_map(|word| word.chunk_by(|a, b| a == b)) {
            let (name, run) = (&same[0], Run { lsb, msb: lsb + same.len() as u8 - 1 });
            lsb += same.len() as u8;
            match fields.iter_mut().find(|field| field.name == *name && name != UNUSED) {
                Some(field) => field.runs.push(run),
                None => fields.push(Field {
                    name: name.clone(),
                    runs: vec![run],
                    value: 0,
                    meaning: meanings::of_field(name),
                    reading: String::new(),
                    is_used: false,
                    is_at_fault: false,
                    opens: None,
                }),
            }
        }
        for field in &mut fields {
            field.value =
                field.bits().rev().fold(0, |value, at| value << 1 | u32::from(bit(words, at)));
        }
        fields
    }
}

impl Field {
    /// From the value's lowest.
    pub fn bits(&self) -> impl DoubleEndedIterator<Item = u8> + '_ {
        self.runs.iter().flat_map(|run| run.lsb..=run.msb)
    }

    fn has(&self, wanted: u8) -> bool {
        self.bits().any(|at| at == wanted)
    }

    fn say(&mut self, words: &str) {
        self.is_used = true;
        if !words.is_empty() && !self.reading.split(", ").any(|said| said == words) {
            self.reading += if self.reading.is_empty() { "" } else { ", " };
            self.reading += words;
        }
    }
}

fn opens(instruction: &Instruction, slot: &Slot) -> Option<Opens> {
    let kind = match slot.style {
        Style::Waitcnt => waitcnt::KIND.key,
        Style::Depctr => depctr::KIND.key,
        Style::Hwreg => hwreg::KIND.key,
        Style::Dpp => dpp::KIND.key,
        Style::Swizzle => swizzle::KIND.key,
        _ if slot.is_policy() && instruction.is(Class::VMEM) && !instruction.is(Class::ATOMIC) => {
            let policy = instruction
                .opcode
                .form
                .slots
                .iter()
                .filter(|it| it.is_policy() && !it.is(Modifier::ScaleOffset));
            let spelt: Vec<String> =
                policy.map(|it| instruction.spell(it)).filter(|it| !it.is_empty()).collect();
            let kind = if instruction.is(Class::LOAD) { "load_policy" } else { "store_policy" };
            return Some(Opens { kind, operand: spelt.join(" ") });
        }
        _ => return None,
    };
    Some(Opens { kind, operand: instruction.spell(slot) })
}

fn read_slot(instruction: &Instruction, slot: &Slot, fields: &mut [Field]) {
    let widest = slot.place.runs().iter().max_by_key(|run| run.msb - run.lsb).map(|run| run.lsb);
    let code = slot.style.is_coded().then(|| instruction.code(slot)).flatten();
    let is_literal = code.is_some_and(|code| matches!(code & 0x1ff, 254 | 255))
        && instruction.length > instruction.opcode.form.words;
    let marks = [
        (slot.neg, "negates"),
        (slot.abs, "drops the sign of"),
        (slot.sext, "sign-extends"),
        (slot.half, "the high half of"),
    ];
    for field in fields {
        let is_named_for_it = widest.is_none() && field.name.eq_ignore_ascii_case(slot.name);
        if is_literal && field.name.starts_with("LITERAL")
            || is_named_for_it && slot.style.is_trailing()
        {
            field.say(&instruction.spell(slot));
        } else if widest.is_some_and(|at| field.has(at)) {
            field.say(&if is_literal { "the literal".to_owned() } else { instruction.spell(slot) });
            field.opens = field.opens.take().or(opens(instruction, slot));
        }
        let is_address = slot.style == Style::Address
            && ["NSA", "VADDR", "ADDRESSES"].iter().any(|it| field.name.starts_with(it));
        field.is_used |= is_address || slot.place.bits().chain(slot.enable).any(|at| field.has(at));
        for (at, effect) in marks.into_iter().filter_map(|(at, effect)| Some((at?, effect))) {
            if field.has(at) && field.runs[0].msb - field.runs[0].lsb < 4 {
                field.say(&if bit(&instruction.words, at) {
                    format!("{effect} {}", slot.name)
                } else {
                    String::new()
                });
            }
        }
    }
}

impl Instruction {
    /// Every bit is in one of them. They come in the order of their lowest bits.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = Owners::of(self).fields(&self.words);
        for part in self.parts() {
            part.opcode.form.slots.iter().for_each(|slot| read_slot(&part, slot, &mut fields));
        }
        let extension = [(Class::DPP, "DPP"), (Class::DPP8, "DPP8"), (Class::SDWA, "SDWA")]
            .into_iter()
            .find(|it| self.is(it.0));
        for field in &mut fields {
            match (field.name.trim_start_matches("SCALE_"), extension) {
                ("ENCODING", _) => field.say(&self.opcode.format.name()),
                ("OP" | "OPX", _) if !field.name.starts_with("SCALE_") => field.say(self.name()),
                ("OPY", _) => field.say(self.second.map_or("", |second| second.name)),
                ("SRC0", Some((_, name))) => field.say(&format!("a word of {name} follows")),
                ("OP" | "SEG" | "SVE" | "IMM" | "SOE" | "ACC_CD", _) => field.say(""),
                _ => {}
            }
        }
        fields
    }
}

impl InstructionSet {
    /// The fields of bytes that are no instruction, as far as `code` and their format go.
    pub fn fields_of(&'static self, undecoded: &Undecoded, code: &[u8]) -> Vec<Field> {
        let layout =
            undecoded.format.and_then(|format| self.opcodes()[0].machine.layout(format.into()));
        let mut words = Words::default();
        let given = code.as_chunks().0.iter().take((undecoded.size / 4).min(MOST_WORDS));
        let count = words
            .iter_mut()
            .zip(given)
            .map(|(word, bytes)| *word = u32::from_le_bytes(*bytes))
            .count();
        let mut owners = Owners(vec![UNUSED.to_owned(); 32 * count]);
        owners.lay(layout, 0, "");
        if let Fault::FixedBit { opcode, .. } | Fault::Value { opcode, .. } = undecoded.fault
            && self.opcodes()[opcode].form.words == count as u8
        {
            let opcode = &self.opcodes()[opcode];
            owners = Owners::of(&Instruction { opcode, second: None, words, length: count as u8 });
        }
        let mut fields = owners.fields(&words);
        for field in &mut fields {
            field.is_used = field.name != UNUSED;
            field.is_at_fault = match undecoded.fault {
                Fault::FixedBit { bit, .. } | Fault::Value { bit, .. } => field.has(bit),
                Fault::NoOpcode(number) => {
                    matches!(field.name.as_str(), "OP" | "OPX" | "OPY") && field.value == number
                }
                Fault::NoFormat | Fault::CutShort => false,
            };
        }
        fields
    }

    /// The format and the field that fails, in words.
    pub fn why_not(&'static self, undecoded: &Undecoded, code: &[u8]) -> String {
        let (format, gpu) = (undecoded.format.map(Format::name).unwrap_or_default(), self.gpu.name);
        let at_fault =
            || self.fields_of(undecoded, code).into_iter().find(|field| field.is_at_fault);
        match undecoded.fault {
            Fault::CutShort if format.is_empty() => "less than a word is left".to_owned(),
            Fault::CutShort => format!("{format}: the code ends within this instruction"),
            Fault::NoFormat => format!("ENCODING: no format of {gpu} starts with these bits"),
            Fault::NoOpcode(number) => format!("{format}: OP {number} is no opcode on {gpu}"),
            Fault::FixedBit { opcode, bit } | Fault::Value { opcode, bit } => {
                let name = self.opcodes()[opcode].name;
                match at_fault().filter(|field| field.name != UNUSED) {
                    Some(field) => {
                        format!("{format} {name}: {} cannot be {} here", field.name, field.value)
                    }
                    None => format!("{format} {name}: bit {bit} cannot be as it is"),
                }
            }
        }
    }
}
