//! The kinds that are one operand of an instruction. They lie below `isa`, which reads and prints them.

pub mod depctr;
pub mod dpp;
pub mod hwreg;
pub mod operand;
pub mod swizzle;
pub mod waitcnt;
