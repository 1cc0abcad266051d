//! The answer to every question: from a reading to the shape that `--json` prints.

pub mod code;
mod dispatch;
mod instruction;
mod matrix;
mod model;
mod program;
mod r600;
mod run;

pub use dispatch::{ArgumentReport, DispatchReport, PacketReport, StreamLists};
pub use instruction::{InstructionFieldReport, InstructionReport};
pub use matrix::{MatrixReport, MatrixShape};
pub use model::{ProgramReport, Report};
pub use program::{of_matrices, of_run, program};
pub use run::{BufferReport, ProfileRow, RunReport};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::link::Link;
use crate::read::Reading;
use crate::text;

/// A report whose programs are worked out one at a time, since a file can have very many.
pub struct Lazy<'a> {
    /// All but the programs.
    pub head: Report,
    contents: &'a [Content],
}

impl<'a> Lazy<'a> {
    pub fn new(reading: &'a Reading) -> Lazy<'a> {
        let link =
            reading.contents.first().filter(|first| first.document().is_none_or(Link::can_hold));
        let link = link.map(Link::of_content);
        let head = Report {
            target: reading.target.map(|target| target.to_string()),
            read_as: Some(reading.how.clone()).filter(|how| !how.is_empty()),
            link: link.and_then(|link| link.printable()),
            programs: Vec::new(),
            diagnostics: reading.diagnostics(),
        };
        Lazy { head, contents: &reading.contents }
    }

    pub fn programs(&self) -> impl Iterator<Item = LazyProgram> {
        self.contents.iter().flat_map(|content| {
            let target = Some(content.target().to_string())
                .filter(|own| Some(own) != self.head.target.as_ref());
            let mut lists = content.document().and_then(StreamLists::of);
            let programs = match content.document().filter(|_| lists.is_some()) {
                Some(stream) => vec![program::without_lists(stream)],
                None => program::programs(content),
            };
            programs.into_iter().map(move |program| LazyProgram {
                head: ProgramReport { target: target.clone(), ..program },
                lists: lists.take(),
            })
        })
    }
}

#[derive(Serialize)]
pub struct LazyProgram {
    /// All but a stream's lists.
    #[serde(flatten)]
    pub head: ProgramReport,
    #[serde(flatten)]
    pub lists: Option<StreamLists>,
}

impl Serialize for Lazy<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Report { target, read_as, link, diagnostics, .. } = &self.head;
        let mut map = serializer.serialize_map(None)?;
        for (key, text) in [("target", target), ("read_as", read_as), ("link", link)] {
            text.iter().try_for_each(|text| map.serialize_entry(key, text))?;
        }
        map.serialize_entry("programs", &dispatch::List(|| self.programs()))?;
        map.serialize_entry("diagnostics", diagnostics)?;
        map.end()
    }
}

pub fn of(reading: &Reading) -> Report {
    let lazy = Lazy::new(reading);
    let whole = |LazyProgram { head, lists }| match lists {
        Some(lists) => program::with_lists(head, lists),
        None => head,
    };
    Report { programs: lazy.programs().map(whole).collect(), ..lazy.head }
}

pub fn of_document(document: &Document) -> Report {
    of(&Reading::of([document.clone()]))
}

/// One of the readings, with a note for each of the others.
pub fn chosen(mut readings: Vec<Reading>, index: usize) -> Reading {
    if index >= readings.len() {
        let message = format!("this input has {}", text::count(readings.len() as u32, "reading"));
        return Diagnostic::error("out-of-range", message).into();
    }
    let mut reading = std::mem::take(&mut readings[index]);
    for (number, other) in (1..).zip(&readings).filter(|&(number, _)| number != index + 1) {
        let note = Diagnostic::note("other-reading", format!("it could also be {}", other.how));
        reading
            .remarks
            .push(note.help(format!("`wavebits explain --reading {number}` shows that")));
    }
    reading
}
