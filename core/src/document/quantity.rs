//! Fields in natural units: 37 VGPRs and 4096 bytes, where the bits say 4 and 8.

use super::{Document, OwnCount, Word};
use crate::bits::{Field, Unit};
use crate::register::{Handle, fields};
use crate::scale::{self, Scale};
use crate::target::cap;

impl Document {
    pub fn scale(&self, field: &Field) -> Option<Scale> {
        if matches!(field.unit, Unit::Plain | Unit::Steps(..)) {
            return None;
        }
        Scale::of(field.unit, self.gpu(), self.wave_size())
    }

    pub(super) fn own_count(&self, field: &Field) -> Option<&'static OwnCount> {
        self.kind.sgprs.filter(|_| field.unit == Unit::Sgprs)
    }

    /// What was typed while it still encodes to the bits, and else the largest value that does.
    pub fn quantity(&self, word: Word, field: &Field) -> u32 {
        let bits = field.get(word.value);
        let Some(scale) = self.scale(field) else { return bits };
        if let Some(own) = self.own_count(field) {
            return (own.read)(self);
        }
        let typed = match field.unit {
            Unit::Sgprs => self.typed.sgprs,
            Unit::Vgprs => {
                self.typed.vgprs.filter(|&count| self.reaches_accum_offset(count, scale.most(bits)))
            }
            Unit::Lds | Unit::PixelLds => self.typed.lds_bytes,
            Unit::Scratch => self.typed.scratch_bytes,
            _ => None,
        };
        typed.filter(|&count| scale.encode(count) == bits).unwrap_or(scale.most(bits))
    }

    /// A typed count gives way when only a larger one with the same bits would assemble.
    fn reaches_accum_offset(&self, count: u32, most: u32) -> bool {
        let Some(offset) = self.amount(fields::ACCUM_OFFSET) else { return true };
        offset <= count.max(1).saturating_add(3) || offset > most
    }

    /// A field's quantity, where the document has it.
    pub fn amount(&self, handle: Handle) -> Option<u32> {
        let (word, field) = self.find(handle)?;
        Some(self.quantity(word, field))
    }

    /// The way from the user's own number to the bits, line by line.
    pub fn arithmetic(&self, word: Word, field: &Field) -> Vec<String> {
        let (bits, amount) = (field.get(word.value), self.quantity(word, field));
        let reading = scale::reading(field, bits, self.gpu(), self.wave_size());
        let mut lines = Vec::new();
        match (self.scale(field), field.unit) {
            (Some(_), Unit::Sgprs) if self.gpu().has(cap::SGPR_INIT_BUG) => {
                lines.push(
                    "a hardware bug makes LLVM always ask for 96: 96 / 8 - 1 = 11".to_owned(),
                );
            }
            (Some(scale), Unit::Scratch) => {
                let (lanes, block) = (self.wave_size(), self.gpu().family.scratch_granule);
                lines.push(format!(
                    "ceil({amount} × {lanes} lanes / {block}) = {}",
                    scale.encode(amount)
                ));
            }
            (Some(scale), _) => match self.own_count(field) {
                Some(own) => lines.extend((own.arithmetic)(self, scale)),
                None => lines.push(scale.formula(&amount.to_string(), amount)),
            },
            (None, _) => {}
        }
        lines.extend(reading.map(|reading| format!("{bits} means {reading}")));
        if field.width() < 32 {
            lines.push(format!("{bits} << {} = {:#010x}", field.lsb, word.value & field.mask()));
        }
        lines
    }
}
