//! Rows that the compute and graphics registers share.

use crate::bits::{Field, Unit, field, flag};
use crate::target::cap::{self, CDNA4, Cap, GCN, GFX6, GFX9, GFX10, GFX11, GFX12, GFX103, GFX117};

const ROUNDING: &[&str] = &["nearest even", "toward +inf", "toward -inf", "toward zero"];
const DENORMALS: &[&str] = &["flush both", "flush output", "flush input", "preserve"];

/// Where the debugger's bits exist.
pub const DEBUG_BITS: Cap = GCN.or(GFX12.onward());

/// Bits 23:0 of every stage's RSRC1.
#[rustfmt::skip]
pub const RSRC1: &[Field] = &[
    field("VGPRS", 5, 0, "VGPRs", "Vector registers for each lane, as a number of granules less one. The more a wave takes, the fewer waves fit on a SIMD.")
        .alias("GRANULATED_WORKITEM_VGPR_COUNT").unit(Unit::Vgprs).directive(230, "next_free_vgpr", 0),
    field("SGPRS", 9, 6, "SGPRs", "Scalar registers for each wave, as granules of 8 less one. The count includes VCC, the XNACK mask and flat scratch. From GFX8 the hardware hands them out in 16s.")
        .on(cap::SGPR_POOL).alias("GRANULATED_WAVEFRONT_SGPR_COUNT").unit(Unit::Sgprs).directive(240, "next_free_sgpr", 0),
    field("SGPRS", 9, 6, "SGPR field (unused)", "Has no effect here: from GFX10 every wave gets the full set of SGPRs. Older compilers filled it in all the same.")
        .on(GFX10.onward()).alias("GRANULATED_WAVEFRONT_SGPR_COUNT"),
    field("PRIORITY", 11, 10, "Priority", "The priority that a wave starts with when it competes for issue slots; 3 is the highest.").filled_at_launch(),
    field("FLOAT_ROUND_MODE_32", 13, 12, "f32 rounding", "How 32-bit float results are rounded. With the next three fields it makes up the hardware's FLOAT_MODE.")
        .values(ROUNDING).directive(300, "float_round_mode_32", 0),
    field("FLOAT_ROUND_MODE_16_64", 15, 14, "f16/f64 rounding", "How 16-bit and 64-bit float results are rounded.")
        .values(ROUNDING).directive(310, "float_round_mode_16_64", 0),
    field("FLOAT_DENORM_MODE_32", 17, 16, "f32 denormals", "Whether tiny 32-bit floats are kept or turned to zero as they enter and leave an instruction. The assembler's default flushes them. Clang keeps them, except for OpenCL on most GPUs before GFX9.")
        .values(DENORMALS).directive(320, "float_denorm_mode_32", 0),
    field("FLOAT_DENORM_MODE_16_64", 19, 18, "f16/f64 denormals", "Whether tiny 16-bit and 64-bit floats are kept or turned to zero as they enter and leave an instruction.")
        .values(DENORMALS).directive(330, "float_denorm_mode_16_64", 3),
    flag("PRIV", 20, "Privileged", "Starts the wave in the trap handler's privileged mode.").filled_at_launch(),
    flag("DX10_CLAMP", 21, "DX10 clamp", "An instruction's clamp modifier turns NaN into 0, as Direct3D 10 asks. When off, NaN passes through.")
        .on(cap::IEEE_MODE).alias("ENABLE_DX10_CLAMP").directive(340, "dx10_clamp", 1),
    flag("WG_RR_EN", 21, "Round robin", "The wave takes turns with the other waves of its SIMD. When off, the oldest wave goes first.")
        .on(GFX12.onward()).directive(420, "round_robin_scheduling", 0),
    flag("DEBUG_MODE", 22, "Single step", "Traps after every instruction, for a debugger.").on(DEBUG_BITS).filled_at_launch(),
    flag("IEEE_MODE", 23, "IEEE mode", "Float instructions quiet signalling NaNs and pass them on, as IEEE 754-2008 asks. Kernels have it on, shaders off.")
        .on(cap::IEEE_MODE).alias("ENABLE_IEEE_MODE").directive(350, "ieee_mode", 1),
    flag("DISABLE_PERF", 23, "No counters", "Leaves the wave out of the performance counters.").on(GFX12.onward()).filled_at_launch(),
];

#[rustfmt::skip]
mod movable {
    use super::*;

    pub const CDBG_USER: Field = flag("CDBG_USER", 0, "User debug flag", "A flag for a debugger, which code can test with a conditional branch.").on(DEBUG_BITS).filled_at_launch();
    pub const FP16_OVFL: Field = flag("FP16_OVFL", 0, "Clamp f16 overflow", "A 16-bit float result that overflows becomes the largest finite value instead of infinity.").on(GFX9.onward());
    pub const WGP_MODE: Field = flag("WGP_MODE", 0, "WGP mode", "A workgroup may spread over both compute units of a workgroup processor. When off (CU mode), it stays on one, with two SIMDs.").on(cap::WGP_MODE);
    pub const MEM_ORDERED: Field = flag("MEM_ORDERED", 0, "Ordered memory", "Loads and samples report completion in the order they were issued, so that one counter can wait for both.").on(GFX10.to(GFX117));
    pub const FWD_PROGRESS: Field = flag("FWD_PROGRESS", 0, "Forward progress", "Every wave gets its turn, so that one spinning on a lock cannot starve the holder. When off, the oldest wave goes first.").on(GFX10.onward());
    pub const SCRATCH_EN: Field = flag("SCRATCH_EN", 0, "Scratch", "Gives each wave private memory for its stack and spills.").alias("ENABLE_PRIVATE_SEGMENT");
    pub const USER_SGPR: Field = field("USER_SGPR", 5, 1, "User SGPRs", "How many SGPRs, from s0 up, are loaded before the wave starts. The system SGPRs come right after them.").alias("USER_SGPR_COUNT");
    pub const TRAP_PRESENT: Field = flag("TRAP_PRESENT", 6, "Trap handler", "A trap handler is installed, so traps and exceptions jump to it.").alias("ENABLE_TRAP_HANDLER").filled_at_launch();
    pub const SKIP_USGPR0: Field = flag("SKIP_USGPR0", 0, "Skip user SGPR 0", "Leaves the first user SGPR unloaded (a guess from its name).").on(GFX9.to(CDNA4)).filled_at_launch();
    pub const SHARED_VGPR_CNT: Field = field("SHARED_VGPR_CNT", 3, 0, "Shared VGPR blocks", "Blocks of 8 VGPRs that the two halves of a wave64 share when it runs one half at a time. Wave32 cannot use them.").alias("SHARED_VGPR_COUNT");

    const WAVESIZE: Field = field("WAVESIZE", 24, 12, "Scratch per lane", "Scratch memory for one whole wave, in blocks. The same bytes per lane take twice the blocks in wave64.").unit(Unit::Scratch);
    pub const TMPRING: &[Field] = &[
        field("WAVES", 11, 0, "Waves in the ring", "How many waves the scratch buffer has room for, on the whole GPU. The driver fills it in; LLVM leaves it 0.").on(GFX6.to(GFX103)),
        field("WAVES", 11, 0, "Waves per shader engine", "How many waves the scratch buffer has room for, on each shader engine. The driver fills it in; LLVM leaves it 0.").on(GFX11.onward()),
        WAVESIZE.on(GFX6.to(GFX103)),
        WAVESIZE.at(26, 12).on(GFX11.to(GFX117)),
        WAVESIZE.at(29, 12).on(GFX12.onward()),
    ];
}

pub use movable::*;
