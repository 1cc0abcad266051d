//! Faults and hangs: status words, packets, logs and wave dumps.

#[path = "../common/mod.rs"]
mod common;
mod packets;
mod statuses;
