//! Instructions: LLVM's vectors, any bytes at all, errors, whole files, and pastes.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod files;
mod lines;
mod properties;
mod vectors;
