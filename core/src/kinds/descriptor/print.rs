//! A descriptor as `.amdhsa` text, and the bits that such text cannot bring back.

use std::borrow::Cow;

use super::block::Block;
use super::layout::{ENTRY_OFFSET, WORDS, words_of};
use super::table::Role;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::text;

pub const INEXPRESSIBLE: &str = "inexpressible-bits";

/// A kernel's name as assembly can spell it.
pub fn symbol(name: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && name.bytes().all(is_plain) {
        return name.into();
    }
    format!("\"{}\"", text::printable(name).replace(['"', '\\'], "_")).into()
}

impl Block {
    pub fn text(&self, name: &str) -> String {
        let mut text = String::with_capacity(2048);
        text.extend([".amdhsa_kernel ", &symbol(name), "\n"]);
        let mut digits = itoa::Buffer::new();
        for (index, slot) in self.table.slots.iter().enumerate() {
            if self.is_written(index) {
                text.extend(["  ", &slot.text, " ", digits.format(self.values[index]), "\n"]);
            }
        }
        text + ".end_amdhsa_kernel\n"
    }

    /// For the block [`of`](Block::of) a descriptor: why it would not assemble to that, if it would not.
    pub fn inexpressible(&self, descriptor: &Document) -> Option<Diagnostic> {
        // No other field can hold more than its directive takes.
        let too_large = (self.table.index_of(Role::PreloadLength))
            .filter(|&index| self.values[index] > self.table.slots[index].most);
        let refusal =
            too_large.and_then(|index| self.check_value(index, self.values[index].into()).err());
        let cause = match refusal.or_else(|| self.check(&|_| false).err().map(|(error, _)| error)) {
            Some(refusal) => format!("llvm-mc refuses it, since {}", refusal.message),
            None => format!("no directive gives the value of {}", self.lost_bits(descriptor)?),
        };
        Some(Diagnostic::note(
            INEXPRESSIBLE,
            format!("the text cannot bring back these bytes: {cause}"),
        ))
    }

    fn lost_bits(&self, descriptor: &Document) -> Option<String> {
        let mut again = self.bytes();
        again[ENTRY_OFFSET].copy_from_slice(&descriptor.bytes()[ENTRY_OFFSET]);
        if again == descriptor.bytes() {
            return None;
        }
        let written = words_of(&again);
        let wanted = words_of(descriptor.bytes());
        let mut lost = Vec::new();
        for (index, (register, _)) in WORDS.iter().enumerate() {
            let changed = written[index] ^ wanted[index];
            if changed == 0 {
                continue;
            }
            for field in register.layout(self.target.gpu) {
                if field.get(changed) != 0 {
                    lost.push(format!("{}.{} ({})", register.name, field.name, field.position()));
                }
            }
        }
        if !descriptor.stray_bytes().is_empty() {
            lost.push("the reserved bytes".to_owned());
        }
        Some(text::list(&lost, "or"))
    }
}
