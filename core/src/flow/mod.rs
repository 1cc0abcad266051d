//! Follows a kernel's control flow, and joins it to the descriptor: what is set, what is still in
//! flight, and what is live. `docs/checks.md` says what is claimed, and what is not.

mod allocation;
mod analysis;
mod block;
mod callable;
mod cause;
mod change;
mod doubt;
mod finding;
mod graph;
mod hazards;
mod jumps;
mod live;
mod mismatch;
mod modes;
mod nature;
mod pressure;
mod register;
mod start;
mod step;
mod summary;
mod unset;
mod waits;
mod written;

pub use analysis::{Analysis, findings, usage};
pub use block::Block;
pub use change::changes;
pub use finding::{Finding, RULES, Rule};
pub use graph::Graph;
pub use live::{Counts, Live};
pub use pressure::{Made, NextWave, Place, Spills, Stretch};
pub use register::{Register, Set};
pub use step::{Access, Step};
pub use summary::{Mix, Peak, Summary};
