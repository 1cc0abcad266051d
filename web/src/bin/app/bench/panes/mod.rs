//! The panes that show what the fields amount to.

mod compare;
mod encodings;
mod launch;
mod meaning;
mod occupancy;
mod problems;

pub use compare::Compare;
pub use encodings::Encodings;
pub use launch::Launch;
pub use meaning::Meaning;
pub use occupancy::Occupancy;
pub use problems::Problems;
