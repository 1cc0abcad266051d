//! Moving a structure whose fields split, merge or change words between GPUs.

use super::{Document, Moved, Word};
use crate::bits::Field;
use crate::diagnostic::Diagnostic;
use crate::register::Handle;
use crate::target::{Gpu, Target};
use crate::text;

/// Builds the structure anew on another GPU, from its values and its other fields.
pub struct ByValue<'a> {
    pub old: &'a Document,
    pub moved: Document,
    notes: Vec<String>,
}

impl<'a> ByValue<'a> {
    /// Starts from zeros.
    pub fn new(old: &'a Document, target: Target) -> Result<ByValue<'a>, Diagnostic> {
        let mut moved = old.reread_on(target)?;
        moved.set_bytes(&vec![0; old.bytes().len()])?;
        Ok(ByValue::onto(old, moved))
    }

    pub fn onto(old: &'a Document, moved: Document) -> ByValue<'a> {
        ByValue { old, moved, notes: Vec::new() }
    }

    /// Says what the new GPU does or lacks.
    pub fn note(&mut self, predicate: String) {
        self.notes.push(format!("{} {predicate}.", self.moved.gpu().name));
    }

    /// Carries those of the named values that the old document has.
    pub fn values(&mut self, names: &[&str]) {
        for (value, amount) in self.old.values().filter(|(value, _)| names.contains(&value.name)) {
            if value.write(&mut self.moved, &amount.to_string()).is_err() {
                self.note(format!("cannot hold {} = {amount}", value.name));
            }
        }
    }

    /// Carries each other field that is set to the field of its name, in whichever word.
    pub fn fields(&mut self, except: &[Handle]) {
        let mut lost = Vec::new();
        for word in self.old.words() {
            for field in word.register.layout(self.old.gpu()) {
                let bits = field.get(word.value);
                if bits == 0 || except.iter().any(|handle| handle.is(word.register, &field)) {
                    continue;
                }
                match self.heir(word, &field).filter(|(_, heir)| bits <= heir.max()) {
                    Some((index, heir)) => self.moved.set_bits(index, heir, bits),
                    None if field.is_reserved() => lost.push("reserved bits".to_owned()),
                    None => lost.push(format!("{} = {bits}", field.name)),
                }
            }
        }
        lost.dedup();
        if !lost.is_empty() {
            self.note(format!("has no place for {}", text::list(&lost, "or")));
        }
    }

    fn heir(&self, word: Word, field: &Field) -> Option<(usize, &'static Field)> {
        let gpu = self.moved.gpu();
        let within = |new: Word| Some((new.index, new.register.field(gpu, field.name)?));
        let same_word = self.moved.words().filter(|new| new.register == word.register);
        // One name may be a switch in one word and a flag in another.
        let mut elsewhere = self.moved.words().filter_map(within);
        let in_place = same_word.filter_map(within).next();
        in_place.or_else(|| elsewhere.find(|(_, heir)| heir.label == field.label))
    }

    pub fn finish(self) -> Moved {
        (self.moved, self.notes)
    }
}

impl Document {
    /// Whether `gpu` has each of this document's fields, with the same meaning, and no others.
    pub fn has_same_layout(&self, gpu: &Gpu) -> bool {
        self.words().all(|word| word.register.fields(self.gpu()).eq(word.register.fields(gpu)))
    }
}
