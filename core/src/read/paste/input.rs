//! What each reader of a paste is given, and what it gives.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::Options;
use super::target::{self, Choice};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::Kind;
use crate::read::{Reading, asm};
use crate::target::Target;
use crate::text;

/// The readings, likeliest first.
pub type Found = Result<Vec<Reading>, Diagnostic>;

/// What a reader is given.
pub struct Input<'a> {
    /// Without its decoration. Spans count its bytes.
    pub text: &'a str,
    /// The same lines as they were pasted.
    pub original: &'a str,
    pub target: Target,
    /// Neither the user nor the text named the GPU.
    pub target_is_assumed: bool,
    pub options: &'a Options,
    lower: OnceCell<String>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, choice: &Choice, options: &'a Options) -> Input<'a> {
        let Choice { target, is_assumed, .. } = *choice;
        let lower = OnceCell::new();
        Input { text, original: text, target, target_is_assumed: is_assumed, options, lower }
    }

    pub fn decorated_as(self, original: &'a str) -> Input<'a> {
        let has_same_lines = original.lines().count() == self.text.lines().count();
        if has_same_lines { Input { original, ..self } } else { self }
    }

    /// The same text, once a reader has found its GPU.
    pub fn on(&self, target: Target) -> Input<'a> {
        Input { target, target_is_assumed: false, lower: OnceCell::new(), ..*self }
    }

    /// The text in lower case, with each byte in its place.
    pub fn lower(&self) -> &str {
        self.lower.get_or_init(|| self.text.to_ascii_lowercase())
    }

    /// Whether the user asked for this kind, or for anything.
    pub fn wants(&self, kind: &Kind) -> bool {
        self.options.want.is_none_or(|wanted| wanted == kind)
    }

    /// Points a diagnostic at `part`, a slice of the text.
    pub fn about(&self, part: &str, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.spanning(text::span_in(self.text, part))
    }

    /// Says so, if a reader took another GPU than the one that it was given.
    pub fn admitting_target(&self, mut reading: Reading) -> Reading {
        if let Some(taken) = reading.target.filter(|taken| taken.gpu != self.target.gpu) {
            reading.remarks.push(target::assumption(taken));
            reading.lacks.target = true;
        }
        reading
    }

    pub fn for_assembler(&self) -> asm::Options {
        asm::Options {
            target: self.target,
            target_is_assumed: true,
            fragments: true,
            ..self.options.for_assembler()
        }
    }

    /// The contents with the options applied, and `remarks` about them.
    pub fn reading<C: Into<Content>>(
        &self,
        how: impl Into<String>,
        contents: Vec<C>,
        remarks: Vec<Diagnostic>,
    ) -> Result<Reading, Diagnostic> {
        let Options { cov, wave_size, .. } = *self.options;
        let mut reading = Reading { remarks, ..Reading::of(contents) }.named(how);
        for document in reading.contents.iter_mut().filter_map(Content::document_mut) {
            if let Some(lanes) = wave_size {
                document.gpu().require_wave_size(lanes)?;
            }
            if document.is_kernel() && document.cov >= 4 {
                document.cov = cov.unwrap_or(document.cov);
            }
            document.set_wave_size(document.told_wave_size().or(wave_size));
        }
        reading.target.get_or_insert(self.target);
        Ok(reading)
    }
}

/// A note that names what a reader saw and left out. `None` when there is nothing.
pub fn not_used<'a>(names: impl IntoIterator<Item = &'a str>, why: &str) -> Option<Diagnostic> {
    const MOST_NAMED: usize = 12;
    let mut shown: Vec<String> = Vec::new();
    for name in names.into_iter().map(text::quote) {
        if shown.contains(&name) {
            continue;
        }
        if shown.len() == MOST_NAMED {
            shown.push("more".to_owned());
            break;
        }
        shown.push(name);
    }
    let message = format!("not used, {why}: {}", text::list(&shown, "and"));
    (!shown.is_empty()).then(|| Diagnostic::note("not-used", message))
}

/// UTF-8, or UTF-16 where a byte order mark says so.
pub fn text_of(input: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(input).0
}
