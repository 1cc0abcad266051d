//! The worker that reads binaries.

fn main() {}
