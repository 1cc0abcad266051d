//! The ways in: assembly, pasted text and binaries. Each gives a [`Reading`].

pub mod asm;
mod damage;
pub mod locate;
mod metadata;
#[cfg(feature = "files")]
pub mod object;
pub mod paste;
mod reading;
pub mod request;
pub mod triton;

pub use reading::{Lacks, Reading};
