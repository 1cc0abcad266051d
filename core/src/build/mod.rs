//! Many kernels at once: their rows, a table of them, and two builds compared.

pub mod comparison;
pub mod lines;
mod row;
pub mod summary;
pub mod table;

pub use row::{Counts, Row, RowMaker};
