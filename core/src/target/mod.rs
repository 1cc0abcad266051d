//! Processors and target ids. Other modules ask for a capability, never for a generation.

pub mod cap;
mod family;
mod gpu;
mod id;
mod lookup;
mod per_gpu;
mod table;

pub use cap::Cap;
pub use family::Family;
pub use gpu::{FIXED_SGPRS_WITH_INIT_BUG, Gpu};
pub use id::Target;
pub use lookup::describe;
pub(crate) use per_gpu::PerGpu;
pub use table::GPUS;
