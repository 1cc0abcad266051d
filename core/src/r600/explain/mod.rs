//! What the page draws: the program with its arrows, the finalizer's steps, and comparisons.

mod compare;
mod explorer;
mod picture;
mod preset;
mod step;

pub use compare::{Variant, differences, variants};
pub use explorer::{Bank, banks, cells, loose_registers};
pub use picture::{Arrow, Entry, Picture, Section};
pub use preset::{PRESETS, Preset};
pub use step::{Held, Step};
