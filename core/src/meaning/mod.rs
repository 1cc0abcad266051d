//! What follows from a document: launch state, occupancy, faults and differences.

pub mod compare;
pub mod elsewhere;
pub mod launch;
pub mod lint;
pub mod occupancy;
