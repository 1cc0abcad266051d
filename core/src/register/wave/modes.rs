//! A wave's modes and status flags.

use super::row::{ALL_GFX12, PUBLIC, register};
use crate::bits::{Field, field, flag};
use crate::register::Register;
use crate::register::rows::{ALL_GFX9, ALL_GFX11, GFX10_AND_11, TO_GFX8, TO_GFX11, unexplained};
use crate::target::cap::{CDNA3, CDNA4, GCN, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX125};

#[rustfmt::skip]
mod shared {
    use super::*;

    pub const SCC: Field = flag("SCC", 0, "Scalar condition", "The result of the last scalar comparison, or the carry of the last scalar sum.");
    pub const USER_PRIO: Field = field("USER_PRIO", 4, 3, "Own priority", "The priority that the wave gave itself with s_setprio; 3 is the highest.");
    pub const HALT: Field = flag("HALT", 0, "Halted", "The wave is stopped, by s_sethalt or a debugger. A trap handler still runs.");
    pub const TTRACE_EN: Field = flag("TTRACE_EN", 0, "Traced", "The wave's instructions go into the thread trace.");
    pub const PERF_EN: Field = flag("PERF_EN", 0, "Counted", "The wave counts toward the performance counters.");
    pub const COND_DBG_USER: Field = flag("COND_DBG_USER", 0, "User debug flag", "A flag for a debugger, which s_cbranch_cdbguser tests.");
    pub const COND_DBG_SYS: Field = flag("COND_DBG_SYS", 0, "System debug flag", "A flag for a debugger, which s_cbranch_cdbgsys tests.");
    pub const SCRATCH_EN: Field = flag("SCRATCH_EN", 0, "Has scratch", "The wave was given scratch memory.");
    pub const IDLE: Field = flag("IDLE", 0, "Idle", "The wave has no instruction outstanding.");
    pub const DISABLE_PERF: Field = flag("DISABLE_PERF", 0, "No counters", "Leaves the wave out of the performance counters for now.");
    pub const EXCP_EN: Field = field("EXCP_EN", 18, 12, "Exceptions that trap", "One bit for each exception that enters the trap handler. From the lowest: invalid, denormal input, float division by zero, overflow, underflow, inexact, integer division by zero, and from GFX7 address watch and memory violation.");
    pub const VGPR_MSB: &str = "Bits 9:8 of this operand's VGPR number, which is how instructions reach v256 and up. s_set_vgpr_msb writes it.";
    pub const LAUNCH_PRIORITY: &str = "The priority that the wave was launched with; 3 is the highest.";
    pub const SHARES_GROUP: &str = "The wave's workgroup has other waves too.";
}

use shared::*;

/// The names of a field that has two bits for f32, under two for f16 and f64.
macro_rules! both_widths {
    ($a:literal, $b:literal, $c:literal, $d:literal) => {
        both_widths!($a, $b, $c, $d; $a $b $c $d)
    };
    ($a:literal, $b:literal, $c:literal, $d:literal; $($high:literal)*) => {
        &[$(
            concat!("f32 ", $a, ", f64 ", $high),
            concat!("f32 ", $b, ", f64 ", $high),
            concat!("f32 ", $c, ", f64 ", $high),
            concat!("f32 ", $d, ", f64 ", $high),
        )*]
    };
}

