//! What follows from a document: launch state, occupancy, faults and differences.

pub mod arguments;
pub mod compare;
pub mod dispatch;
pub mod elsewhere;
pub mod launch;
pub mod lint;
pub mod occupancy;
