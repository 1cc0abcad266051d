//! Where a descriptor's words lie.

use crate::register::{Register, compute, kernel};

pub const SIZE: usize = 64;

/// The linker writes these bytes, so text never has to.
pub const ENTRY_OFFSET: std::ops::Range<usize> = 16..24;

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

/// The values of [`WORDS`] in a descriptor's bytes.
pub(super) fn words_of(bytes: &[u8]) -> [u32; WORDS.len()] {
    WORDS.map(|(register, offset)| {
        let word = bytes[offset..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
        word & (u32::MAX >> (32 - register.width))
    })
}

/// A descriptor with these words, and its reserved bytes 0.
pub(super) fn bytes_of(words: [u32; WORDS.len()]) -> [u8; SIZE] {
    let mut dwords = [0_u32; SIZE / 4];
    for (word, (_, offset)) in words.into_iter().zip(&WORDS) {
        dwords[offset / 4] |= word << (8 * (offset % 4));
    }
    let mut bytes = [0; SIZE];
    bytes.copy_from_slice(dwords.map(u32::to_le_bytes).as_flattened());
    bytes
}
