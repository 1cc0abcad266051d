//! What descriptors, v2 headers and streams share: counts, and the fields that follow from others.

mod counts;
pub mod follow;
pub mod retarget;
pub mod sgprs;

pub use sgprs::Sgprs;
