//! Splits an `.AMDGPU.config` section, which runs all its programs' pairs together.

use super::source::{Result, damaged, number_at};
use crate::limits::files::{CONFIG_BYTES, PAIRS};

/// The register that LLVM writes first for each stage: its RSRC1, or R600's SQ_PGM_RESOURCES.
const FIRST_REGISTERS: [u32; 13] = [
    0xb848, 0xb028, 0xb128, 0xb228, 0xb328, 0xb428, 0xb528, // GCN
    0x28844, 0x28860, 0x28878, 0x288d4, // Evergreen
    0x28850, 0x28868, // R600 and R700
];

/// Each program's register and value pairs, in the order of their functions.
pub fn split(section: &[u8]) -> Result<Vec<Vec<(u32, u32)>>> {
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
            Some(program) if !FIRST_REGISTERS.contains(&pair.0) => program.push(pair),
            _ => programs.push(vec![pair]),
        }
    }
    Ok(programs)
}
