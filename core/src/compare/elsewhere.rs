//! One structure on every generation: what its bits do there, and which bits do what it does.

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::kernel::lint;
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
    /// What the same bits do there, or what is wrong with them.
    pub says: String,
    pub warns: bool,
    /// `None` when nothing there does the same.
    pub same_intent: Option<Document>,
}

impl Row {
    pub fn name(&self) -> String {
        target::describe(self.on)
    }

    fn agrees_with(&self, other: &Row) -> bool {
        let words = |row: &Row| row.same_intent.as_ref().map(|it| (it.dwords(), it.operand()));
        let says = |row: &Row| (row.same_bits.operand(), row.says.clone(), row.warns);
        says(self) == says(other) && words(self) == words(other)
    }
}

/// One sentence that names no GPU, so that generations can share it, and whether lint warns.
fn verdict(document: &Document) -> (String, bool) {
    let findings = lint::check(document).into_iter().map(|found| found.diagnostic);
    let warnings: Vec<Diagnostic> =
        findings.filter(|found| found.severity == Severity::Warning).collect();
    let mut says = document.in_words().into_iter().next().unwrap_or_default();
    for warning in &warnings {
        match warning.code {
            "reserved-bits" => says += " Reserved bits are set.",
            "resource-level" => says += " RESOURCE_LEVEL must be 1.",
            _ => {}
        }
    }
    (says, !warnings.is_empty())
}

/// A number that was copied from another GPU is meant to do what it did there.
pub fn as_meant(document: &Document) -> Document {
    let mut meant = document.clone();
    for code in FROM_ANOTHER_GPU {
        lint::apply_fix(&mut meant, code);
    }
    meant
}

/// Oldest first.
pub fn rows(document: &Document) -> Vec<Row> {
    let meant = as_meant(document);
    let mut rows: Vec<Row> = Vec::new();
    for gpu in Gpu::one_per_family() {
        let is_here = gpu.family.tag == document.gpu().family.tag;
        let target = if is_here { document.target } else { Target::new(gpu) };
        let Ok(same_bits) = document.reread_on(target) else { continue };
        let (says, warns) = verdict(&same_bits);
        let row = Row {
            on: gpu.family.tag,
            is_here,
            says,
            warns,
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
