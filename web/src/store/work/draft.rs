//! Text that the user typed, and what it reads as.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::document::Document;
use wavebits::{Diagnostic, export};

use super::Form;
use crate::store::as_text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Typed {
    pub form: Form,
    pub text: Rc<str>,
    /// The document from before the typing. The text is always read whole against it, so what it
    /// said halfway leaves no trace.
    #[serde(with = "as_text::required")]
    pub base: Rc<Document>,
    /// Which of the text's kernels is on show.
    pub chosen: usize,
}

/// Only what was typed is saved. The rest is read again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Typed", into = "Typed")]
pub struct Draft {
    pub typed: Typed,
    /// `None` while the text has an error.
    pub result: Option<Rc<Document>>,
    pub diagnostics: Vec<Diagnostic>,
    /// The names of the text's kernels.
    pub kernels: Vec<String>,
}

impl From<Typed> for Draft {
    fn from(mut typed: Typed) -> Draft {
        let reading = typed.form.read(&typed.text, &typed.base);
        let kernels: Vec<String> = reading.documents().map(export::identifier).collect();
        if let Some(last) = kernels.len().checked_sub(1) {
            typed.chosen = typed.chosen.min(last);
        }
        let result = reading.documents().nth(typed.chosen).cloned().map(Rc::new);
        let mut diagnostics = reading.about_the_input();
        diagnostics.retain(|found| {
            found.is_error() || found.program.is_none_or(|index| index as usize == typed.chosen)
        });
        Draft { typed, result, diagnostics, kernels }
    }
}

impl From<Draft> for Typed {
    fn from(draft: Draft) -> Typed {
        draft.typed
    }
}

impl Draft {
    pub fn error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|found| found.is_error())
    }

    /// What its pane says of it.
    pub fn remarks(&self, document: &Document) -> impl Iterator<Item = Diagnostic> {
        let message = "The bits have changed, and this text could not follow them. The next key in it brings its own bits back.";
        let behind = self.is_behind(document).then(|| Diagnostic::warning("text-behind", message));
        behind.into_iter().chain(self.diagnostics.clone())
    }

    /// Whether it reads as other bits than the document's.
    pub fn is_behind(&self, document: &Document) -> bool {
        let differs = |result: &Rc<Document>| {
            result.target != document.target || result.bytes() != document.bytes()
        };
        self.result.as_ref().is_some_and(differs)
    }

    /// Whether printing the document would give the same text, so that it need not be kept.
    pub(super) fn is_as_printed(&self, document: &Document) -> bool {
        self.error().is_none() && self.typed.text.trim_end() == self.typed.form.print(document)
    }

    /// The same text, read against another document.
    pub(super) fn rebased(&self, base: &Rc<Document>) -> Draft {
        Draft::from(Typed { base: base.clone(), ..self.typed.clone() })
    }
}
