//! The kinds of structure that a document can hold.

pub mod config;
pub mod descriptor;
