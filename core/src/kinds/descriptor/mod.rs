//! The 64-byte kernel descriptor, and its `.amdhsa` text.

pub mod block;
pub mod brief;
pub mod checks;
pub mod directive;
mod edit;
mod presets;
pub mod print;
pub mod table;

pub use crate::document::DEFAULT_COV;
pub use edit::adopt_text;
pub use print::text;

use crate::document::{Document, Hit, Kind, Layout, Role, Rule, Size};
use crate::register::{Register, compute, kernel};
use crate::target::{Target, cap};
use block::Block;

pub const SIZE: usize = 64;

/// The linker writes these bytes, so text never has to.
pub const ENTRY_OFFSET: std::ops::Range<usize> = 16..24;

pub static KIND: Kind = Kind {
    title: "kernel descriptor",
    about: "The 64 bytes that tell the command processor how to start a kernel.",
    role: Role::Kernel,
    defaults: |document| *document = Block::new(document.target).document(),
    rules: &[Rule::note(print::INEXPRESSIBLE, |document| {
        let note = Block::of(document).inexpressible(document)?;
        Some(Hit::new(note.message))
    })],
    presets: presets::PRESETS,
    ..Kind::plain("descriptor", cap::AMDGCN, Size::Bytes(SIZE), Layout::Fixed(&WORDS))
};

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

pub fn clear_entry_offset(descriptor: &mut Document) {
    for register in [&kernel::ENTRY_OFFSET_LO, &kernel::ENTRY_OFFSET_HI] {
        if let Some(index) = WORDS.iter().position(|row| std::ptr::eq(row.0, register)) {
            descriptor.set_word(index, 0);
        }
    }
}

/// The caller has seen to it that the target has descriptors.
pub fn document(target: Target, bytes: [u8; SIZE]) -> Document {
    Document::unchecked(&KIND, target, bytes.to_vec())
}

/// The values of [`WORDS`] in a descriptor's bytes.
fn words_of(bytes: &[u8]) -> [u32; WORDS.len()] {
    WORDS.map(|(register, offset)| {
        let word = bytes[offset..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
        word & (u32::MAX >> (32 - register.width))
    })
}

/// A descriptor with these words, and its reserved bytes 0.
fn bytes_of(words: [u32; WORDS.len()]) -> [u8; SIZE] {
    let mut dwords = [0_u32; SIZE / 4];
    for (word, (_, offset)) in words.into_iter().zip(&WORDS) {
        dwords[offset / 4] |= word << (8 * (offset % 4));
    }
    let mut bytes = [0; SIZE];
    bytes.copy_from_slice(dwords.map(u32::to_le_bytes).as_flattened());
    bytes
}
