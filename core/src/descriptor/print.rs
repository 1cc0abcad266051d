//! A descriptor as `.amdhsa` text, and the bits that such text cannot bring back.

use super::block::Block;
use super::{Descriptor, SIZE, WORDS, word_at};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::text;

pub const INEXPRESSIBLE: &str = "inexpressible-bits";

/// The linker writes these bytes, so text never has to.
const ENTRY_OFFSET: std::ops::Range<usize> = 16..24;

impl Document {
    /// `None` for a stream.
    pub fn amdhsa(&self) -> Option<String> {
        let descriptor = self.descriptor()?;
        let mut out = String::with_capacity(2048);
        Block::of(self, descriptor).print(&descriptor.name, &mut out);
        Some(out)
    }
}

impl Block {
    pub fn print(&self, name: &str, out: &mut String) {
        let plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        out.push_str(".amdhsa_kernel ");
        if name.bytes().all(plain)
            && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        {
            out.push_str(name);
        } else {
            out.extend(["\"", &text::printable(name).replace(['"', '\\'], "_"), "\""]);
        }
        out.push('\n');
        let (zeros, mut copied) = (&self.table.zeros, 0);
        for (index, (slot, &value)) in self.table.slots.iter().zip(&self.values).enumerate() {
            if !self.is_written(index) {
                out.push_str(&zeros[copied..slot.line.start]);
                copied = slot.line.end;
            } else if value != 0 {
                out.push_str(&zeros[copied..slot.line.end - "0\n".len()]);
                match char::from_digit(value, 10) {
                    Some(digit) => out.push(digit),
                    None => out.push_str(itoa::Buffer::new().format(value)),
                }
                copied = slot.line.end - "\n".len();
            }
        }
        out.push_str(&zeros[copied..]);
        out.push_str(".end_amdhsa_kernel\n");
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
