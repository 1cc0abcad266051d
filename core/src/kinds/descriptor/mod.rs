//! The 64-byte kernel descriptor, and its `.amdhsa` text.

pub mod block;
pub mod checks;
pub mod directive;
pub mod print;
pub mod sgprs;
pub mod table;

use crate::diagnostic::Diagnostic;
use crate::register::{Register, compute, kernel};

pub const SIZE: usize = 64;
pub const DEFAULT_COV: u8 = 6;

/// The words of a descriptor, each with its byte offset. All other bytes are reserved.
pub static WORDS: [(&Register, usize); 10] = [
    (&compute::RSRC1, 48),
    (&compute::RSRC2, 52),
    (&compute::RSRC3, 44),
    (&kernel::CODE_PROPERTIES, 56),
    (&kernel::KERNARG_PRELOAD, 58),
    (&kernel::GROUP_SEGMENT, 0),
    (&kernel::PRIVATE_SEGMENT, 4),
    (&kernel::KERNARG_SIZE, 8),
    (&kernel::ENTRY_OFFSET_LO, 16),
    (&kernel::ENTRY_OFFSET_HI, 20),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Descriptor {
    pub name: String,
    pub bytes: [u8; SIZE],
    /// The code object version. It changes which directives are printed, never a byte.
    pub cov: u8,
}

impl Descriptor {
    pub fn new(bytes: [u8; SIZE]) -> Descriptor {
        Descriptor { name: "k".to_owned(), bytes, cov: DEFAULT_COV }
    }

    pub fn from_slice(bytes: &[u8]) -> Result<Descriptor, Diagnostic> {
        bytes.try_into().map(Descriptor::new).map_err(|_| {
            let message = format!("a descriptor is {SIZE} bytes, but this is {}", bytes.len());
            Diagnostic::error("bad-length", message)
        })
    }

    /// The value of one of [`WORDS`], by its index there.
    pub fn word(&self, index: usize) -> u32 {
        let (register, offset) = WORDS[index];
        let word = self.bytes[offset..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
        word & (u32::MAX >> (32 - register.width))
    }

    pub fn words(&self) -> [u32; WORDS.len()] {
        std::array::from_fn(|index| self.word(index))
    }

    pub fn set_word(&mut self, index: usize, value: u32) {
        let range = byte_range(index);
        self.bytes[range.clone()].copy_from_slice(&value.to_le_bytes()[..range.len()]);
    }
}

/// A descriptor with these words, and its reserved bytes 0.
pub fn bytes_of(words: [u32; WORDS.len()]) -> [u8; SIZE] {
    let mut dwords = [0_u32; SIZE / 4];
    for (word, (_, offset)) in words.into_iter().zip(&WORDS) {
        dwords[offset / 4] |= word << (8 * (offset % 4));
    }
    let mut bytes = [0; SIZE];
    bytes.copy_from_slice(dwords.map(u32::to_le_bytes).as_flattened());
    bytes
}

pub fn byte_range(index: usize) -> std::ops::Range<usize> {
    let (register, offset) = WORDS[index];
    offset..offset + usize::from(register.width / 8)
}

/// The word that a byte belongs to; `None` for a reserved byte.
pub fn word_at(byte: usize) -> Option<usize> {
    (0..WORDS.len()).find(|&index| byte_range(index).contains(&byte))
}
