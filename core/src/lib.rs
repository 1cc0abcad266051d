//! Encode, decode and explain the bits that launch a program on an AMD GPU.
//!
//! Every function gives a [`Report`]: what the `wavebits` command prints under `--json`. The
//! encoders give LLVM 22's bytes, and the library does no I/O.
//!
//! ```
//! let report = wavebits::explain(Some("gfx900"), "RSRC1=0xac0089 RSRC2=0x84");
//! let vgprs = &report.programs[0].registers[0].fields[0];
//! assert_eq!(vgprs.reading.as_deref(), Some("37 to 40 VGPRs"));
//! ```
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
pub mod kinds;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod meaning;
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

pub use api::{assemble, decode_descriptor, encode_config, explain};
pub use diagnostic::{Diagnostic, Severity};
pub use document::Amount;
pub use kinds::buffer::Reach;
pub use meaning::dispatch::Wave;
pub use meaning::launch::LaunchValue;
pub use meaning::occupancy::{Limiter, Occupancy, Rebuilt, SizeBasis};
pub use register::{FieldReport, RegisterReport};
pub use report::{ArgumentReport, DispatchReport, PacketReport, ProgramReport, Report};
