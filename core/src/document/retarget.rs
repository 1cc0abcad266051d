//! Moving a document to another GPU: quantities stay, and the bits are worked out again.

use super::{Body, Document, Word};
use crate::bits::Field;
use crate::diagnostic::Diagnostic;
use crate::kinds::config::{Config, Stage};
use crate::kinds::descriptor::sgprs::Sgprs;
use crate::register::{self, compute, kernel};
use crate::target::{Gpu, Target, cap};

impl Document {
    /// The same intent on `target`, and a sentence for each thing that could not carry over.
    pub fn retargeted(&self, target: Target) -> Result<(Document, Vec<String>), Diagnostic> {
        let (old, new) = (self.gpu(), target.gpu);
        if old == new {
            let mut moved = self.clone();
            moved.adjust(|document| document.target = target);
            return Ok((moved, Vec::new()));
        }
        let changes_back_end = old.has(cap::TERASCALE) != new.has(cap::TERASCALE);
        if self.descriptor().is_some() {
            target.require_descriptors()?;
        }
        if changes_back_end || new.has(cap::TERASCALE) {
            return self.rewritten_for(target, changes_back_end);
        }
        let mut moved = self.emptied_for(target);
        let mut notes = Vec::new();
        // The wave size decides how counts are encoded, and it is in a later word than they are.
        let (first, rest): (Vec<Word>, Vec<Word>) =
            self.words().partition(|word| word.register == &kernel::CODE_PROPERTIES);
        for word in first.into_iter().chain(rest) {
            self.carry(word, &mut moved, &mut notes);
        }
        if moved.descriptor().is_some() {
            self.recount(&mut moved);
        }
        if moved.wave_size() != self.wave_size() {
            notes.push(format!(
                "Waves now have {} lanes, the default on {}.",
                moved.wave_size(),
                new.name
            ));
        }
        Ok((moved, notes))
    }

    fn rewritten_for(
        &self,
        target: Target,
        changes_back_end: bool,
    ) -> Result<(Document, Vec<String>), Diagnostic> {
        let same_registers = self.words().all(|word| {
            word.address.and_then(|address| register::at_address(target.gpu, address))
                == Some(word.register)
        });
        if same_registers && !changes_back_end {
            return Ok((Document { target, ..self.clone() }, Vec::new()));
        }
        let stage = self.stage().unwrap_or(Stage::Compute);
        let moved =
            self.restaged(target, stage).or_else(|_| self.restaged(target, Stage::Vertex))?;
        let note = format!(
            "{} has other registers, so only the stage and the register count carried over.",
            target.gpu.name
        );
        Ok((moved, vec![note]))
    }

    fn emptied_for(&self, target: Target) -> Document {
        let mut moved = Document { target, ..self.clone() };
        if let Body::Config(Config { pairs, wave_size }) = &mut moved.body {
            *wave_size = wave_size.filter(|&lanes| target.gpu.has_wave_size(lanes));
            for (pair, word) in pairs.iter_mut().zip(self.words()) {
                if !word.register.is_at(target.gpu, pair.0) {
                    pair.0 = word.register.address(target.gpu).unwrap_or(pair.0);
                }
            }
        }
        for word in self.words() {
            moved.set_word(word.index, 0);
        }
        moved
    }

    /// A descriptor takes only what the assembler there would; a stream takes any field.
    fn heir(&self, word: Word, field: &Field, gpu: &Gpu) -> Option<&'static Field> {
        let retired = |heir: &Field| heir.directive.is_some() && heir.directive_for(gpu).is_none();
        word.register.field(gpu, field.name).filter(|heir| !retired(heir))
    }

    fn carry(&self, word: Word, moved: &mut Document, notes: &mut Vec<String>) {
        let (old, new) = (self.gpu(), moved.gpu());
        let has_defaults = self.descriptor().is_some() || word.register == &compute::RSRC1;
        for field in
            word.register.fields(new).filter(|field| word.register.field(old, field.name).is_none())
        {
            let default =
                field.directive.filter(|_| has_defaults).map_or(0, |directive| directive.default);
            moved.set_bits(word.index, field, default);
        }
        for field in word.register.layout(old) {
            let (bits, mut amount) = (field.get(word.value), self.quantity(word, &field));
            let Some(heir) = self.heir(word, &field, new) else {
                if field.is_reserved() && bits != 0 {
                    notes.push(format!(
                        "Reserved {} of {} became 0.",
                        field.position(),
                        word.register.name
                    ));
                } else if bits != 0 {
                    notes.push(format!(
                        "{} has no {} ({}), which was {amount}.",
                        new.name, field.name, field.label
                    ));
                }
                continue;
            };
            if field.name == "SGPRS" && !(old.has(cap::SGPR_POOL) && new.has(cap::SGPR_POOL)) {
                let stated = if self.descriptor().is_some() {
                    Sgprs::of(self).count
                } else {
                    self.total_sgprs()
                };
                if !new.has(cap::SGPR_POOL) {
                    moved.typed.sgprs = Some(stated);
                    moved.set_bits(
                        word.index,
                        heir,
                        if old.has(cap::SGPR_POOL) { 0 } else { bits },
                    );
                    continue;
                }
                amount = stated;
            }
            let lacks_wave64 = field.name == "ENABLE_WAVEFRONT_SIZE32" && !new.has(cap::WAVE64);
            let most = moved.most(heir);
            if amount > most {
                notes.push(format!(
                    "{} went from {amount} to {most}, the most on {}.",
                    field.label, new.name
                ));
            }
            // Within the field's range it cannot fail.
            let _ = moved.write_quantity(
                word.index,
                heir,
                if lacks_wave64 { 1 } else { amount.min(most) },
            );
        }
    }

    /// Works out the fields of a descriptor that depend on others.
    fn recount(&self, moved: &mut Document) {
        let enabled = moved.enabled_user_sgprs();
        if self.get(&compute::RSRC2, "USER_SGPR") == self.enabled_user_sgprs() {
            moved.write_nearest(&compute::RSRC2, "USER_SGPR", enabled);
        }
        if let Some(sgprs) = moved.typed.sgprs.filter(|_| moved.gpu().has(cap::SGPR_POOL)) {
            moved.write_nearest(&compute::RSRC1, "SGPRS", sgprs);
        }
        if !self.gpu().has(cap::UNIFIED_VGPRS) {
            moved.write_nearest(
                &compute::RSRC3,
                "ACCUM_OFFSET",
                self.quantity_of(&compute::RSRC1, "VGPRS"),
            );
        }
    }
}
