//! The row that describes a fault. A kind lists its own; `meaning::lint` runs them all.

use super::Document;
use crate::diagnostic::Severity;
use crate::register::{Handle, Register};

pub struct Rule {
    pub code: &'static str,
    pub severity: Severity,
    pub check: fn(&Document) -> Option<Hit>,
    /// The edit that the finding's help describes.
    pub fix: Option<fn(&mut Document)>,
}

impl Rule {
    pub const fn warning(code: &'static str, check: fn(&Document) -> Option<Hit>) -> Rule {
        Rule { code, severity: Severity::Warning, check, fix: None }
    }

    pub const fn note(code: &'static str, check: fn(&Document) -> Option<Hit>) -> Rule {
        Rule { severity: Severity::Note, ..Rule::warning(code, check) }
    }

    pub const fn fix(self, fix: fn(&mut Document)) -> Rule {
        Rule { fix: Some(fix), ..self }
    }
}

/// A field to point at, by its register and name.
pub type FieldRef = (&'static Register, &'static str);

/// What a rule found.
pub struct Hit {
    pub field: Option<FieldRef>,
    pub message: String,
    pub help: Option<String>,
}

impl Hit {
    /// About the document as a whole.
    pub fn new(message: impl Into<String>) -> Hit {
        Hit { field: None, message: message.into(), help: None }
    }

    /// About one of its fields.
    pub fn at(document: &Document, handle: Handle, message: impl Into<String>) -> Hit {
        let field = document.find(handle).map(|(word, field)| (word.register, field.name));
        Hit { field, ..Hit::new(message) }
    }

    pub fn help(self, help: impl Into<String>) -> Hit {
        Hit { help: Some(help.into()), ..self }
    }
}
