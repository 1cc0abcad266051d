//! Edits in natural units, which keep related fields in step.

use super::{Document, Pair};
use crate::bits::{Field, Unit};
use crate::diagnostic::Diagnostic;
use crate::register::Handle;

impl Document {
    /// The largest quantity that a field can hold.
    pub fn most(&self, field: &Field) -> u32 {
        match (self.scale(field), self.own_count(field)) {
            (Some(_), Some(own)) => (own.most)(self),
            (Some(scale), None) => scale.most(field.max()),
            (None, _) => field.max(),
        }
    }

    /// Sets one field to the nearest quantity that it holds, and remembers what rounding loses.
    pub(crate) fn write_quantity(&mut self, index: usize, field: &Field, amount: u32) {
        let amount = amount.min(self.most(field));
        let bits = match self.own_count(field) {
            Some(own) => (own.bits)(self, amount),
            None => self.scale(field).map_or(amount, |scale| scale.encode(amount)),
        };
        match field.unit {
            Unit::Vgprs => self.typed.vgprs = Some(amount),
            Unit::Sgprs => self.typed.sgprs = Some(amount),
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
        (self.kind.follow)(self, &before);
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
