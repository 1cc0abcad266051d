//! The readers of text, one row each, and how their findings are put together.

use std::cell::OnceCell;

use super::target::Choice;
use super::{Options, Reading};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind};
use crate::limits::text::{self as limits, DUMP_BYTES};
use crate::read::outcome::Outcome;
use crate::target::Target;
use crate::text;

/// The least ambiguous first. To add a form, add a file and a row.
#[rustfmt::skip]
static READERS: &[Reader] = &[
    Reader { claim: Claim::Whole, read: super::disassembly::read },
    Reader { claim: Claim::Whole, read: super::assembly::read_blocks },
    Reader { claim: Claim::Whole, read: super::assembly::read_data },
    #[cfg(feature = "files")]
    Reader { claim: Claim::Whole, read: super::pal::read },
    Reader { claim: Claim::Whole, read: super::r600::read_source },
    Reader { claim: Claim::Whole, read: super::kernel_code::read_lines },
    Reader { claim: Claim::Whole, read: super::pm4_dump::read },
    Reader { claim: Claim::Part, read: super::dispatch_log::read },
    Reader { claim: Claim::Part, read: super::numbers::read_evident },
    Reader { claim: Claim::Part, read: super::register_map::read },
    Reader { claim: Claim::Part, read: super::named::read },
    Reader { claim: Claim::Part, read: super::wave::read },
    Reader { claim: Claim::Part, read: super::resource::read },
    Reader { claim: Claim::Part, read: super::labelled::read },
    Reader { claim: Claim::Part, read: super::snippet::read },
];

struct Reader {
    claim: Claim,
    /// Gives no reading without evidence of its form, and an error only for a damaged one.
    read: fn(&Input) -> Found,
}

/// The readings, likeliest first.
pub type Found = Result<Vec<Reading>, Diagnostic>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    /// Its form accounts for the whole text, so no later reader is asked.
    Whole,
    /// The text may hold more. What later readers find is offered as other readings.
    Part,
}

/// What a reader is given.
pub struct Input<'a> {
    /// Without its decoration. Spans count its bytes.
    pub text: &'a str,
    pub target: Target,
    /// Neither the user nor the text named the GPU.
    pub target_is_assumed: bool,
    pub options: &'a Options,
    lower: OnceCell<String>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, choice: &Choice, options: &'a Options) -> Input<'a> {
        let Choice { target, is_assumed, .. } = *choice;
        Input { text, target, target_is_assumed: is_assumed, options, lower: OnceCell::new() }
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

    /// Documents with the options applied, `notes` about them, and what lint says.
    pub fn reading(
        &self,
        how: impl Into<String>,
        mut documents: Vec<Document>,
        notes: Vec<Diagnostic>,
    ) -> Result<Reading, Diagnostic> {
        let Options { cov, wave_size, skip_lint, .. } = *self.options;
        for document in &mut documents {
            if let Some(lanes) = wave_size {
                document.gpu().require_wave_size(lanes)?;
            }
            if document.is_kernel() && document.cov >= 4 {
                document.cov = cov.unwrap_or(document.cov);
            }
            document.set_wave_size(document.told_wave_size().or(wave_size));
        }
        let target = documents.first().map_or(self.target, |document| document.target);
        let mut outcome = if skip_lint {
            Outcome { documents, ..Outcome::default() }
        } else {
            Outcome::linted(documents)
        };
        outcome.target = Some(target);
        outcome.diagnostics.splice(0..0, notes);
        Ok(Reading::new(how, outcome))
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

pub fn read(input: &Input) -> Found {
    let mut readings: Vec<Reading> = Vec::new();
    let mut errors = Vec::new();
    for reader in READERS {
        if reader.claim == Claim::Part && input.text.len() > DUMP_BYTES {
            return Err(limits::exceeded("bytes of pasted text", DUMP_BYTES));
        }
        let found = match (reader.read)(input) {
            Ok(found) if found.is_empty() => continue,
            found if reader.claim == Claim::Whole && readings.is_empty() => return found,
            Ok(found) => found,
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        for reading in found {
            let is_new = |known: &Reading| known.outcome.documents != reading.outcome.documents;
            if reading.is_refusal() {
                errors.extend(reading.outcome.diagnostics.into_iter().find(Diagnostic::is_error));
            } else if readings.iter().all(is_new) {
                readings.push(reading);
            }
        }
    }
    let Some(first) = readings.first_mut() else {
        return match errors.into_iter().next() {
            Some(error) => Err(error),
            None => super::numbers::read_anything(input),
        };
    };
    for error in errors {
        let note = Diagnostic::note("not-used", format!("a part was not used: {}", error.message));
        first.outcome.diagnostics.push(Diagnostic { span: error.span, ..note });
    }
    Ok(readings)
}
