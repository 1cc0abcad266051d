//! One structure on every generation: what its bits do there, and which bits do what it does.

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::meaning::lint;
use crate::target::{self, Cap, Gpu, Target};

/// The rules whose fix gives the number that was meant.
pub const FROM_ANOTHER_GPU: [&str; 2] = ["word3-from-another-gpu", "wait-from-another-gpu"];

/// A run of generations on which both answers are the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub on: Cap,
    /// The document's own GPU is among them.
    pub is_here: bool,
    pub same_bits: Document,
    /// The first warning that the same bits get there.
    pub warning: Option<Diagnostic>,
    /// `None` when nothing there does the same.
    pub same_intent: Option<Document>,
}

impl Row {
    pub fn name(&self) -> String {
        target::describe(self.on)
    }

    fn agrees_with(&self, other: &Row) -> bool {
        let code = |row: &Row| row.warning.as_ref().map(|warning| warning.code);
        let words = |row: &Row| row.same_intent.as_ref().map(|it| (it.dwords(), it.operand()));
        let says = |row: &Row| (row.same_bits.operand(), gist(&row.same_bits));
        says(self) == says(other) && code(self) == code(other) && words(self) == words(other)
    }
}

/// What a document does, in one sentence.
pub fn gist(document: &Document) -> String {
    document.in_words().into_iter().next().unwrap_or_default()
}

/// Oldest first.
pub fn rows(document: &Document) -> Vec<Row> {
    // A number that was copied from another GPU is meant to do what it did there.
    let mut meant = document.clone();
    for code in FROM_ANOTHER_GPU {
        lint::apply_fix(&mut meant, code);
    }
    let mut rows: Vec<Row> = Vec::new();
    for gpu in Gpu::one_per_family() {
        let is_here = gpu.family.tag == document.gpu().family.tag;
        let target = if is_here { document.target } else { Target::new(gpu) };
        let Ok(same_bits) = document.reread_on(target) else { continue };
        let first = lint::check(&same_bits).into_iter().next().map(|found| found.diagnostic);
        let row = Row {
            on: gpu.family.tag,
            is_here,
            warning: first.filter(|found| found.severity == Severity::Warning),
            same_intent: meant.retargeted(target).ok().map(|(moved, _)| moved),
            same_bits,
        };
        match rows.last_mut().filter(|last| last.agrees_with(&row)) {
            Some(last) if is_here => *last = Row { on: last.on.or(row.on), ..row },
            Some(last) => last.on = last.on.or(row.on),
            None => rows.push(row),
        }
    }
    rows
}
