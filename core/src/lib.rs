//! Encode, decode and explain the bits that launch a program on an AMD GPU.

// The page and the CLI share these modules. They are not part of the stable interface.
#[doc(hidden)]
pub mod bits;
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod descriptor;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod launch;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod lint;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod object;
#[doc(hidden)]
pub mod occupancy;
#[doc(hidden)]
pub mod r600;
#[doc(hidden)]
pub mod register;
#[doc(hidden)]
pub mod scale;
#[doc(hidden)]
pub mod target;
#[doc(hidden)]
pub mod text;

mod diagnostic;
mod report;

pub use diagnostic::{Diagnostic, Severity};
pub use launch::LaunchValue;
pub use occupancy::{Limiter, Occupancy};
#[doc(hidden)]
pub use report::Outcome;
pub use report::{FieldReport, ProgramReport, RegisterReport, Report};
