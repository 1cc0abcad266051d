//! Matrix layouts, and running kernels.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod compiled;
mod findings;
mod layouts;
mod library;
mod numbers;
mod operations;
mod presets;
mod random_code;
mod rig;
mod semantics;
mod stepping;
