//! Faults that assemble without a word. `docs/rules.md` lists them.

mod bits;
mod launch;
pub mod loader;
mod memory;
mod registers;
mod stream;

pub use crate::document::rule::Finding;
pub use crate::document::{FieldRef, Rule};
pub use launch::PRELOAD_SKIP_BYTES;

use crate::document::{Document, Role, rule};
use crate::kinds;

/// The one rule that needs the source text, and so is raised by the assembler.
pub const WAVE_SIZE_UNSTATED: &str = "wave-size-unstated";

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
    rule::apply(rules_for(document), document)
}

pub fn apply_fix(document: &mut Document, code: &str) {
    let rule = rules_for(document).find(|rule| rule.code == code);
    if let Some(fix) = rule.and_then(|rule| rule.fix) {
        fix(document);
    }
}
