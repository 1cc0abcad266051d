//! Binaries: code objects, and the bundles, libraries and archives that they ship in.
//!
//! A [`Scanner`] finds a file's independent pieces, each made of [`Parts`], which a [`Reader`]
//! turns into [`Kernel`]s. A [`Row`] is a kernel with what follows from it; rows go to an [`export`] or a [`table`].

mod code_object;
mod container;
mod demangle;
mod elf;
pub mod export;
mod kernel;
mod kernel_code;
mod metadata;
mod parts;
mod programs;
mod read;
mod row;
mod scan;
mod source;
pub mod table;
mod target;

use std::fmt;

pub use demangle::Name;
pub use kernel::{Encoding, Entry, Kernel};
pub use kernel_code::{HeaderField, KernelCode};
pub use metadata::Metadata;
pub use parts::{Part, Parts};
pub use read::{Found, Reader};
pub use row::{Counts, Row};
pub use scan::{Piece, Scanner};
pub use source::Source;

use crate::diagnostic::Diagnostic;
use crate::limits::files::PROBLEMS;

/// Whether a file that starts with these bytes is a binary that this module knows.
pub fn is_binary(start: &[u8]) -> bool {
    container::Format::of_start(start) != container::Format::Unknown
}

/// A part of a file that gave no kernels, or not all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The path to it from the file inwards; empty for the file itself.
    pub place: String,
    pub diagnostic: Diagnostic,
}

impl Problem {
    fn damaged(place: &str, damage: source::Damage) -> Self {
        Self { place: place.to_owned(), diagnostic: Diagnostic::error("unreadable-part", damage.0) }
    }

    fn skipped(place: &str, why: &str) -> Self {
        Self { place: place.to_owned(), diagnostic: Diagnostic::note("skipped-part", why) }
    }

    /// This problem, unless it is the `count`th and so the last that is looked for.
    fn or_last(self, count: usize) -> Self {
        if count < PROBLEMS {
            return self;
        }
        let message = format!(
            "{PROBLEMS} parts could not be read, which is the limit; the rest were not tried"
        );
        Self::damaged(&self.place, source::Damage(message))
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
