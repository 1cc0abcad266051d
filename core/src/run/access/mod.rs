//! Loads, stores and atomics, in every memory.

mod address;
mod atomic;
mod meaning;
pub mod scalar;
mod spot;
mod vector;

pub use address::Resources;
pub use meaning::Meaning;
pub use vector::{Access, bind};
