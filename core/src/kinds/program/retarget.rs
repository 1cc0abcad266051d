//! Moving a program to another GPU: quantities stay, and the bits are worked out again.

use super::Sgprs;
use crate::bits::Field;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Moved, Word};
use crate::register::{compute, fields};
use crate::target::{Target, cap};
use crate::text;

/// Carries each field to the one of its name.
pub fn field_by_field(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    Ok(carry_into(document, document.reread_on(target)?))
}

/// Carries each field into `moved`, which has the same words in the same order, on the new GPU.
pub fn carry_into(old: &Document, moved: Document) -> Moved {
    let mut carrier = Carrier { old, moved, notes: Vec::new() };
    // The wave size decides how counts are encoded, and it is in a later word than they are.
    let mut words: Vec<Word> = old.words().collect();
    words.sort_by_key(|word| !fields::WAVE32.registers().contains(&word.register));
    for word in words {
        carrier.carry_word(word);
    }
    if old.is_kernel() {
        carrier.recount();
    }
    let Carrier { moved, mut notes, .. } = carrier;
    notes.extend(lost_agprs(old, &moved));
    if moved.rsrc1().is_some() && moved.wave_size() != old.wave_size() {
        let (lanes, gpu) = (moved.wave_size(), moved.gpu().name);
        notes.push(format!("Waves now have {lanes} lanes, the default on {gpu}."));
    }
    (moved, notes)
}

/// The AGPRs that a program has room for, or uses where that is known.
pub fn agprs(program: &Document) -> u32 {
    let room = program.amount(fields::VGPRS).zip(program.amount(fields::ACCUM_OFFSET));
    let room = room.map_or(0, |(total, first_agpr)| total.saturating_sub(first_agpr));
    // Beyond what a compiler says is in use, the room may be padding.
    match program.context.usage {
        Some(usage) if usage.agprs > 0 => usage.agprs,
        Some(usage) if Some(usage.vgprs) <= program.amount(fields::ACCUM_OFFSET) => 0,
        _ => room,
    }
}

fn lost_agprs(old: &Document, moved: &Document) -> Option<String> {
    let (gpu, agprs) = (moved.gpu(), agprs(old));
    if agprs == 0 || !old.gpu().has(cap::AGPRS) {
        return None;
    }
    let lost = text::count(agprs, "AGPR");
    if !gpu.has(cap::AGPRS) {
        return Some(format!("{} has no AGPRs, so the kernel lost {lost}.", gpu.name));
    }
    let was_unified = old.gpu().has(cap::UNIFIED_VGPRS);
    match (was_unified, gpu.has(cap::UNIFIED_VGPRS)) {
        (false, true) => Some(format!(
            "On {} AGPRs come out of the VGPR count, which leaves no room for the kernel's {lost}.",
            gpu.name
        )),
        (true, false) => Some(format!(
            "On {} AGPRs have a file of their own, so the VGPR count need not cover the {lost}.",
            gpu.name
        )),
        _ => None,
    }
}

struct Carrier<'a> {
    old: &'a Document,
    moved: Document,
    notes: Vec<String>,
}

impl Carrier<'_> {
    fn carry_word(&mut self, word: Word) {
        let old_gpu = self.old.gpu();
        let has_defaults = self.old.is_kernel() || word.register == &compute::RSRC1;
        let mut defaults = 0;
        for field in word.register.fields(self.moved.gpu()) {
            let is_new = word.register.field(old_gpu, field.name).is_none();
            if let Some(directive) = field.directive.filter(|_| is_new && has_defaults) {
                defaults = field.set(defaults, directive.default);
            }
        }
        self.moved.set_word(word.index, defaults);
        for field in word.register.layout(old_gpu) {
            match self.heir(word, &field) {
                Some(heir) => self.carry_field(word, &field, heir),
                None => self.note_loss(word, &field),
            }
        }
    }

    /// A field that the assembler has no directive for there is left behind.
    fn heir(&self, word: Word, field: &Field) -> Option<&'static Field> {
        let gpu = self.moved.gpu();
        let heir = word.register.field(gpu, field.name)?;
        let is_retired = heir.directive.is_some() && heir.directive_for(gpu).is_none();
        (!is_retired).then_some(heir)
    }

    fn note_loss(&mut self, word: Word, field: &Field) {
        let bits = field.get(word.value);
        let is_default = field.directive.is_some_and(|directive| directive.default == bits);
        // The AGPRs have a sentence of their own.
        if bits == 0 || is_default || fields::ACCUM_OFFSET.is(word.register, field) {
            return;
        }
        self.notes.push(if field.is_reserved() {
            format!("Reserved {} of {} became 0.", field.position(), word.register.name)
        } else {
            let (gpu, amount) = (self.moved.gpu().name, self.old.quantity(word, field));
            format!("{gpu} has no {} ({}), which was {amount}.", field.name, field.label)
        });
    }

    fn carry_field(&mut self, word: Word, field: &Field, heir: &Field) {
        let gpu = self.moved.gpu();
        let mut amount = self.old.quantity(word, field);
        if fields::SGPRS.is(word.register, field) {
            let had_pool = self.old.gpu().has(cap::SGPR_POOL);
            if !gpu.has(cap::SGPR_POOL) {
                self.moved.typed.sgprs = Some(self.stated_sgprs());
                let unused_bits = if had_pool { 0 } else { field.get(word.value) };
                self.moved.set_bits(word.index, heir, unused_bits);
                return;
            }
            if !had_pool {
                amount = self.stated_sgprs();
            }
        }
        // The count covered the AGPRs too.
        if fields::VGPRS.is(word.register, field) && !gpu.has(cap::AGPRS) && agprs(self.old) > 0 {
            amount = amount.min(self.old.amount(fields::ACCUM_OFFSET).unwrap_or(amount));
        }
        if fields::WAVE32.is(word.register, field) && !gpu.has(cap::WAVE64) {
            amount = 1;
        }
        let most = self.moved.most(heir);
        if amount > most {
            let (label, gpu) = (field.label, gpu.name);
            self.notes.push(format!("{label} went from {amount} to {most}, the most on {gpu}."));
        }
        self.moved.write_quantity(word.index, heir, amount);
    }

    fn stated_sgprs(&self) -> u32 {
        if self.old.is_kernel() { Sgprs::of(self.old).count } else { self.old.total_sgprs() }
    }

    /// Works out the fields of a kernel that depend on others.
    fn recount(&mut self) {
        let Carrier { old, moved, .. } = self;
        if old.bits(fields::USER_SGPR) == Some(old.enabled_user_sgprs()) {
            moved.write_nearest(fields::USER_SGPR, moved.enabled_user_sgprs());
        }
        if let Some(sgprs) = moved.typed.sgprs
            && moved.gpu().has(cap::SGPR_POOL)
        {
            moved.write_nearest(fields::SGPRS, sgprs);
        }
        if let Some(vgprs) = old.amount(fields::VGPRS)
            && !old.gpu().has(cap::UNIFIED_VGPRS)
        {
            moved.write_nearest(fields::ACCUM_OFFSET, vgprs);
        }
    }
}
