//! What was pasted, the ways it can be read, and which of them is on show.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::document::Document;
use wavebits::meaning::lint;
use wavebits::read::asm;
use wavebits::read::link::Link;
use wavebits::read::paste::{self, Reading};
use wavebits::target::Target;
use wavebits::{Diagnostic, Severity};

use super::{View, Workspace, saved};

/// Session storage holds about five million characters, for the whole workspace.
const MOST_SAVED_BYTES: usize = 1 << 20;
const MOST_REMARKS: usize = 5;

#[derive(Clone, Debug)]
pub enum PasteAction {
    /// Opens its likeliest reading. [`super::Action::Paste`] sends this for input that has one.
    Open(Rc<Input>),
    Choose {
        reading: usize,
        program: usize,
    },
    CloseBanner,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Given {
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
    /// `NAME=VALUE` definitions, between commas or spaces.
    pub symbols: String,
    /// The GPU for input that names none.
    #[serde(with = "saved::target")]
    pub assumed: Target,
}

/// Only what was given is saved. The readings are made again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Given", into = "Given")]
pub struct Input {
    pub given: Given,
    pub readings: Vec<Reading>,
}

impl From<Input> for Given {
    fn from(input: Input) -> Given {
        input.given
    }
}

impl From<Given> for Input {
    fn from(given: Given) -> Input {
        let readings = match definitions(&given.symbols) {
            Ok(_) if given.bytes.is_empty() => Vec::new(),
            Ok(symbols) => {
                let assumed = given.assumed;
                let options = paste::Options { assumed, symbols, ..paste::Options::default() };
                paste::read_bytes(&given.bytes, &options)
            }
            Err(error) => vec![error.into()],
        };
        Input { given, readings }
    }
}

fn definitions(symbols: &str) -> Result<Vec<(String, i64)>, Diagnostic> {
    let sides: Vec<&str> = symbols.split('=').map(str::trim).collect();
    let tight = sides.join("=");
    tight.split([',', ' ']).filter(|each| !each.is_empty()).map(asm::definition).collect()
}

impl Input {
    pub fn new(bytes: Vec<u8>, symbols: String, assumed: Target) -> Input {
        Given { bytes, symbols, assumed }.into()
    }

    pub fn is_too_large_to_save(&self) -> bool {
        self.given.bytes.len() > MOST_SAVED_BYTES
    }

    fn document(&self, reading: usize, program: usize) -> Option<&Document> {
        self.readings.get(reading)?.outcome.documents.get(program)
    }

    pub fn link(&self, reading: usize, program: usize) -> Option<Link> {
        let reading = self.readings.get(reading)?;
        reading.link.clone().or_else(|| Some(reading.nth_content(program)?.link()))
    }

    /// What the Problems pane will not say once the program is open.
    pub fn remarks(&self, reading: usize, program: usize) -> Vec<Diagnostic> {
        let Some(reading) = self.readings.get(reading) else {
            return Vec::new();
        };
        let is_of_the_text = |found: &&Diagnostic| {
            let is_from_lint = found.severity != Severity::Error
                && lint::rules().any(|rule| rule.code == found.code);
            !is_from_lint && found.program.is_none_or(|index| index as usize == program)
        };
        let remarks = reading.outcome.diagnostics.iter().filter(is_of_the_text);
        remarks.take(MOST_REMARKS).cloned().collect()
    }
}

/// The last paste that could be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paste {
    pub input: Rc<Input>,
    pub reading: usize,
    pub program: usize,
    /// The view that shows it, until other work takes its place there or the banner is closed.
    shown_in: Option<View>,
}

impl Paste {
    pub(super) fn is_too_large_to_save(paste: &Option<Paste>) -> bool {
        paste.as_ref().is_some_and(|paste| paste.input.is_too_large_to_save())
    }

    fn document(&self) -> Option<&Document> {
        self.input.document(self.reading, self.program)
    }
}

impl Workspace {
    /// The paste, while what is showing came from it.
    pub fn paste_on_show(&self) -> Option<&Paste> {
        let paste = self.paste.as_ref().filter(|paste| paste.shown_in == Some(self.view))?;
        let is_replaced = match (paste.document(), self.document()) {
            (Some(pasted), Some(shown)) => pasted.kind != shown.kind || pasted.name != shown.name,
            _ => false,
        };
        (!is_replaced).then_some(paste)
    }

    pub(super) fn close_banner_here(&mut self) {
        if let Some(paste) = &mut self.paste {
            paste.shown_in = paste.shown_in.filter(|view| *view != self.view);
        }
    }

    pub(super) fn change_paste(
        &mut self,
        action: PasteAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match (action, self.paste.clone()) {
            (PasteAction::Open(input), _) => self.show_paste(input, 0, 0, notices)?,
            (PasteAction::Choose { reading, program }, Some(paste)) => {
                self.show_paste(paste.input, reading, program, notices)?;
            }
            (PasteAction::Choose { .. }, None) => {}
            (PasteAction::CloseBanner, _) => self.close_banner_here(),
        }
        Ok(())
    }

    fn show_paste(
        &mut self,
        input: Rc<Input>,
        reading: usize,
        program: usize,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let Some(link) = input.link(reading, program) else {
            let cause = input.remarks(reading, program).into_iter().find(Diagnostic::is_error);
            let nothing = || Diagnostic::error("unreadable-paste", "that reading holds no program");
            return Err(cause.unwrap_or_else(nothing));
        };
        self.load(&link, notices)?;
        self.paste = Some(Paste { input, reading, program, shown_in: Some(self.view) });
        Ok(())
    }

    /// When a paste that names no GPU is on show unedited, picking one says which it was for.
    /// Gives whether that was the case.
    pub(super) fn reread_paste_for(&mut self, target: Target) -> bool {
        let Some(paste) = self.paste_on_show().cloned() else {
            return false;
        };
        let has_drafts = self.bench().is_some_and(|bench| bench.is_stale());
        if has_drafts || paste.document() != self.document().map(Rc::as_ref) {
            return false;
        }
        let input = Input::from(Given { assumed: target, ..paste.input.given.clone() });
        let reread = input.document(paste.reading, paste.program);
        let fits = |document: &&Document| {
            document.target == target && View::of(document.kind) == self.view
        };
        let Some(document) = reread.filter(fits) else {
            return false;
        };
        if self.put(document.clone()).is_err() {
            return false;
        }
        self.paste = Some(Paste { input: Rc::new(input), ..paste });
        true
    }
}
