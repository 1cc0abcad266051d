//! Faults that assemble without a word. `docs/rules.md` lists them.

mod bits;
mod launch;
mod memory;
mod registers;
mod stream;

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::register::Register;

pub struct Rule {
    pub code: &'static str,
    pub severity: Severity,
    check: fn(&Document) -> Option<Hit>,
    /// The edit that the finding's help describes.
    pub fix: Option<fn(&mut Document)>,
}

impl Rule {
    const fn warning(code: &'static str, check: fn(&Document) -> Option<Hit>) -> Rule {
        Rule { code, severity: Severity::Warning, check, fix: None }
    }

    const fn note(code: &'static str, check: fn(&Document) -> Option<Hit>) -> Rule {
        Rule { severity: Severity::Note, ..Rule::warning(code, check) }
    }

    const fn fix(self, fix: fn(&mut Document)) -> Rule {
        Rule { fix: Some(fix), ..self }
    }
}

/// A field, by its register and name.
pub type FieldRef = (&'static Register, &'static str);

/// What a rule found.
struct Hit {
    field: Option<FieldRef>,
    message: String,
    help: Option<String>,
}

impl Hit {
    fn new(field: FieldRef, message: impl Into<String>) -> Hit {
        Hit { field: Some(field), message: message.into(), help: None }
    }

    fn help(self, help: impl Into<String>) -> Hit {
        Hit { help: Some(help.into()), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub field: Option<FieldRef>,
    pub fixable: bool,
}

/// The one rule that needs the source text, and so is raised by the assembler.
pub const WAVE_SIZE_UNSTATED: &str = "wave-size-unstated";

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    [registers::RULES, memory::RULES, launch::RULES, stream::RULES, bits::RULES]
        .into_iter()
        .flatten()
}

/// Warnings first, then notes.
pub fn check(document: &Document) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for rule in rules() {
        if let Some(Hit { field, message, help }) = (rule.check)(document) {
            let mut diagnostic = Diagnostic::new(rule.severity, rule.code, message);
            diagnostic.help = help.map(String::into_boxed_str);
            let place =
                findings.partition_point(|known| known.diagnostic.severity <= rule.severity);
            findings.insert(place, Finding { diagnostic, field, fixable: rule.fix.is_some() });
        }
    }
    findings
}

pub fn apply_fix(document: &mut Document, code: &str) {
    if let Some(fix) = rules().find(|rule| rule.code == code).and_then(|rule| rule.fix) {
        fix(document);
    }
}

impl Document {
    fn at(&self, (register, name): FieldRef) -> u32 {
        self.quantity_of(register, name)
    }

    /// Sets a quantity for a fix, with the fields that follow from it.
    fn mend(&mut self, (register, name): FieldRef, amount: u32) {
        self.adjust(|document| document.write_nearest(register, name, amount));
    }
}
