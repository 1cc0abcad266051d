//! Matrix layouts, and running kernels.

#[path = "../common/mod.rs"]
mod common;
mod layouts;
