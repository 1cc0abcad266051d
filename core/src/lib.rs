#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

// The page and the CLI share these modules. They are not part of the stable interface.
#[doc(hidden)]
pub mod bits;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod build;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod command;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod content;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod flow;
#[doc(hidden)]
pub mod isa;
#[doc(hidden)]
pub mod kernel;
#[doc(hidden)]
pub mod kinds;
#[doc(hidden)]
pub mod launch;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod listing;
#[doc(hidden)]
pub mod matrix;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod operands;
#[doc(hidden)]
pub mod r600;
#[doc(hidden)]
pub mod read;
#[doc(hidden)]
pub mod register;
#[doc(hidden)]
pub mod residency;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod scale;
#[doc(hidden)]
pub mod target;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod view;

mod api;
mod diagnostic;
#[doc(hidden)]
pub mod report;

#[cfg(feature = "files")]
pub use api::{Binary, Kernel, KernelDifference};
pub use api::{
    Document, Tables, Target, assemble, decode_descriptor, encode_config, explain, tables,
};
#[cfg(feature = "files")]
pub use build::comparison::Verdict;
pub use compare::{Change, Kind as ChangeKind};
pub use diagnostic::{Diagnostic, Severity};
pub use document::Amount;
pub use kernel::Counts;
pub use kernel::occupancy::{Changes, Limiter, Occupancy, Rebuilt, SizeBasis};
pub use kinds::buffer::Reach;
pub use launch::Wave;
pub use launch::values::LaunchValue;
pub use matrix::Cell as MatrixCell;
pub use register::{FieldReport, RegisterReport};
pub use report::{ArgumentReport, DispatchReport, PacketReport, ProgramReport, Report};
pub use report::{BufferReport, MatrixReport, MatrixShape, ProfileRow, RunReport};
pub use report::{InstructionFieldReport, InstructionReport};
pub use run::{Fault, Finding as RunFinding, Tally, WaveId};
