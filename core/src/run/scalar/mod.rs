//! The scalar ALU on whole numbers, and the instructions that steer a wave.

pub mod alu;
pub mod control;
mod rows;
pub mod wait;
