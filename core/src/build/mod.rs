//! Many kernels at once: their rows, a table of them, two builds compared, and the gates.

pub mod comparison;
mod difference;
mod filter;
pub mod gates;
pub mod lines;
pub mod names;
mod pairing;
mod row;
pub mod summary;
pub mod table;

pub use filter::{Filter, Search};
pub use names::kernels_of;
pub use row::{Row, RowMaker};
