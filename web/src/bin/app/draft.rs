//! Text being typed. It is never rewritten, and while it does not parse the last good bits stay.

use wavebits::document::Document;
use wavebits::kinds::config;
use wavebits::meaning::lint;
use wavebits::read::asm;
use wavebits::{Diagnostic, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Amdhsa,
    Bytes,
    Pairs,
    Longs,
}

#[derive(PartialEq)]
pub struct Draft {
    pub source: Source,
    pub text: String,
    /// What only the text can show; the Problems pane has what the bits do.
    pub diagnostics: Vec<Diagnostic>,
    /// The names of the text's kernels, and the one on show.
    pub kernels: Vec<String>,
    pub chosen: usize,
}

impl Draft {
    /// Reads the text into `document`, which stays as it was if that fails.
    pub fn read(source: Source, text: String, chosen: usize, document: &mut Document) -> Draft {
        let mut draft =
            Draft { source, text, diagnostics: Vec::new(), kernels: Vec::new(), chosen };
        let result = match source {
            Source::Amdhsa => return draft.assembled(document),
            Source::Bytes => {
                text::hex_bytes(&draft.text).and_then(|bytes| document.adopt_bytes(&bytes))
            }
            Source::Pairs | Source::Longs => {
                config::text::parse(&draft.text).and_then(|pairs| document.adopt_pairs(pairs))
            }
        };
        draft.diagnostics.extend(result.err());
        draft
    }

    fn assembled(mut self, document: &mut Document) -> Draft {
        let cov = document.descriptor().map(|descriptor| descriptor.cov);
        let options = asm::Options {
            target: document.target,
            target_is_assumed: true,
            cov,
            ..asm::Options::default()
        };
        let mut outcome = asm::assemble(&self.text, &options);
        self.kernels = outcome.documents.iter().map(Document::identifier).collect();
        if !outcome.documents.is_empty() {
            self.chosen = self.chosen.min(outcome.documents.len() - 1);
            document.adopt_text(outcome.documents.swap_remove(self.chosen));
        }
        let of_this_text = |found: &Diagnostic| {
            found.program.is_none_or(|index| index as usize == self.chosen)
                && lint::rules().all(|rule| rule.code != found.code)
        };
        outcome.diagnostics.retain(of_this_text);
        Draft { diagnostics: outcome.diagnostics, ..self }
    }
}
