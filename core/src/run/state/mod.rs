//! What a wave holds.

mod flight;
pub mod lanes;
mod mode;
pub mod register;
mod wave;

pub use flight::{Counter, Load};
pub use mode::Mode;
pub use register::{Held, Origin, Register, Span, Vector};
pub use wave::{Change, Spot, Status, Touch, Wave, WaveId};
