//! Fields in natural units: 37 VGPRs and 4096 bytes, where the bits say 4 and 8.

use super::{Document, Word};
use crate::bits::{Field, Unit};
use crate::kinds::descriptor::sgprs::Sgprs;
use crate::register::{Register, compute, kernel};
use crate::scale::{self, Scale};
use crate::target::cap;

impl Document {
    pub fn scale(&self, field: &Field) -> Option<Scale> {
        if matches!(field.unit, Unit::Plain | Unit::Steps(..)) {
            return None;
        }
        Scale::of(field.unit, self.gpu(), self.wave_size())
    }

    /// What was typed while it still encodes to the bits, and else the largest value that does.
    pub fn quantity(&self, word: Word, field: &Field) -> u32 {
        let bits = field.get(word.value);
        let Some(scale) = self.scale(field) else { return bits };
        let typed = match field.unit {
            Unit::Sgprs if self.descriptor().is_some() => return Sgprs::of(self).count,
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
        let offset = self.quantity_of(&compute::RSRC3, "ACCUM_OFFSET");
        offset <= count.max(1).saturating_add(3) || offset > most
    }

    /// 0 when the document lacks the register or the GPU lacks the field.
    pub fn quantity_of(&self, register: &Register, name: &str) -> u32 {
        let found = register
            .field(self.gpu(), name)
            .and_then(|field| Some((self.word(self.index_of(register)?)?, field)));
        found.map_or(0, |(word, field)| self.quantity(word, field))
    }

    /// With VCC and the other special registers.
    pub fn total_sgprs(&self) -> u32 {
        match self.rsrc1() {
            Some(_) if self.descriptor().is_some() => {
                let stated = Sgprs::of(self).total(self.target);
                let bits = self.get(&compute::RSRC1, "SGPRS");
                let agrees =
                    stated.max(1).div_ceil(8) == bits + 1 || !self.gpu().has(cap::SGPR_POOL);
                if agrees { stated } else { (bits + 1) * 8 }
            }
            Some(rsrc1) if self.gpu().has(cap::SGPR_POOL) => self.quantity_of(rsrc1, "SGPRS"),
            _ => self.typed.sgprs.unwrap_or(0),
        }
    }

    /// The user SGPRs that a descriptor's switches and preload ask for.
    pub fn enabled_user_sgprs(&self) -> u32 {
        let properties = self.value(&kernel::CODE_PROPERTIES).unwrap_or(0);
        let switches = kernel::USER_SGPRS.iter().map(|field| field.get(properties) * field.steps());
        switches.sum::<u32>() + self.get(&kernel::KERNARG_PRELOAD, "KERNARG_PRELOAD_SPEC_LENGTH")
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
            (Some(scale), Unit::Sgprs) if self.descriptor().is_some() => {
                let sgprs = Sgprs::of(self);
                let (count, extra) = (sgprs.count.max(sgprs.floor), sgprs.extra(self.target));
                lines.push(format!("{extra} more are kept for VCC, XNACK and flat scratch"));
                lines.push(scale.formula(&format!("({count} + {extra})"), count + extra));
            }
            (Some(scale), Unit::Scratch) => {
                let (lanes, block) = (self.wave_size(), self.gpu().family.scratch_granule);
                lines.push(format!(
                    "ceil({amount} × {lanes} lanes / {block}) = {}",
                    scale.encode(amount)
                ));
            }
            (Some(scale), _) => lines.push(scale.formula(&amount.to_string(), amount)),
            (None, _) => {}
        }
        lines.extend(reading.map(|reading| format!("{bits} means {reading}")));
        if field.width() < 32 {
            lines.push(format!("{bits} << {} = {:#010x}", field.lsb, word.value & field.mask()));
        }
        lines
    }
}