#[rustfmt::skip]
pub static MODE: Register = register("SQ_WAVE_MODE", "Float modes and other switches that a wave may write", PUBLIC, &[&[
    field("FP_ROUND", 3, 0, "Rounding", "The low two bits are for f32, the high two for f16 and f64: 0 rounds to nearest even, 1 toward +inf, 2 toward -inf, 3 toward zero. It starts as RSRC1 says.")
        .values(both_widths!("nearest", "up", "down", "to zero")),
    field("FP_DENORM", 7, 4, "Denormals", "The low two bits are for f32, the high two for f16 and f64: 0 flushes denormal inputs and outputs, 1 only outputs, 2 only inputs, 3 keeps both. It starts as RSRC1 says.")
        .values(both_widths!("flush", "keep in", "keep out", "keep")),
    flag("DX10_CLAMP", 8, "DX10 clamp", "An instruction's clamp modifier turns NaN into 0. When off, NaN passes through.").on(TO_GFX11),
    flag("IEEE", 9, "IEEE mode", "Float instructions quiet signalling NaNs and pass them on, as IEEE 754-2008 asks.").on(TO_GFX11),
    flag("LOD_CLAMPED", 10, "LOD was clamped", "Stays set once a texture access has had its level of detail clamped.").on(TO_GFX11),
    flag("DEBUG_EN", 11, "Single step", "Enters the trap handler after every instruction.").on(GCN),
    flag("TRAP_AFTER_INST_EN", 11, "Single step", "Enters the trap handler after every instruction.").on(ALL_GFX11),
    EXCP_EN.on(GFX6),
    EXCP_EN.at(20, 12).on(TO_GFX11.without(GFX6)),
    field("DST_VGPR_MSB", 13, 12, "Result's VGPR bank", VGPR_MSB).on(GFX125),
    field("SRC0_VGPR_MSB", 15, 14, "Source 0's VGPR bank", VGPR_MSB).on(GFX125),
    field("SRC1_VGPR_MSB", 17, 16, "Source 1's VGPR bank", VGPR_MSB).on(GFX125),
    field("SRC2_VGPR_MSB", 19, 18, "Source 2's VGPR bank", VGPR_MSB).on(GFX125),
    flag("WAVE_END", 21, "Trap at the end", "Enters the trap handler when the wave is about to end.").on(ALL_GFX11),
    flag("FP16_OVFL", 23, "Clamp f16 overflow", "A 16-bit float result that overflows becomes the largest finite value instead of infinity.").on(GFX9.onward()),
    flag("POPS_PACKER0", 24, "Ordering packer 0", "A pixel shader that runs in primitive order belongs to packer 0.").on(ALL_GFX9),
    flag("SCALAR_PREFETCH_EN", 24, "Scalar prefetch", "Lets the s_prefetch instructions take effect.").on(ALL_GFX12),
    flag("POPS_PACKER1", 25, "Ordering packer 1", "A pixel shader that runs in primitive order belongs to packer 1.").on(ALL_GFX9),
    flag("REPLAY_MODE", 25, "Replay mode", "Chooses how memory instructions are replayed after a page fault. LLVM sets it as a kernel starts.").on(GFX125),
    DISABLE_PERF.at(26, 26).on(ALL_GFX9),
    flag("FLAT_SCRATCH_IS_NV", 26, "Non-volatile scratch", "Flat accesses that land in scratch count as non-volatile.").on(GFX125),
    DISABLE_PERF.at(27, 27).on(GFX10.onward()),
    flag("GPR_IDX_EN", 27, "VGPR indexing", "M0 is added to the VGPR numbers of vector instructions. s_set_gpr_idx_on sets it.").on(GFX8.to(CDNA4)),
    flag("VSKIP", 28, "Skip vector work", "Vector instructions are passed over without being issued. s_setvskip writes it.").on(GFX6.to(GFX10)),
    field("CSP", 31, 29, "Branch stack depth", "The stack pointer of the fork and join branch instructions.").on(GFX6.to(GFX10)),
]]);

