//! The row that describes a fault. Each lint code has one, whatever it is about.

use crate::diagnostic::{Diagnostic, Severity};
use crate::register::Register;

pub struct Rule<Subject> {
    pub code: &'static str,
    pub severity: Severity,
    pub check: fn(&Subject) -> Option<Hit>,
    /// The edit that the finding's help describes.
    pub fix: Option<fn(&mut Subject)>,
}

impl<Subject> Rule<Subject> {
    pub const fn warning(code: &'static str, check: fn(&Subject) -> Option<Hit>) -> Self {
        Rule { code, severity: Severity::Warning, check, fix: None }
    }

    pub const fn note(code: &'static str, check: fn(&Subject) -> Option<Hit>) -> Self {
        Rule { severity: Severity::Note, ..Rule::warning(code, check) }
    }

    pub const fn fix(self, fix: fn(&mut Subject)) -> Self {
        Rule { fix: Some(fix), ..self }
    }
}

/// What the rules find in a subject: warnings first, then notes.
pub fn apply<'a, Subject: 'a>(
    rules: impl IntoIterator<Item = &'a Rule<Subject>>,
    subject: &Subject,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for rule in rules {
        let Some(Hit { field, message, help }) = (rule.check)(subject) else { continue };
        let mut diagnostic = Diagnostic::new(rule.severity, rule.code, message);
        diagnostic.help = help.map(String::into_boxed_str);
        findings.push(Finding { diagnostic, field, fixable: rule.fix.is_some() });
    }
    findings.sort_by_key(|finding| finding.diagnostic.severity);
    findings
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub field: Option<FieldRef>,
    pub fixable: bool,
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

    pub fn help(self, help: impl Into<String>) -> Hit {
        Hit { help: Some(help.into()), ..self }
    }
}
