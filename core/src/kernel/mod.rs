//! A program with resources: what it takes, how many of its waves fit, and what is wrong with it.

pub mod code;
mod counts;
pub mod lint;
mod metadata;
mod model;
pub mod occupancy;
mod resources;

pub use code::Code;
pub use counts::Counts;
pub use metadata::{Claims, Metadata};
pub use model::{Entry, Kernel, Packing, Spot, Spots, Standing};
pub use resources::{Count, Resources};
