//! Machine code in a paste: its bytes in other tools' output, and lines of assembly.

mod lines;
mod marked;
mod reading;

pub use lines::{assemble, read as read_lines};
pub use marked::bytes as marked_bytes;
pub use reading::{likeliest, of_bytes};
