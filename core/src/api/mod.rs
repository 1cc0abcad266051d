//! The stable interface. Its types wrap those of the other modules, which stay free to change.

#[cfg(feature = "files")]
mod binary;
mod document;
mod reports;
mod sizes;
mod tables;
mod target;

#[cfg(feature = "files")]
pub use binary::{Binary, Kernel, KernelDifference};
pub use document::Document;
pub use reports::{assemble, decode_descriptor, encode_config, explain};
pub use tables::{Tables, tables};
pub use target::Target;
