//! The panes that show what the fields amount to.

mod compare;
mod dock;
mod encodings;
mod launch;
mod meaning;
mod occupancy;
mod problems;

pub use compare::Compare;
pub use dock::Dock;
pub use encodings::Encodings;
pub use launch::Launch;
pub use meaning::Meaning;
pub use occupancy::Occupancy;
pub use problems::Problems;
