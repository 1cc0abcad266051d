//! Faults that assemble without a word. `docs/checks.md` lists them.

mod bits;
mod dispatches;
mod launch;
pub mod loader;
mod memory;
pub mod registers;
mod stream;

pub use crate::document::rule::Finding;
pub use crate::document::{FieldRef, Rule};
pub use launch::PRELOAD_SKIP_BYTES;

use super::Kernel;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Role, rule};
use crate::kinds;

/// The rules for every kernel and stream.
static PROGRAM_RULES: [&[Rule]; 4] =
    [registers::RULES, memory::RULES, launch::RULES, stream::RULES];

/// The rules of every kind.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    let own = kinds::ALL.iter().map(|kind| kind.rules);
    PROGRAM_RULES.into_iter().chain([bits::RULES]).chain(own).flatten()
}

fn rules_for(document: &Document) -> impl Iterator<Item = &'static Rule> + use<> {
    let is_program = document.kind.role != Role::Other;
    let shared = PROGRAM_RULES.into_iter().filter(move |_| is_program);
    shared.chain([bits::RULES, document.kind.rules]).flatten()
}

/// Warnings first, then notes.
pub fn check(document: &Document) -> Vec<Finding> {
    let mut found = rule::apply(rules_for(document), document);
    if document.kind == &kinds::pm4::KIND {
        found.extend(dispatches::check(document, &PROGRAM_RULES));
        found.sort_by_key(|finding| finding.diagnostic.severity);
    }
    found
}

pub fn apply_fix(document: &mut Document, code: &str) {
    let rule = rules_for(document).find(|rule| rule.code == code);
    if let Some(fix) = rule.and_then(|rule| rule.fix) {
        fix(document);
    }
}

/// All that is wrong with a kernel and with the file around it, each at its line of source.
pub fn of_kernel(kernel: &Kernel) -> Vec<Diagnostic> {
    with_own(kernel, check(&kernel.bits))
}

/// Only what takes the file to know.
pub fn of_file(kernel: &Kernel) -> Vec<Diagnostic> {
    with_own(kernel, Vec::new())
}

/// For a caller that has the findings on its bits already.
pub fn with_own(kernel: &Kernel, of_bits: Vec<Finding>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for Finding { mut diagnostic, field, .. } in
        rule::apply(loader::RULES, kernel).into_iter().chain(of_bits)
    {
        if let Some(spot) = kernel.spot_of(field) {
            diagnostic.line = Some(spot.line);
            diagnostic.span = Some(spot.span.clone());
        }
        found.push(diagnostic);
    }
    found.sort_by_key(|diagnostic| diagnostic.severity);
    found
}