#[rustfmt::skip]
pub static STATUS: Register = register("SQ_WAVE_STATUS", "What a wave is doing; ordinary code can only read it", PUBLIC, &[&[
    SCC.on(TO_GFX11),
    field("SPI_PRIO", 2, 1, "Launch priority", LAUNCH_PRIORITY).on(TO_GFX11),
    Field { name: "WAVE_PRIO", ..USER_PRIO }.on(GFX6.or(GFX7)),
    USER_PRIO.on(GFX8.onward().and(TO_GFX11)),
    flag("PRIV", 5, "Privileged", "The wave is in the trap handler, and may write the trap registers."),
    flag("TRAP_EN", 6, "Has a trap handler", "A trap handler is installed. Without one, traps are not taken."),
    TTRACE_EN.at(7, 7).on(TO_GFX11),
    flag("EXPORT_RDY", 8, "May export", "Space for the wave's exports has been set aside. An export waits until it is.").on(GFX6.to(GFX12)),
    flag("EXECZ", 9, "EXEC is zero", "No lane is active."),
    flag("VCCZ", 10, "VCC is zero", "No lane's vector condition is true."),
    flag("IN_TG", 11, "In a workgroup", SHARES_GROUP).on(TO_GFX11),
    flag("IN_WG", 11, "In a workgroup", SHARES_GROUP).on(ALL_GFX12),
    flag("IN_BARRIER", 12, "At a barrier", "The wave is waiting at s_barrier. In a hang, look for the wave of its workgroup that is not.").on(TO_GFX11),
    HALT.at(13, 13).on(TO_GFX11),
    flag("TRAP", 14, "Trap pending", "The wave will enter the trap handler as soon as it can."),
    flag("TTRACE_CU_EN", 15, "Unit is traced", "Thread trace is on for the wave's compute unit.").on(GCN),
    flag("TTRACE_SIMD_EN", 15, "SIMD is traced", "Thread trace is on for the wave's SIMD.").on(GFX10_AND_11),
    flag("TRAP_BARRIER_COMPLETE", 15, "Trap barrier done", "The barrier that is kept for the trap handler has completed.").on(ALL_GFX12),
    flag("VALID", 16, "Alive", "The slot holds a wave that has started and not ended."),
    flag("ECC_ERR", 17, "Memory error", "An error-correcting code has reported a fault.").on(TO_GFX11),
    unexplained("CLUSTER_TRAP_BARRIER_COMPLETE", 17, 17).on(GFX125),
    flag("SKIP_EXPORT", 18, "Skip exports", "The wave gets no export space, and its exports do nothing.").on(GFX6.to(GFX12)),
    PERF_EN.at(19, 19).on(TO_GFX11),
    COND_DBG_USER.at(20, 20).on(GCN),
    COND_DBG_SYS.at(21, 21).on(GCN),
    unexplained("DATA_ATC", 22, 22).on(GFX6.or(GFX7)),
    flag("ALLOW_REPLAY", 22, "May replay", "A memory instruction may be run again after a page fault (XNACK).").on(GFX8.to(CDNA4)),
    unexplained("OREO_CONFLICT", 22, 22).on(GFX11.to(GFX12)),
    unexplained("INST_ATC", 23, 23).on(TO_GFX8),
    flag("FATAL_HALT", 23, "Fatal halt", "The wave stopped on an error that it cannot continue from.").on(GFX9.onward()),
    unexplained("DISPATCH_CACHE_CTRL", 26, 24).on(GFX6.or(GFX7)),
    flag("NO_VGPRS", 24, "VGPRs released", "The wave has given its VGPRs back, ahead of its end.").on(GFX11.onward()),
    flag("LDS_PARAM_READY", 25, "Inputs in LDS", "A pixel shader's attributes have arrived in LDS.").on(GFX11.to(GFX12)),
    flag("MUST_GS_ALLOC", 26, "Must allocate", "A geometry shader has yet to send its allocation message.").on(GFX11.to(GFX12)),
    flag("MUST_EXPORT", 27, "Must export", "The wave must make an export marked `done` before it ends.").on(GFX6.to(GFX12)),
    SCRATCH_EN.at(28, 28).on(CDNA3.or(CDNA4)),
    IDLE.at(28, 28).on(GFX11.onward()),
    SCRATCH_EN.at(29, 29).on(ALL_GFX11),
    flag("WAVE64", 29, "Wave64", "The wave has 64 lanes instead of 32.").on(ALL_GFX12),
    flag("DVGPR_EN", 30, "Dynamic VGPRs", "The wave can change its number of VGPRs as it runs.").on(ALL_GFX12),
    IDLE.at(31, 31).on(CDNA3.or(CDNA4)),
    unexplained("WGP_TAKEOVER", 31, 31).on(ALL_GFX12),
]]);

#[rustfmt::skip]
pub static STATE_PRIV: Register = register("SQ_WAVE_STATE_PRIV", "The status that a trap handler saves and restores", ALL_GFX12, &[&[
    flag("WG_RR_EN", 0, "Round robin", "The SIMD takes turns among the waves of this workgroup."),
    unexplained("SLEEP_WAKEUP", 1, 1),
    flag("BARRIER_COMPLETE", 2, "Barrier done", "The workgroup's barrier has completed, and the wave has not yet waited for it."),
    flag("NAMED_BARRIER_COMPLETE", 3, "Named barrier done", "The named barrier that the wave joined has completed."),
    field("NAMED_BARRIER_ID", 8, 4, "Named barrier", "Which named barrier the wave has joined."),
    SCC.at(9, 9),
    field("SYS_PRIO", 11, 10, "Launch priority", LAUNCH_PRIORITY),
    USER_PRIO.at(13, 12),
    HALT.at(14, 14),
    flag("POISON_ERR", 15, "Poisoned data", "The wave has used data with an error that could not be corrected."),
    COND_DBG_USER.at(16, 16).on(GFX12),
    unexplained("CLUSTER_BARRIER_COMPLETE", 16, 16).on(GFX125),
    COND_DBG_SYS.at(17, 17),
    SCRATCH_EN.at(18, 18),
    PERF_EN.at(19, 19),
    TTRACE_EN.at(20, 20),
    COND_DBG_USER.at(21, 21).on(GFX125),
]]);
