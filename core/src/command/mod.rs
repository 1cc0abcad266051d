//! Each command's options and answer, with no terminal and no files. The command line, the ES
//! module and the Python package are shells over this.

mod call;
pub mod code;
mod input;
pub mod inspect;
pub mod launch;
mod listing;
pub mod occupancy;
mod parallel;
mod request;
pub mod run;
mod tally;
mod typed;

pub use call::{Answer, call};
pub use input::{Given, Input, Source, SourceArgs, unreadable};
pub use request::{Loaded, Request};
pub use tally::Tally;
