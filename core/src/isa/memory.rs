//! The instructions that were listed lately. Compiled code repeats itself so much that few are
//! decoded, printed, and assembled again to be sure of their text.

use super::decode::{Fault, Undecoded, first_words};
use super::instruction::Instruction;
use super::parse::Assembler;
use super::plain::is_plain;
use super::print::{push_hex, push_padded_hex};
use super::set::InstructionSet;

const MOST_AT_FIRST: usize = 1 << 14;
const MOST_KEPT: usize = 1 << 16;

#[derive(Clone)]
pub struct Known {
    pub decoded: Result<Instruction, Undecoded>,
    /// Its text, and then its words in hex.
    spelt: String,
    text_length: usize,
    /// Whether the text assembles to its bytes.
    pub is_exact: bool,
    /// Its own words settle what it is, whatever follows them.
    is_settled: bool,
    /// How far a direct branch goes.
    distance: Option<i32>,
}

pub struct Memory {
    assembler: Assembler,
    /// The last is for bytes that are no instruction.
    kept: Vec<Known>,
    /// Since it last grew.
    learnt: usize,
}

impl Known {
    pub fn size(&self) -> usize {
        self.decoded.as_ref().map_or_else(|undecoded| undecoded.size, Instruction::size)
    }

    pub fn text(&self) -> &str {
        &self.spelt[..self.text_length]
    }

    /// Each with a space before it.
    pub fn words(&self) -> &str {
        &self.spelt[self.text_length..]
    }

    pub fn target(&self, offset: usize) -> Option<usize> {
        offset.checked_add_signed(self.distance? as isize)
    }

    #[inline]
    fn starts(&self, words: &[u32], bytes: usize) -> bool {
        let Ok(instruction) = &self.decoded else { return false };
        let is_same = instruction.words().iter().zip(words).all(|(own, other)| own == other);
        is_same && self.is_settled && instruction.size() <= bytes
    }
}

impl Memory {
    pub fn new(set: &'static InstructionSet, words: usize) -> Memory {
        let decoded = Err(Undecoded { size: 0, format: None, fault: Fault::CutShort });
        let blank = Known {
            decoded,
            spelt: String::new(),
            text_length: 0,
            is_exact: true,
            is_settled: false,
            distance: None,
        };
        Memory {
            assembler: Assembler::new(set),
            learnt: 0,
            kept: vec![blank; words.clamp(1, MOST_AT_FIRST).next_power_of_two() + 1],
        }
    }

    pub fn set(&self) -> &'static InstructionSet {
        self.assembler.set
    }

    #[inline]
    pub fn walk(&mut self, code: &[u8], mut take: impl FnMut(usize, &Known)) {
        if 2 * self.learnt > self.kept.len() && self.kept.len() < MOST_KEPT {
            self.grow();
        }
        let mut offset = 0;
        while offset < code.len() {
            let known = self.recall(&code[offset..]);
            take(offset, known);
            offset += known.size();
        }
    }

    /// A line's place is its hash's low bits, so each is still found in one of its copies.
    fn grow(&mut self) {
        let places = self.kept.len() - 1;
        let data = self.kept.pop();
        self.kept.extend_from_within(..places);
        self.kept.extend(data);
        self.learnt = 0;
    }

    /// An instruction of one word is kept by that word, and a longer one by its first two.
    #[inline]
    fn recall(&mut self, code: &[u8]) -> &Known {
        let words = first_words(code);
        let place = |key: u64| {
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44) as usize & (self.kept.len() - 2)
        };
        let (short, long) = (
            place(words[0].into()),
            place(u64::from(words[1]).rotate_right(32) ^ u64::from(words[0]) ^ 1 << 31),
        );
        // The formats of several words start with two ones.
        let likelier_first = if words[0] >> 30 == 3 { [long, short] } else { [short, long] };
        let found =
            likelier_first.into_iter().find(|&place| self.kept[place].starts(&words, code.len()));
        let place = found.unwrap_or_else(|| self.learn(code, short, long));
        &self.kept[place]
    }

    fn learn(&mut self, code: &[u8], short: usize, long: usize) -> usize {
        let set = self.set();
        let decoded = set.decode(code);
        self.learnt += 1;
        let place =
            decoded.map_or(self.kept.len() - 1, |it| if it.size() == 4 { short } else { long });
        let known = &mut self.kept[place];
        known.decoded = decoded;
        known.spelt.clear();
        let Ok(instruction) = decoded else {
            write_data(&code[..known.size()], &mut known.spelt);
            known.text_length = known.spelt.len();
            return place;
        };
        instruction.write(&mut known.spelt);
        let mut assembles_back = || {
            let again = self.assembler.line(&known.spelt);
            again.is_ok_and(|again| again.words() == instruction.words())
                && instruction.reported_by_llvm().is_none()
        };
        let is_plain = is_plain(&instruction, set);
        debug_assert!(!is_plain || assembles_back(), "{instruction} is not as plain as it looks");
        known.is_exact = is_plain || assembles_back();
        // A load of scales may be the first half of a matrix instruction.
        known.is_settled = !instruction.name().contains("ld_scale");
        known.distance = instruction.target(0).map(|distance| distance as i32);
        known.text_length = known.spelt.len();
        for &word in instruction.words() {
            known.spelt.push(' ');
            push_padded_hex(&mut known.spelt, word.into(), 8);
        }
        place
    }
}

pub fn write_data(bytes: &[u8], out: &mut String) {
    let (words, rest) = bytes.as_chunks();
    out.push_str(if rest.is_empty() { ".long " } else { ".byte " });
    if rest.is_empty() {
        for word in words {
            out.push_str("0x");
            push_padded_hex(out, u32::from_le_bytes(*word).into(), 8);
            out.push_str(", ");
        }
    } else {
        for &byte in bytes {
            push_hex(out, byte.into());
            out.push_str(", ");
        }
    }
    out.truncate(out.len() - 2);
}
