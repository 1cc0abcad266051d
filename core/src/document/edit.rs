//! Edits. One to the bits changes nothing else; one to a quantity keeps related fields in step.

use super::{Body, Document};
use crate::bits::{Field, Unit};
use crate::diagnostic::Diagnostic;
use crate::kinds::config::Pair;
use crate::kinds::descriptor::block::Block;
use crate::kinds::descriptor::sgprs::Sgprs;
use crate::kinds::descriptor::{Descriptor, WORDS};
use crate::register::{Register, compute};
use crate::target::cap;

impl Document {
    pub fn toggle_bit(&mut self, index: usize, bit: u8) {
        if let Some(word) = self.word(index) {
            self.set_word(index, word.value ^ (1 << bit));
        }
    }

    /// The largest quantity that a field can hold.
    pub fn most(&self, field: &Field) -> u32 {
        match (field.unit, self.scale(field)) {
            (Unit::Sgprs, _) if self.descriptor().is_some() => Sgprs::of(self).limit(self.target),
            (_, Some(scale)) => scale.most(field.max()),
            _ => field.max(),
        }
    }

    /// Sets one field from a quantity, and remembers what the bits round away.
    pub(super) fn write_quantity(
        &mut self,
        index: usize,
        field: &Field,
        amount: u32,
    ) -> Result<(), Diagnostic> {
        let most = self.most(field);
        if amount > most {
            let message = format!("{} cannot be {amount} on {}", field.label, self.gpu().name);
            return Err(
                Diagnostic::error("out-of-range", message).help(format!("use at most {most}"))
            );
        }
        let mut bits = self.scale(field).map_or(amount, |scale| scale.encode(amount));
        match field.unit {
            Unit::Vgprs => self.typed.vgprs = Some(amount),
            Unit::Sgprs => {
                if self.descriptor().is_some() {
                    bits = Sgprs { count: amount, ..Sgprs::of(self) }.bits(self.target);
                }
                self.typed.sgprs = Some(amount);
            }
            Unit::Lds | Unit::PixelLds => self.typed.lds_bytes = (amount > 0).then_some(amount),
            Unit::Scratch => self.typed.scratch_bytes = (amount > 0).then_some(amount),
            _ => {}
        }
        self.set_bits(index, field, bits);
        Ok(())
    }

    /// Sets a field to the nearest quantity that it can hold.
    pub fn write_nearest(&mut self, register: &Register, name: &str, amount: u32) {
        if let Some((index, field)) = self.index_of(register).zip(register.field(self.gpu(), name))
        {
            // Within the field's range it cannot fail.
            let _ = self.write_quantity(index, field, amount.min(self.most(field)));
        }
    }

    pub fn set_quantity(
        &mut self,
        index: usize,
        field: &Field,
        amount: u32,
    ) -> Result<(), Diagnostic> {
        let before = self.clone();
        self.write_quantity(index, field, amount)?;
        self.follow(&before);
        Ok(())
    }

    pub fn set_quantity_of(
        &mut self,
        register: &Register,
        name: &str,
        amount: u32,
    ) -> Result<(), Diagnostic> {
        match self.index_of(register).zip(register.field(self.gpu(), name)) {
            Some((index, field)) => self.set_quantity(index, field, amount),
            None => Ok(()),
        }
    }

    /// The wave sizes that a stream can be read with, when there is a choice.
    pub fn wave_size_choices(&self) -> Option<[u32; 2]> {
        let both = self.gpu().has(cap::WAVE32) && self.gpu().has(cap::WAVE64);
        (both && self.descriptor().is_none()).then_some([32, 64])
    }

