//! Documents, and what was said while reading them. The step before a report.

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kernel::lint;

use crate::target::Target;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub target: Option<Target>,
    pub documents: Vec<Document>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Outcome {
    /// Documents that came from no source text, with what lint says of them.
    pub fn linted(documents: Vec<Document>) -> Outcome {
        let mut diagnostics = Vec::new();
        for (index, document) in documents.iter().enumerate() {
            let program = (documents.len() > 1).then_some(index as u32);
            let findings = lint::check(document).into_iter();
            diagnostics
                .extend(findings.map(|finding| Diagnostic { program, ..finding.diagnostic }));
        }
        Outcome {
            target: documents.first().map(|document| document.target),
            documents,
            diagnostics,
        }
    }

    pub fn refused(target: Option<Target>, error: Diagnostic) -> Outcome {
        Outcome { target, documents: Vec::new(), diagnostics: vec![error] }
    }

    pub fn of(target: Target, result: Result<Document, Diagnostic>) -> Outcome {
        match result {
            Ok(document) => Outcome::linted(vec![document]),
            Err(error) => Outcome::refused(Some(target), error),
        }
    }
}
