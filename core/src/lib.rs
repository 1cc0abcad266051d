#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

// The page and the CLI share these modules. They are not part of the stable interface.
#[doc(hidden)]
pub mod bits;
#[doc(hidden)]
pub mod demand;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod isa;
#[doc(hidden)]
pub mod kinds;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod matrix;
#[doc(hidden)]
pub mod meaning;
#[doc(hidden)]
pub mod order;
#[doc(hidden)]
pub mod r600;
#[doc(hidden)]
pub mod read;
#[doc(hidden)]
pub mod register;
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
pub use diagnostic::{Diagnostic, Severity};
pub use document::Amount;
pub use kinds::buffer::Reach;
pub use matrix::Cell as MatrixCell;
pub use meaning::compare::{Change, Kind as ChangeKind};
pub use meaning::dispatch::Wave;
pub use meaning::launch::LaunchValue;
pub use meaning::occupancy::{Changes, Limiter, Occupancy, Rebuilt, SizeBasis};
#[cfg(feature = "files")]
pub use read::object::{Counts, builds::Verdict};
pub use register::{FieldReport, RegisterReport};
pub use report::{ArgumentReport, DispatchReport, PacketReport, ProgramReport, Report};
pub use report::{MatrixReport, MatrixShape};
