//! Why a wave trapped, and what may make it trap.

use super::row::{ALL_GFX12, register};
use crate::bits::{Field, field, flag};
use crate::register::Register;
use crate::register::rows::{ALL_GFX10, ALL_GFX11, GFX10_AND_11, TO_GFX10, TO_GFX11, unexplained};
use crate::target::cap::{CDNA3, CDNA4, Cap, GCN, GFX6, GFX8, GFX9, GFX10, GFX103};

const LATE_CDNA: Cap = CDNA3.or(CDNA4);

#[rustfmt::skip]
mod causes {
    use super::*;

    pub const EXCP: Field = field("EXCP", 6, 0, "Exceptions seen", "One bit for each exception that has happened, trapped or not. From the lowest: invalid, denormal input, float division by zero, overflow, underflow, inexact, integer division by zero, and from GFX7 address watch and memory violation.");
    pub const EXCP_CYCLE: Field = field("EXCP_CYCLE", 21, 16, "Where it happened", "Which pass of a vector instruction raised the first float exception, which narrows down the lanes.");
    pub const SAVE: Field = flag("SAVECTX", 10, "Save requested", "The driver wants the wave to save its state and leave, for a context switch.");
    pub const ILLEGAL_INST: Field = flag("ILLEGAL_INST", 0, "Illegal instruction", "The wave met bits that are no instruction of this GPU.");
    pub const BUFFER_OOB: Field = flag("BUFFER_OOB", 0, "Buffer out of range", "Stays set once a buffer access has been out of range. It causes no trap.");
    pub const HOST_TRAP: Field = flag("HOST_TRAP", 0, "Host trap", "The host asked for this trap, as a debugger or profiler does.");
    pub const WAVE_START: Field = flag("WAVE_START", 0, "Trap at the start", "The wave trapped before its first instruction.");
    pub const WAVE_END: Field = flag("WAVE_END", 0, "Trap at the end", "The wave trapped as it was about to end.");
    pub const PERF_SNAPSHOT: Field = flag("PERF_SNAPSHOT", 0, "Sampled", "The wave trapped because the profiler took a sample of it.");
    pub const TRAP_AFTER_INST: Field = flag("TRAP_AFTER_INST", 0, "Single step", "The wave trapped after one instruction, for a debugger.");
    pub const XNACK_ERROR: Field = flag("XNACK_ERROR", 0, "Translation failed", "A memory access met an address that could not be translated.");

    /// The same seven bits record an exception in one register, and make it trap in another.
    pub const ARITHMETIC: &[Field] = &[
        flag("ALU_INVALID", 0, "Invalid operation", "A float operation with no defined result, such as 0 × infinity."),
        flag("ALU_INPUT_DENORM", 1, "Denormal input", "A float operation with a denormal operand."),
        flag("ALU_FLOAT_DIV0", 2, "Float division by zero", "A float divided by zero."),
        flag("ALU_OVERFLOW", 3, "Overflow", "A float result too large for its format."),
        flag("ALU_UNDERFLOW", 4, "Underflow", "A float result too small to be a normal number."),
        flag("ALU_INEXACT", 5, "Inexact", "A float result that had to be rounded."),
        flag("ALU_INT_DIV0", 6, "Integer division by zero", "An integer divided by zero."),
    ];
}

use causes::*;

#[rustfmt::skip]
pub static TRAPSTS: Register = register("SQ_WAVE_TRAPSTS", "The exceptions and traps that a wave has met", TO_GFX11, &[&[
    EXCP.on(GFX6),
    EXCP.at(8, 0).on(TO_GFX11.without(GFX6)),
    SAVE.on(GFX8.onward()),
    ILLEGAL_INST.at(11, 11).on(GFX9.onward()),
    field("EXCP_HI", 14, 12, "Watch points 1 to 3", "Which of address watch points 1, 2 and 3 were hit. Point 0 is in EXCP.").on(GFX9.onward()),
    BUFFER_OOB.at(15, 15).on(GFX10_AND_11),
    EXCP_CYCLE.on(GCN),
    EXCP_CYCLE.at(19, 16).on(ALL_GFX10),
    HOST_TRAP.at(16, 16).on(ALL_GFX11),
    Field { name: "WAVESTART", ..WAVE_START }.at(17, 17).on(ALL_GFX11),
    WAVE_END.at(18, 18).on(ALL_GFX11),
    PERF_SNAPSHOT.at(19, 19).on(ALL_GFX11),
    TRAP_AFTER_INST.at(20, 20).on(ALL_GFX11),
    unexplained("EXCP_GROUP_MASK", 23, 20).on(ALL_GFX10),
    HOST_TRAP.at(22, 22).on(LATE_CDNA),
    flag("EXCP_WAVE64HI", 24, "In the high half", "The exception came from lanes 32 to 63 of a wave64.").on(ALL_GFX10),
    WAVE_END.at(24, 24).on(LATE_CDNA),
    TRAP_AFTER_INST.at(25, 25).on(LATE_CDNA),
    PERF_SNAPSHOT.at(26, 26).on(LATE_CDNA),
    XNACK_ERROR.at(28, 28).on(GFX9.to(GFX10)),
    Field { name: "UTC_ERROR", ..XNACK_ERROR }.at(28, 28).on(GFX103.onward()),
    super::place::DP_RATE.on(TO_GFX10),
]]);

#[rustfmt::skip]
pub static EXCP_FLAG_PRIV: Register = register("SQ_WAVE_EXCP_FLAG_PRIV", "The traps that a wave has met", ALL_GFX12, &[&[
    field("ADDR_WATCH", 3, 0, "Watch points", "Which of the four address watch points were hit."),
    flag("MEMVIOL", 4, "Memory violation", "The wave made a memory access that is not allowed."),
    Field { name: "SAVE_CONTEXT", ..SAVE }.at(5, 5),
    ILLEGAL_INST.at(6, 6),
    HOST_TRAP.at(7, 7),
    WAVE_START.at(8, 8),
    WAVE_END.at(9, 9),
    PERF_SNAPSHOT.at(10, 10),
    TRAP_AFTER_INST.at(11, 11),
    XNACK_ERROR.at(12, 12),
    field("FIRST_MEMVIOL_SOURCE", 31, 30, "First violation's source", "Which sort of access caused the first memory violation."),
]]);

#[rustfmt::skip]
pub static EXCP_FLAG_USER: Register = register("SQ_WAVE_EXCP_FLAG_USER", "The arithmetic exceptions that have happened", ALL_GFX12, &[ARITHMETIC, &[
    BUFFER_OOB.at(30, 30),
    flag("LOD_CLAMPED", 31, "LOD was clamped", "Stays set once a texture access has had its level of detail clamped."),
]]);

#[rustfmt::skip]
pub static TRAP_CTRL: Register = register("SQ_WAVE_TRAP_CTRL", "Which events enter the trap handler", ALL_GFX12, &[ARITHMETIC, &[
    flag("ADDR_WATCH", 7, "Watch points", "Traps when an address watch point is hit."),
    flag("WAVE_END", 8, "Trap at the end", "Traps when the wave is about to end."),
    flag("TRAP_AFTER_INST", 9, "Single step", "Traps after every instruction."),
]]);
