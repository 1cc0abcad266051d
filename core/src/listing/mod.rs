//! Code as an editor holds it: a text, its bytes, and the line that each instruction is on.

mod excerpt;
mod model;
mod rewrite;

pub use excerpt::excerpt;
pub use model::{Listing, Row};
pub use rewrite::with_bytes;
