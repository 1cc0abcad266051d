//! The answer to every question: from a reading to the shape that `--json` prints.

mod dispatch;
mod matrix;
mod model;
mod program;
mod r600;
mod run;

pub use dispatch::{ArgumentReport, DispatchReport, PacketReport};
pub use matrix::{MatrixReport, MatrixShape};
pub use model::{ProgramReport, Report};
pub use program::{of_matrices, of_run, program};
pub use run::{BufferReport, ProfileRow, RunReport};

use serde::ser::{Serialize, SerializeMap, Serializer};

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
        let link = reading.contents.first().map(Link::of_content);
        let head = Report {
            target: reading.target.map(|target| target.to_string()),
            read_as: Some(reading.how.clone()).filter(|how| !how.is_empty()),
            link: link.and_then(|link| link.printable()),
            programs: Vec::new(),
            diagnostics: reading.diagnostics(),
        };
        Lazy { head, contents: &reading.contents }
    }

    pub fn programs(&self) -> impl Iterator<Item = ProgramReport> {
        self.contents.iter().flat_map(|content| {
            let target = Some(content.target().to_string())
                .filter(|own| Some(own) != self.head.target.as_ref());
            let programs = program::programs(content).into_iter();
            programs.map(move |program| ProgramReport { target: target.clone(), ..program })
        })
    }
}

impl Serialize for Lazy<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Programs<'a>(&'a Lazy<'a>);
        impl Serialize for Programs<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.programs())
            }
        }
        let Report { target, read_as, link, diagnostics, .. } = &self.head;
        let mut map = serializer.serialize_map(None)?;
        for (key, text) in [("target", target), ("read_as", read_as), ("link", link)] {
            text.iter().try_for_each(|text| map.serialize_entry(key, text))?;
        }
        map.serialize_entry("programs", &Programs(self))?;
        map.serialize_entry("diagnostics", diagnostics)?;
        map.end()
    }
}

pub fn of(reading: &Reading) -> Report {
    let lazy = Lazy::new(reading);
    Report { programs: lazy.programs().collect(), ..lazy.head }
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
