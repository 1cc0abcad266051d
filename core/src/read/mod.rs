//! The ways in: assembly, pasted text, binaries and links.

pub mod asm;
#[cfg(feature = "files")]
pub mod object;
pub mod outcome;
pub mod paste;
pub mod request;
