//! Binaries: code objects, and the bundles, libraries and archives that they ship in.
//!
//! A [`Scanner`] finds a file's independent pieces, each made of [`Parts`], which a [`Reader`]
//! turns into [`Kernel`]s. A [`Row`] is a kernel with what follows from it; rows go to an [`export`] or a [`table`].

mod code_object;
mod container;
mod demangle;
mod elf;

mod forecast;
mod kernel;
pub(crate) mod lint;
mod metadata;
mod parts;
mod problem;
mod programs;
mod r600;
mod read;

mod scan;
mod source;

mod target;

pub use demangle::Name;
pub use kernel::{Encoding, Entry, Kernel};
pub use metadata::Metadata;
pub(crate) use metadata::pal::{Pipeline, stage_index};
pub use parts::{Part, Parts};
pub use problem::{Problem, ProblemCount};
pub use r600::r600_code;
pub use read::{Found, Reader};

pub use scan::{Piece, Scanner};
pub use source::Source;

/// Whether a file that starts with these bytes is a binary that this module knows.
pub fn is_binary(start: &[u8]) -> bool {
    container::Format::of_start(start) != container::Format::Unknown
}