    /// Makes a change that moves no field itself, but changes how some are encoded.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.clone();
        change(self);
        self.follow(&before);
    }

    /// Brings along the fields that are worked out from others, as the assembler would.
    fn follow(&mut self, before: &Document) {
        if self.wave_size() != before.wave_size() {
            for word in before.words() {
                for field in word
                    .register
                    .fields(self.gpu())
                    .filter(|field| matches!(field.unit, Unit::Vgprs | Unit::Scratch))
                {
                    self.write_nearest(word.register, field.name, before.quantity(word, field));
                }
            }
        }
        if self.descriptor().is_none() {
            return;
        }
        let (was_enabled, enabled) = (before.enabled_user_sgprs(), self.enabled_user_sgprs());
        let count = before.get(&compute::RSRC2, "USER_SGPR");
        if enabled != was_enabled && (count == was_enabled || count < enabled) {
            self.write_nearest(&compute::RSRC2, "USER_SGPR", enabled);
        }
        let (old, new) = (Sgprs::of(before), Sgprs::of(self));
        if self.gpu().has(cap::SGPR_POOL)
            && (old.floor, old.extra(before.target)) != (new.floor, new.extra(self.target))
        {
            self.write_nearest(&compute::RSRC1, "SGPRS", old.count);
        }
        // A kernel without AGPRs stays without.
        let was_vgprs = before.quantity_of(&compute::RSRC1, "VGPRS").max(1);
        let without_agprs =
            before.quantity_of(&compute::RSRC3, "ACCUM_OFFSET") == was_vgprs.next_multiple_of(4);
        if let Some(vgprs) =
            self.typed.vgprs.filter(|_| without_agprs && self.typed.vgprs != before.typed.vgprs)
        {
            self.write_nearest(&compute::RSRC3, "ACCUM_OFFSET", vgprs);
        }
    }

    /// Takes over a descriptor assembled from edited text. A field that the text leaves as it was
    /// printed keeps its bits, so those that no directive can express survive.
    pub fn adopt_text(&mut self, mut assembled: Document) {
        if let (Some(old), Body::Descriptor(new)) = (self.descriptor(), &mut assembled.body)
            && self.gpu() == assembled.target.gpu
        {
            let printed = Descriptor::new(Block::of(self, old).bytes());
            let mut merged = Descriptor { bytes: old.bytes, ..new.clone() };
            for (index, (register, _)) in WORDS.iter().enumerate() {
                let changed = printed.word(index) ^ new.word(index);
                for field in register.fields(self.gpu()).filter(|field| field.get(changed) != 0) {
                    merged
                        .set_word(index, field.set(merged.word(index), field.get(new.word(index))));
                }
            }
            *new = merged;
        }
        let known = std::mem::take(&mut self.context);
        let context = &mut assembled.context;
        context.workgroup_size = context.workgroup_size.or(known.workgroup_size);
        context.usage = context.usage.or(known.usage);
        context.arguments = known.arguments;
        *self = assembled;
    }

    /// A stream takes the pairs as they are. A descriptor takes the values of its own registers.
    pub fn adopt_pairs(&mut self, pairs: Vec<Pair>) -> Result<(), Diagnostic> {
        if let Body::Config(config) = &mut self.body {
            config.pairs = pairs;
            return Ok(());
        }
        let mut edited = self.clone();
        for (address, value) in pairs {
            let word =
                self.words().find(|word| word.address == Some(address)).ok_or_else(|| {
                    Diagnostic::error(
                        "bad-pairs",
                        format!("a descriptor has no register at {address:#x}"),
                    )
                })?;
            edited.set_word(word.index, value);
        }
        *self = edited;
        Ok(())
    }

    /// Takes a descriptor's 64 bytes, or a stream's little-endian words.
    pub fn adopt_bytes(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        match &mut self.body {
            Body::Descriptor(descriptor) => descriptor.bytes = Descriptor::from_slice(bytes)?.bytes,
            Body::Config(config) => config.pairs = crate::kinds::config::from_bytes(bytes)?,
        }
        Ok(())
    }

    pub fn bytes(&self) -> Vec<u8> {
        match &self.body {
            Body::Descriptor(descriptor) => descriptor.bytes.to_vec(),
            Body::Config(config) => config.bytes(),
        }
    }
}
