//! The ES module for other pages.

fn main() {}
