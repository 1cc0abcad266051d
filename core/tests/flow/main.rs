//! Checks on a kernel's code, and its live registers.

#[path = "../common/mod.rs"]
mod common;
mod compiled;
mod findings;
mod live;
mod rig;
