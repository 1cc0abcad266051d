//! A descriptor as `.amdhsa` text, and the bits that such text cannot bring back.

use std::fmt::Write;

use super::block::Block;
use super::directive::PREFIX;
use super::{Descriptor, SIZE, WORDS, word_at};
use crate::document::Document;
use crate::text;

/// The linker writes these bytes, so text never has to.
const ENTRY_OFFSET: std::ops::Range<usize> = 16..24;

impl Document {
    /// `None` for a stream.
    pub fn amdhsa(&self) -> Option<String> {
        let descriptor = self.descriptor()?;
        let block = Block::of(self, descriptor);
        let mut out = String::with_capacity(2048);
        out.extend([".amdhsa_kernel ", &symbol(&descriptor.name), "\n"]);
        for (spec, value) in block.specs.iter().zip(&block.values) {
            if let Some(value) = value {
                out.extend(["  ", PREFIX, spec.directive.name, " "]);
                // Writing to a string cannot fail.
                let _ = writeln!(out, "{value}");
            }
        }
        Some(out + ".end_amdhsa_kernel\n")
    }
}

/// A kernel's name as the assembler takes it.
fn symbol(name: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
    if name.chars().all(plain) && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        name.to_owned()
    } else {
        format!("\"{}\"", text::printable(name).replace(['"', '\\'], "_"))
    }
}

/// Why the printed text would not assemble to the descriptor, if it would not.
pub fn inexpressible(document: &Document, descriptor: &Descriptor) -> Option<String> {
    let block = Block::of(document, descriptor);
    let each = block
        .values
        .iter()
        .enumerate()
        .find_map(|(index, value)| block.check_value(index, (*value)?.into()).err());
    if let Some(refusal) = each.or_else(|| block.check(&|_| false).err().map(|(error, _)| error)) {
        return Some(format!("llvm-mc refuses this text: {}", refusal.message));
    }
    let mut again = block.bytes();
    again[ENTRY_OFFSET].copy_from_slice(&descriptor.bytes[ENTRY_OFFSET]);
    if again == descriptor.bytes {
        return None;
    }
    let again = Descriptor::new(again);
    let mut lost = Vec::new();
    for (index, (register, _)) in WORDS.iter().enumerate() {
        let changed = again.word(index) ^ descriptor.word(index);
        if changed != 0 {
            for field in
                register.layout(document.gpu()).iter().filter(|field| field.get(changed) != 0)
            {
                lost.push(format!("{}.{} ({})", register.name, field.name, field.position()));
            }
        }
    }
    if (0..SIZE).any(|byte| descriptor.bytes[byte] != 0 && word_at(byte).is_none()) {
        lost.push("the reserved bytes".to_owned());
    }
    Some(format!("no directive gives the value of {}", text::list(&lost, "or")))
}
