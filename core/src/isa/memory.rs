//! The instructions that were listed lately. Compiled code repeats itself so much that few are
//! decoded, printed, and assembled again to be sure of their text.

use super::decode::first_words;
use super::instruction::Instruction;
use super::parse::Assembler;
use super::place::Words;
use super::plain::is_plain;
use super::print::push_hex;
use super::set::InstructionSet;
use crate::text::push_hex_digits;

const MOST_AT_FIRST: usize = 1 << 14;
const MOST_PLACES: usize = 1 << 18;
/// Past this, everything is forgotten before the next code is read.
const MOST_SPELT_BYTES: usize = 12 << 20;

/// A word in hex, with a space before it.
const WORD_WIDTH: usize = 9;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    /// Bytes that are no instruction.
    #[default]
    Data,
    /// Its text does not assemble to its bytes.
    Inexact,
    Exact,
    /// Exact, and its last operand is where it goes.
    Branch,
}

/// One instruction, or the bytes that are none. It is small, since recalling it is the slow step.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Known {
    words: Words,
    /// Where its text is in the memory's. An instruction's words follow, in hex.
    start: usize,
    text_length: u16,
    size: u8,
    pub sort: Sort,
}

pub struct Memory {
    assembler: Assembler,
    /// In the order in which they came, which is often that in which they come again.
    kept: Vec<Known>,
    /// Numbers in `kept`, by the low bits of a hash. The first is of no size, and matches nothing.
    index: Vec<u32>,
    spelt: String,
}

impl Known {
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Where it branches to, if it stands at `offset`.
    pub fn target(&self, offset: usize) -> Option<usize> {
        let distance = 4 + 4 * isize::from(self.words[0] as i16);
        offset.checked_add_signed(distance).filter(|_| self.sort == Sort::Branch)
    }

    #[inline]
    fn starts(&self, words: &Words, bytes: usize) -> bool {
        let count = self.size() / 4;
        let is_same = |at: usize| (self.words[at] == words[at]) | (at >= count);
        (0..words.len()).fold(count > 0 && self.size() <= bytes, |all, at| all & is_same(at))
    }
}

impl Memory {
    pub fn new(set: &'static InstructionSet, words: usize) -> Memory {
        Memory {
            assembler: Assembler::new(set),
            kept: vec![Known::default()],
            index: vec![0; words.clamp(1, MOST_AT_FIRST).next_power_of_two()],
            spelt: String::new(),
        }
    }

    pub fn set(&self) -> &'static InstructionSet {
        self.assembler.set
    }

    pub fn text(&self, known: &Known) -> &str {
        &self.spelt[known.start..][..known.text_length.into()]
    }

    /// An instruction's words, each with a space before it.
    pub fn words(&self, known: &Known) -> &str {
        let start = known.start + usize::from(known.text_length);
        &self.spelt[start..][..known.size() / 4 * WORD_WIDTH]
    }

    /// All that is in the code, in order. Their texts last until the next call.
    pub fn read(&mut self, code: &[u8]) -> Vec<Known> {
        if self.spelt.len() > MOST_SPELT_BYTES {
            self.kept.truncate(1);
            self.index.fill(0);
            self.spelt.clear();
        }
        if 4 * self.kept.len() > self.index.len() && self.index.len() < MOST_PLACES {
            // A place is a hash's low bits, so each is still found in one of its two copies.
            self.index.extend_from_within(..);
        }
        let mut all = Vec::with_capacity(code.len() / 4);
        let mut rest = code;
        while !rest.is_empty() {
            let known = self.recall(rest);
            rest = &rest[known.size()..];
            all.push(known);
        }
        all
    }

    #[inline]
    fn recall(&mut self, code: &[u8]) -> Known {
        let words = first_words(code);
        let [short, long] = self.places(words[0], words[1]);
        let likelier_first = if seems_long(words[0]) { [long, short] } else { [short, long] };
        for place in likelier_first {
            let known = &self.kept[self.index[place] as usize];
            if known.starts(&words, code.len()) {
                return *known;
            }
        }
        self.learn(code, short, long)
    }

    /// An instruction of one word is kept by that word, and a longer one by its first two.
    fn places(&self, first: u32, second: u32) -> [usize; 2] {
        let place = |key: u64| {
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44) as usize & (self.index.len() - 1)
        };
        [place(first.into()), place(u64::from(second) << 32 | u64::from(first ^ 1 << 31))]
    }

    #[inline(never)]
    fn learn(&mut self, code: &[u8], short: usize, long: usize) -> Known {
        let instruction = match self.set().decode(code) {
            Ok(instruction) => instruction,
            Err(undecoded) => return self.spell_data(&code[..undecoded.size]),
        };
        let known = self.spell(&instruction);
        // A load of scales may be the first half of a matrix instruction.
        if !instruction.name().contains("ld_scale") {
            self.index[if known.size == 4 { short } else { long }] = self.kept.len() as u32;
            self.kept.push(known);
        }
        known
    }

    fn spell(&mut self, instruction: &Instruction) -> Known {
        let start = self.spelt.len();
        instruction.write(&mut self.spelt);
        let text = &self.spelt[start..];
        let is_plain = is_plain(instruction, self.assembler.set);
        let mut assembles_back = || {
            let again = self.assembler.line(text);
            again.is_ok_and(|again| again.words() == instruction.words())
                && instruction.reported_by_llvm().is_none()
        };
        debug_assert!(!is_plain || assembles_back(), "{instruction} is not as plain as it looks");
        let sort = match instruction.target(0) {
            _ if !is_plain && !assembles_back() => Sort::Inexact,
            Some(_) => Sort::Branch,
            None => Sort::Exact,
        };
        let (text_length, size) = (text.len() as u16, instruction.size() as u8);
        for &word in instruction.words() {
            self.spelt.push(' ');
            push_hex_digits(&mut self.spelt, word, 8);
        }
        Known { words: instruction.words, start, text_length, size, sort }
    }

    fn spell_data(&mut self, bytes: &[u8]) -> Known {
        let start = self.spelt.len();
        write_data(bytes, &mut self.spelt);
        let text_length = (self.spelt.len() - start) as u16;
        Known { start, text_length, size: bytes.len() as u8, ..Known::default() }
    }
}

/// The formats of several words start with two ones.
fn seems_long(first_word: u32) -> bool {
    first_word >> 30 == 3
}

pub fn write_data(bytes: &[u8], out: &mut String) {
    let (words, rest) = bytes.as_chunks();
    out.push_str(if rest.is_empty() { ".long " } else { ".byte " });
    if rest.is_empty() {
        for word in words {
            out.push_str("0x");
            push_hex_digits(out, u32::from_le_bytes(*word), 8);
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
