//! Global memory, LDS and scratch.

pub mod banks;
mod global;
mod lds;
pub mod map;
mod scratch;

pub use global::{Global, Region};
pub use lds::{Lds, Race, Use, Visitor};
pub use scratch::Scratch;
