//! The types of numbers in registers and buffers, and how they round.

mod format;
mod fused;
mod types;

pub use format::{Format, Rounding};
pub use fused::fused;
pub use types::{Type, little_endian};
