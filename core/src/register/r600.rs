//! The program registers of R600 to Cayman.

use super::Register;

pub static REGISTERS: &[&Register] = &[];
