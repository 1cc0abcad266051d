//! A descriptor as `.amdhsa` text, and the bits that such text cannot bring back.

use std::ops::Range;

use super::block::Block;
use super::{Descriptor, SIZE, WORDS, word_at};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::text;

pub const INEXPRESSIBLE: &str = "inexpressible-bits";

/// The linker writes these bytes, so text never has to.
const ENTRY_OFFSET: Range<usize> = 16..24;

impl Document {
    /// `None` for a stream.
    pub fn amdhsa(&self) -> Option<String> {
        let descriptor = self.descriptor()?;
        let mut out = Vec::with_capacity(2048);
        Block::of(self, descriptor).print(&descriptor.name, &mut out);
        String::from_utf8(out).ok()
    }
}

impl Block {
    /// Appends UTF-8.
    pub fn print(&self, name: &str, out: &mut Vec<u8>) {
        let plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        out.extend_from_slice(b".amdhsa_kernel ");
        if name.bytes().all(plain)
            && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        {
            out.extend_from_slice(name.as_bytes());
        } else {
            let quoted = format!("\"{}\"", text::printable(name).replace(['"', '\\'], "_"));
            out.extend_from_slice(quoted.as_bytes());
        }
        out.push(b'\n');

        let mut run = 0;
        for (index, (slot, &value)) in self.table.slots.iter().zip(&self.values).enumerate() {
            if value < 10 && self.is_written(index) {
                continue;
            }
            self.print_digits(run..index, out);
            run = index + 1;
            if self.is_written(index) {
                out.extend_from_slice(&self.table.zeros.as_bytes()[slot.line.start..slot.digit()]);
                out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
                out.push(b'\n');
            }
        }
        self.print_digits(run..self.table.slots.len(), out);
        out.extend_from_slice(b".end_amdhsa_kernel\n");
    }

    /// Lines whose values are one digit, as most are: one copy, and then a byte for each.
    fn print_digits(&self, run: Range<usize>, out: &mut Vec<u8>) {
        let slots = &self.table.slots[run.clone()];
        let (Some(first), Some(last)) = (slots.first(), slots.last()) else { return };
        let start = out.len();
        out.extend_from_slice(&self.table.zeros.as_bytes()[first.line.start..last.line.end]);
        let lines = &mut out[start..];
        for (slot, &value) in slots.iter().zip(&self.values[run]) {
            lines[slot.digit() - first.line.start] = b'0' + value as u8;
        }
    }

    /// Says why this block would not assemble to the descriptor, if it would not.
    pub fn inexpressible(&self, descriptor: &Descriptor) -> Option<Diagnostic> {
        let too_large =
            self.table.slots.iter().zip(&self.values).position(|(slot, &value)| value > slot.most);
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

    fn lost_bits(&self, descriptor: &Descriptor) -> Option<String> {
        let mut again = self.bytes();
        again[ENTRY_OFFSET].copy_from_slice(&descriptor.bytes[ENTRY_OFFSET]);
        if again == descriptor.bytes {
            return None;
        }
        let (again, mut lost) = (Descriptor::new(again), Vec::new());
        for (index, (register, _)) in WORDS.iter().enumerate() {
            let changed = again.word(index) ^ descriptor.word(index);
            if changed != 0 {
                for field in
                    register.layout(self.target.gpu).iter().filter(|field| field.get(changed) != 0)
                {
                    lost.push(format!("{}.{} ({})", register.name, field.name, field.position()));
                }
            }
        }
        if (0..SIZE).any(|byte| descriptor.bytes[byte] != 0 && word_at(byte).is_none()) {
            lost.push("the reserved bytes".to_owned());
        }
        Some(text::list(&lost, "or"))
    }
}
