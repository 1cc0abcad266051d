//! Reading whatever was pasted, and saying how it was read. `docs/paste.md` lists the forms.
//!
//! `bytes → text → decoration removed → readers → what was left over`

mod assembly;
mod bytes;
pub mod decoration;
mod disassembly;
mod dispatch_log;
mod kernel_code;
mod labelled;
mod link;
mod named;
mod numbers;
#[cfg(feature = "files")]
mod pal;
mod pm4_dump;
mod r600;
mod readers;
mod refusal;
mod register_map;
mod resource;
mod snippet;
mod target;
mod wave;

use std::borrow::Cow;

pub use assembly::assemble;
pub use r600::{assemble as assemble_r600, code_in_text, machine_code};

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::Kind;
use crate::limits::text::{self as limits, INPUT_BYTES};
use crate::link::Link;
use crate::read::asm;
use crate::read::outcome::Outcome;
use crate::target::Target;
use readers::Input;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The GPU that the user named.
    pub target: Option<Target>,
    /// The GPU to fall back on.
    pub assumed: Target,
    /// The kind that the user named. Numbers then need no evidence of what they are.
    pub want: Option<&'static Kind>,
    /// Applied to each descriptor or stream that does not state its own.
    pub cov: Option<u8>,
    pub wave_size: Option<u32>,
    pub symbols: Vec<(String, i64)>,
    pub includes: asm::Includes,
    /// The file that the input came from, for a refusal to name.
    pub file: Option<String>,
    pub skip_lint: bool,
}

/// One way to understand the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub how: String,
    pub outcome: Outcome,
    /// The source of each R600 program, for the outcome's target.
    pub r600: Vec<String>,
    /// Set when the input is a link, which can hold more than its content.
    pub link: Option<Link>,
}

impl Reading {
    fn new(how: impl Into<String>, outcome: Outcome) -> Reading {
        Reading { how: how.into(), outcome, r600: Vec::new(), link: None }
    }

    /// How many programs it holds.
    pub fn count(&self) -> usize {
        self.outcome.documents.len() + self.r600.len()
    }

    pub fn nth_content(&self, index: usize) -> Option<Content> {
        match self.r600.get(index) {
            Some(source) => {
                Some(Content::R600 { gpu: self.outcome.target?.gpu, source: source.clone() })
            }
            None => self.outcome.documents.get(index).cloned().map(Content::Bits),
        }
    }

    /// What opens when this reading is chosen.
    pub fn content(&self) -> Option<Content> {
        self.nth_content(0)
    }

    pub fn is_link(&self) -> bool {
        self.link.is_some()
    }

    /// Whether nothing named the GPU, so that naming it should read the input again.
    pub fn assumes_target(&self) -> bool {
        self.outcome.diagnostics.iter().any(|said| said.code == target::ASSUMED)
    }

    fn is_refusal(&self) -> bool {
        self.outcome.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl From<Diagnostic> for Reading {
    fn from(error: Diagnostic) -> Reading {
        Reading::new("", Outcome::refused(None, error))
    }
}

/// UTF-8, or UTF-16 where a byte order mark says so.
pub fn text_of(input: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(input).0
}

/// The first GPU that a text names.
pub fn named_target(source: &str) -> Option<Target> {
    // Nearly every file of assembly states it, and is then spared the search for decoration.
    let mentioned = || target::mentioned(&decoration::remove(source).text).first().copied();
    target::in_directive(source).or_else(mentioned)
}

/// Text, or the raw bytes of any kind.
pub fn read_bytes(input: &[u8], options: &Options) -> Vec<Reading> {
    let text = text_of(input);
    if !text.contains('\0') && refusal::other_format(input).is_none() {
        return read(&text, options);
    }
    let choice = target::choose("", options);
    let found = numbers::read_raw(input, &Input::new("", &choice, options));
    conclude(found, &choice)
}

/// The readings, likeliest first. There is always one, though it may hold only an error.
pub fn read(source: &str, options: &Options) -> Vec<Reading> {
    if source.len() > INPUT_BYTES {
        return vec![limits::exceeded("bytes of text", INPUT_BYTES).into()];
    }
    let clean = decoration::remove(source);
    if let Some(found) = link::find(&clean.text) {
        let mut reading = found.and_then(link::open).unwrap_or_else(Reading::from);
        reading.outcome.diagnostics.extend(link::others(&clean.text));
        return vec![reading];
    }
    let choice = target::choose(&clean.text, options);
    let found = readers::read(&Input::new(&clean.text, &choice, options));
    let mut readings = conclude(found, &choice);
    for reading in &mut readings {
        clean.restore(&mut reading.outcome.diagnostics);
    }
    readings
}

/// Adds what there is to say about the target to each reading that took it.
fn conclude(found: Result<Vec<Reading>, Diagnostic>, choice: &target::Choice) -> Vec<Reading> {
    let refused = |error| vec![Reading::new("", Outcome::refused(Some(choice.target), error))];
    let mut readings = found.unwrap_or_else(refused);
    for Reading { outcome, .. } in &mut readings {
        if outcome.target.is_some_and(|target| target.gpu == choice.target.gpu) {
            let place = outcome.diagnostics.iter().take_while(|said| said.is_error()).count();
            outcome.diagnostics.splice(place..place, choice.remark.clone());
        }
    }
    readings
}
