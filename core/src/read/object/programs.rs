//! Splits an `.AMDGPU.config` section, which runs all its programs' pairs together.

use crate::kinds::config;
use crate::limits::files::{CONFIG_BYTES, PAIRS};
use crate::read::damage::{Result, damaged, number_at};
use crate::target::Gpu;

/// Each program's register and value pairs, in the order of their functions.
pub fn split(gpu: &Gpu, section: &[u8]) -> Result<Vec<Vec<(u32, u32)>>> {
    if section.len() > CONFIG_BYTES {
        damaged!(
            ".AMDGPU.config has {} bytes; the limit is {} MiB",
            section.len(),
            CONFIG_BYTES >> 20
        );
    }
    if !section.len().is_multiple_of(8) {
        damaged!(
            ".AMDGPU.config has {} bytes, which is not a whole number of 8-byte pairs",
            section.len()
        );
    }
    let mut programs: Vec<Vec<(u32, u32)>> = Vec::new();
    for pair in section.chunks_exact(8) {
        let pair = (number_at(pair, 0, 4) as u32, number_at(pair, 4, 4) as u32);
        match programs.last_mut() {
            Some(program) if program.len() == PAIRS => {
                damaged!("a program has more than {PAIRS} register pairs")
            }
            Some(program) if !config::starts_program(gpu, pair.0) => program.push(pair),
            _ => programs.push(vec![pair]),
        }
    }
    Ok(programs)
}
