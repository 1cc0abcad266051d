//! Faults that assemble without a word.

#[cfg(feature = "files")]
pub mod file;
