//! Runs a compute kernel, from the state that `launch` computes. It models values, not time, and
//! what it does not model stops it. `docs/run.md` gives the model.

mod access;
mod binder;
mod comparison;
mod crossing;
mod dispatch;
mod finding;
mod group;
mod job;
mod machine;
mod memory;
mod preset;
mod product;
mod program;
mod scalar;
mod start;
mod state;
mod step;
mod stepper;
mod trial;
mod vector;

pub use binder::Model;
pub use dispatch::{Run, State};
pub use finding::{Fault, Finding, Tally, place};
pub use job::{Buffer, Job, MODELLED};
pub use memory::Lds;
pub use memory::banks::{Banks, Conflicts, line_bytes};
pub use preset::{PRESETS, Preset};
pub use state::{
    Change, Counter, Held, Load, Origin, Register, Span, Spot, Status, Touch, Vector, Wave, WaveId,
};
pub use state::{lanes, register};
pub use step::{is_modelled, would_run};
pub use stepper::Stepper;
