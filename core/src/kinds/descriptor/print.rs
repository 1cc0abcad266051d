//! A descriptor as `.amdhsa` text, and the bits that such text cannot bring back.

use std::borrow::Cow;

use super::block::Block;
use super::table::Role;
use super::{ENTRY_OFFSET, KIND, WORDS, words_of};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::text;

pub const INEXPRESSIBLE: &str = "inexpressible-bits";

/// `None` for any other kind.
pub fn text(document: &Document) -> Option<String> {
    if document.kind != &KIND {
        return None;
    }
    let mut out = Vec::with_capacity(2048);
    Block::of(document).print(&document.name, &mut out);
    String::from_utf8(out).ok()
}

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
    /// Appends UTF-8.
    pub fn print(&self, name: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(b".amdhsa_kernel ");
        out.extend_from_slice(symbol(name).as_bytes());
        out.push(b'\n');
        self.print_directives(out);
        out.extend_from_slice(b".end_amdhsa_kernel\n");
    }

    /// Copies the table's lines and changes those that differ, which is quicker than writing each.
    fn print_directives(&self, out: &mut Vec<u8>) {
        let zeros = self.table.zeros.as_bytes();
        out.extend_from_slice(zeros);
        for (index, (slot, &value)) in self.table.slots.iter().zip(&self.values).enumerate() {
            let is_written = self.is_written(index);
            if value == 0 && is_written {
                continue;
            }
            // Earlier changes move a line, but not its distance from the end.
            let end = out.len() - (zeros.len() - slot.line.end);
            if !is_written {
                out.drain(end - slot.line.len()..end);
            } else if value < 10 {
                out[end - "0\n".len()] = b'0' + value as u8;
            } else {
                out.truncate(end - "0\n".len());
                out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
                out.extend_from_slice(&zeros[slot.line.end - "\n".len()..]);
            }
        }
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
