//! Edits in natural units, which keep related fields in step.

use super::{Document, Pair, Sgprs};
use crate::bits::{Field, Unit};
use crate::diagnostic::Diagnostic;
use crate::register::{Handle, fields};
use crate::target::cap;

impl Document {
    /// The largest quantity that a field can hold.
    pub fn most(&self, field: &Field) -> u32 {
        match self.scale(field) {
            Some(_) if field.unit == Unit::Sgprs && self.is_kernel() => {
                Sgprs::of(self).limit(self.target)
            }
            Some(scale) => scale.most(field.max()),
            None => field.max(),
        }
    }

    /// Sets one field to the nearest quantity that it holds, and remembers what rounding loses.
    pub(super) fn write_quantity(&mut self, index: usize, field: &Field, amount: u32) {
        let amount = amount.min(self.most(field));
        let mut bits = self.scale(field).map_or(amount, |scale| scale.encode(amount));
        match field.unit {
            Unit::Vgprs => self.typed.vgprs = Some(amount),
            Unit::Sgprs => {
                if self.is_kernel() {
                    bits = Sgprs { count: amount, ..Sgprs::of(self) }.bits(self.target);
                }
                self.typed.sgprs = Some(amount);
            }
            Unit::Lds | Unit::PixelLds => self.typed.lds_bytes = (amount > 0).then_some(amount),
            Unit::Scratch => self.typed.scratch_bytes = (amount > 0).then_some(amount),
            _ => {}
        }
        self.set_bits(index, field, bits);
    }

    /// Sets a field alone to the nearest quantity that it can hold, where the document has it.
    pub fn write_nearest(&mut self, handle: Handle, amount: u32) {
        if let Some((word, field)) = self.find(handle) {
            self.write_quantity(word.index, field, amount);
        }
    }

    /// The same, with the fields that follow from it.
    pub fn mend(&mut self, handle: Handle, amount: u32) {
        self.adjust(|document| document.write_nearest(handle, amount));
    }

    /// Sets a field and those that follow from it, or refuses a quantity that it cannot hold.
    pub fn set_quantity(
        &mut self,
        index: usize,
        field: &Field,
        amount: u32,
    ) -> Result<(), Diagnostic> {
        let most = self.most(field);
        if amount > most {
            let message = format!("{} cannot be {amount} on {}", field.label, self.gpu().name);
            let error = Diagnostic::error("out-of-range", message);
            return Err(error.help(format!("use at most {most}")));
        }
        self.adjust(|document| document.write_quantity(index, field, amount));
        Ok(())
    }

    pub fn set_amount(&mut self, handle: Handle, amount: u32) -> Result<(), Diagnostic> {
        let (word, field) = self.find(handle).ok_or_else(|| {
            let (title, gpu) = (self.kind.title, self.gpu().name);
            let message = format!("this {title} has no {} on {gpu}", handle.name);
            Diagnostic::error("unknown-field", message)
        })?;
        self.set_quantity(word.index, field, amount)
    }

    /// Makes a change, then brings along the fields that the assembler works out from others.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.clone();
        change(self);
        self.follow_wave_size(&before);
        if self.is_kernel() {
            self.follow_user_sgprs(&before);
            self.follow_special_sgprs(&before);
            self.follow_vgprs(&before);
        }
    }

    fn follow_wave_size(&mut self, before: &Document) {
        if self.wave_size() == before.wave_size() {
            return;
        }
        for word in before.words() {
            for field in word.register.fields(self.gpu()) {
                if matches!(field.unit, Unit::Vgprs | Unit::Scratch) {
                    self.write_quantity(word.index, field, before.quantity(word, field));
                }
            }
        }
    }

    fn follow_user_sgprs(&mut self, before: &Document) {
        let Some(count) = before.bits(fields::USER_SGPR) else { return };
        let was_enabled = before.enabled_user_sgprs();
        let enabled = self.enabled_user_sgprs();
        if enabled != was_enabled && (count == was_enabled || count < enabled) {
            self.write_nearest(fields::USER_SGPR, enabled);
        }
    }

    fn follow_special_sgprs(&mut self, before: &Document) {
        let old = Sgprs::of(before);
        let new = Sgprs::of(self);
        let differs = old.floor != new.floor || old.extra(before.target) != new.extra(self.target);
        if differs && self.gpu().has(cap::SGPR_POOL) {
            self.write_nearest(fields::SGPRS, old.count);
        }
    }

    /// A kernel without AGPRs stays without, and AGPRs never start past the allocation.
    fn follow_vgprs(&mut self, before: &Document) {
        let Some(vgprs) = self.typed.vgprs else { return };
        let Some(first_agpr) = before.amount(fields::ACCUM_OFFSET) else { return };
        let Some(had_vgprs) = before.amount(fields::VGPRS) else { return };
        if self.typed.vgprs == before.typed.vgprs {
            return;
        }
        let had_no_agprs = first_agpr == had_vgprs.max(1).next_multiple_of(4);
        if had_no_agprs || first_agpr > vgprs {
            self.write_nearest(fields::ACCUM_OFFSET, vgprs);
        }
    }

    /// Gives the words at these addresses new values.
    pub fn set_registers(&mut self, pairs: &[Pair]) -> Result<(), Diagnostic> {
        let mut edited = self.clone();
        for &(address, value) in pairs {
            let Some(word) = self.words().find(|word| word.address == Some(address)) else {
                let message = format!("this {} has no register at {address:#x}", self.kind.title);
                return Err(Diagnostic::error("bad-pairs", message));
            };
            edited.set_word(word.index, value);
        }
        *self = edited;
        Ok(())
    }
}
