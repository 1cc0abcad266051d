//! The 64-byte kernel descriptor, and its `.amdhsa` text.

pub mod block;
pub mod brief;
pub mod checks;
pub mod directive;
mod edit;
mod layout;
mod presets;
pub mod print;
mod spec;
pub mod table;

pub use crate::document::DEFAULT_COV;
pub use edit::adopt_text;
pub use layout::{ENTRY_OFFSET, SIZE, WORDS};

use super::program;
use crate::document::{Document, Hit, Kind, Layout, Notation, Role, Rule, Size};
use crate::register::kernel;
use crate::target::{Target, cap};
use block::Block;

pub static KIND: Kind = Kind {
    title: "kernel descriptor",
    about: "The 64 bytes that tell the command processor how to start a kernel.",
    role: Role::Kernel,
    notation: Notation::Directives,
    defaults: |document| *document = Block::new(document.target).document(),
    rules: &[Rule::note(print::INEXPRESSIBLE, |document| {
        let note = Block::of(document).inexpressible(document)?;
        Some(Hit::new(note.message))
    })],
    follow: program::follow::kernel,
    sgprs: Some(&program::sgprs::OF_KERNEL),
    retarget: program::retarget::field_by_field,
    presets: presets::PRESETS,
    ..Kind::plain("descriptor", cap::AMDGCN, Size::Bytes(SIZE), Layout::Fixed(&WORDS))
};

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

/// `None` for any other kind.
pub fn text(document: &Document) -> Option<String> {
    (document.kind == &KIND).then(|| Block::of(document).text(&document.name))
}

impl Block {
    /// The descriptor, with what was typed. It is not judged.
    pub fn document(&self) -> Document {
        let mut document = document(self.target, self.bytes());
        document.typed = self.typed();
        document
    }
}
