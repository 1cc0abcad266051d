//! A program with resources: how many of its waves fit, and what is wrong with it.

pub mod lint;
pub mod occupancy;
