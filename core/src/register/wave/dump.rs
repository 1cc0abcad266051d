//! What a dump says of a wave besides the registers that `s_getreg` reads.

use super::row::{PUBLIC, register};
use crate::bits::{Field, field, flag};
use crate::register::Register;

/// A word's id in links is this plus its place in [`WORDS`]. Add to the end only.
pub const FIRST_ID: u32 = 0x100;

#[rustfmt::skip]
mod rows {
    use super::*;

    pub static WORDS: &[&Register] = &[
        &PC_LO, &PC_HI, &EXEC_LO, &EXEC_HI, &INST_DW0, &INST_DW1, &INST_DW2, &STOP_REASON, &CODE_OFFSET,
    ];

    macro_rules! whole {
        ($word:ident, $prefix:literal, $label:literal, $meaning:expr) => {
            pub static $word: Register = register(concat!($prefix, stringify!($word)), $label, PUBLIC, &[&[
                field(stringify!($word), 31, 0, $label, $meaning),
            ]]);
        };
    }

    const PC: &str = "The address of the instruction that the wave issues next.";
    const EXEC: &str = "A bit for each lane that is active.";
    const INSTRUCTION: &str = "A word of the code at the PC.";
    whole!(PC_LO, "SQ_WAVE_", "PC, low", PC);
    whole!(PC_HI, "SQ_WAVE_", "PC, high", PC);
    whole!(EXEC_LO, "SQ_WAVE_", "EXEC, lanes 0 to 31", EXEC);
    whole!(EXEC_HI, "SQ_WAVE_", "EXEC, lanes 32 to 63", EXEC);
    whole!(INST_DW0, "SQ_WAVE_", "Instruction, first word", INSTRUCTION);
    whole!(INST_DW1, "SQ_WAVE_", "Instruction, second word", INSTRUCTION);
    whole!(INST_DW2, "", "Instruction, third word", INSTRUCTION);
    whole!(CODE_OFFSET, "", "Offset in the code", "Bytes from the start of the wave's function or shader to its PC.");

    const fn reason(name: &'static str, bit: u8, label: &'static str) -> Field {
        flag(name, bit, label, "One reason that the debugger gives for the stop.")
    }

    /// The bits of the debugger library's `amd_dbgapi_wave_stop_reasons_t`.
    pub static STOP_REASON: Register = register("STOP_REASON", "Why the debugger stopped the wave", PUBLIC, &[&[
        reason("BREAKPOINT", 0, "A breakpoint"),
        reason("WATCHPOINT", 1, "A watchpoint"),
        reason("SINGLE_STEP", 2, "A single step"),
        reason("FP_INPUT_DENORMAL", 3, "A denormal input"),
        reason("FP_DIVIDE_BY_0", 4, "A float division by zero"),
        reason("FP_OVERFLOW", 5, "An overflow"),
        reason("FP_UNDERFLOW", 6, "An underflow"),
        reason("FP_INEXACT", 7, "An inexact result"),
        reason("FP_INVALID_OPERATION", 8, "An invalid float operation"),
        reason("INT_DIVIDE_BY_0", 9, "An integer division by zero"),
        reason("DEBUG_TRAP", 10, "A debug trap"),
        reason("ASSERT_TRAP", 11, "A failed assertion or an abort"),
        reason("TRAP", 12, "A trap"),
        reason("MEMORY_VIOLATION", 13, "A memory violation"),
        reason("ADDRESS_ERROR", 14, "An address that no page can have").alias("APERTURE_VIOLATION"),
        reason("ILLEGAL_INSTRUCTION", 15, "An illegal instruction"),
        reason("ECC_ERROR", 16, "A hardware memory error"),
        reason("FATAL_HALT", 17, "A fatal halt"),
    ]]);
}

pub use rows::*;
