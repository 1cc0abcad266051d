//! What stood between a part of a file and its kernels.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::limits::files::{PROBLEMS, TABLE_ROWS};
use crate::read::damage::Damage;

/// A part of a file that gave no kernels, or not all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The path to it from the file inwards; empty for the file itself.
    pub place: String,
    pub diagnostic: Diagnostic,
}

impl Problem {
    pub(super) fn damaged(place: &str, damage: Damage) -> Self {
        Self { place: place.to_owned(), diagnostic: Diagnostic::error("unreadable-part", damage.0) }
    }

    pub(super) fn skipped(place: &str, why: &str) -> Self {
        Self { place: place.to_owned(), diagnostic: Diagnostic::note("skipped-part", why) }
    }

    /// For a library whose kernels are in a kpack archive.
    pub(super) fn split_library(place: &str, whereabouts: String) -> Self {
        let diagnostic = Diagnostic::error("split-library", whereabouts)
            .help("open the `.kpack` archive instead");
        Self { place: place.to_owned(), diagnostic }
    }

    /// As a diagnostic that says where in the file it is.
    pub fn placed(self) -> Diagnostic {
        let Problem { place, mut diagnostic } = self;
        if !place.is_empty() {
            diagnostic.message = format!("{place}: {}", diagnostic.message);
        }
        diagnostic
    }

    /// The same, naming the file too.
    pub fn in_file(self, file: &str) -> Diagnostic {
        Problem { place: within(file, &self.place), ..self }.placed()
    }

    /// For a file with more kernels than the page's table holds.
    pub fn too_many_rows() -> Self {
        let diagnostic = Diagnostic::error(
            "too-many-rows",
            format!("the table is full at {TABLE_ROWS} kernels"),
        );
        Self {
            place: String::new(),
            diagnostic: diagnostic.help("`wavebits inspect` lists any number"),
        }
    }

    /// For a file that turned out to hold neither kernels nor anything else to report.
    pub fn no_kernels() -> Self {
        let diagnostic = Diagnostic::note("no-kernels", "the file holds no AMD GPU kernels").help(
            "a program may load its kernels from a library, or from a `.hsaco` or `.co` file",
        );
        Self { place: String::new(), diagnostic }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        self.diagnostic.fmt(f)
    }
}

/// Counts one file's problems, so that a reader can give up on a file that has nothing else.
#[derive(Clone, Copy, Default)]
pub struct ProblemCount {
    pub errors: usize,
    pub notes: usize,
}

impl ProblemCount {
    /// Counts a problem, and returns what to tell the user, if anything.
    pub fn admit(&mut self, problem: Problem) -> Option<Problem> {
        let is_error = problem.diagnostic.is_error();
        let count = if is_error { &mut self.errors } else { &mut self.notes };
        *count += 1;
        if is_error && *count == PROBLEMS {
            let message = format!(
                "{PROBLEMS} parts could not be read, which is the limit; the rest were not tried"
            );
            return Some(Problem::damaged("", Damage(message)));
        }
        (*count < PROBLEMS).then_some(problem)
    }

    pub fn is_hopeless(&self) -> bool {
        self.errors >= PROBLEMS
    }

    pub fn total(&self) -> usize {
        self.errors + self.notes
    }
}

/// The place of a part, written as a path from the file inwards.
/// A place inside another.
pub fn within(outer: &str, label: &str) -> String {
    let separator = if outer.is_empty() || label.is_empty() { "" } else { " > " };
    [outer, separator, label].concat()
}
