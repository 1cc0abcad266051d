//! Binaries: code objects, and the bundles, libraries and archives that they ship in.
//!
//! A [`Scanner`] finds a file's independent pieces, each made of [`Parts`], which a [`Reader`]
//! turns into kernels.

mod code_object;
mod container;
mod elf;
mod forecast;
mod functions;
mod image;
mod origins;
mod parts;
mod problem;
mod programs;
mod r600;
mod read;
mod scan;
mod source;
mod target;
mod walk;

pub use parts::{Part, Parts};
pub use problem::{Problem, ProblemCount, within};
pub use r600::r600_code;
pub use scan::{Piece, Scanner};
pub use source::Source;
pub use walk::{Depth, Found, Reader};

use container::Format;

/// Enough to tell a binary from a text.
pub const START_BYTES: usize = 4096;

/// Whether a file that starts with these bytes is a binary that this module knows.
pub fn is_binary(start: &[u8]) -> bool {
    match Format::of_start(start) {
        Format::Unknown => false,
        // Text, or a descriptor's size of LDS, can start with the same two bytes.
        Format::Pe => start.contains(&0),
        Format::Coff => start.get(2..4) != Some(&[0, 0]),
        _ => true,
    }
}
