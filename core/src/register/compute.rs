//! The registers that launch a compute kernel.

use super::Register;
use super::shader::{self, *};
use crate::bits::{Unit, field, flag};
use crate::target::cap::{self, AMDGCN, CDNA3, CDNA4, GFX6, GFX10, GFX11, GFX12, GFX117, GFX125};

pub static REGISTERS: &[&Register] = &[&RSRC1, &RSRC2, &RSRC3, &TMPRING_SIZE];

#[rustfmt::skip]
pub static RSRC1: Register = Register {
    name: "COMPUTE_PGM_RSRC1",
    title: "Register counts and float modes",
    on: AMDGCN,
    width: 32,
    addresses: &[(AMDGCN, 0xb848)],
    fields: &[shader::RSRC1, &[
        flag("BULKY", 24, "Bulky", "Only one such workgroup runs on a compute unit at a time.").filled_at_launch(),
        CDBG_USER.at(25, 25),
        FP16_OVFL.at(26, 26).directive(360, "fp16_overflow", 0),
        flag("FLAT_SCRATCH_IS_NV", 27, "Non-volatile scratch", "Flat accesses that land in scratch count as non-volatile, whatever the instruction says.").on(GFX125),
        WGP_MODE.at(29, 29).directive(380, "workgroup_processor_mode", 1),
        MEM_ORDERED.at(30, 30).on(GFX10.onward()).directive(390, "memory_ordered", 1),
        FWD_PROGRESS.at(31, 31).directive(395, "forward_progress", 1),
    ]],
};

const DYNAMIC_VGPR: crate::bits::Field = flag(
    "DYNAMIC_VGPR",
    6,
    "Dynamic VGPRs",
    "A wave starts with one block of VGPRs and asks for more as it runs.",
)
.alias("ENABLE_DYNAMIC_VGPR");

#[rustfmt::skip]
pub static RSRC2: Register = Register {
    name: "COMPUTE_PGM_RSRC2",
    title: "What a wave is given at launch",
    on: AMDGCN,
    width: 32,
    addresses: &[(AMDGCN, 0xb84c)],
    fields: &[&[
        SCRATCH_EN.on(cap::MANUAL_SCRATCH).directive(170, "system_sgpr_private_segment_wavefront_offset", 0),
        SCRATCH_EN.on(cap::ARCHITECTED_SCRATCH).directive(170, "enable_private_segment", 0),
        USER_SGPR.on(GFX6.to(GFX12)).directive(40, "user_sgpr_count", 0),
        USER_SGPR.at(6, 1).on(GFX125.onward()).directive(40, "user_sgpr_count", 0),
        TRAP_PRESENT.on(GFX6.to(GFX117)),
        DYNAMIC_VGPR.on(GFX12),
        flag("TGID_X_EN", 7, "Workgroup id X", "Tells the wave its workgroup's X position in the grid.")
            .alias("ENABLE_SGPR_WORKGROUP_ID_X").directive(180, "system_sgpr_workgroup_id_x", 1),
        flag("TGID_Y_EN", 8, "Workgroup id Y", "Tells the wave its workgroup's Y position in the grid.")
            .alias("ENABLE_SGPR_WORKGROUP_ID_Y").directive(190, "system_sgpr_workgroup_id_y", 0),
        flag("TGID_Z_EN", 9, "Workgroup id Z", "Tells the wave its workgroup's Z position in the grid.")
            .alias("ENABLE_SGPR_WORKGROUP_ID_Z").directive(200, "system_sgpr_workgroup_id_z", 0),
        flag("TG_SIZE_EN", 10, "Workgroup info", "Loads an SGPR with the number of waves in the workgroup and a flag for the first of them.")
            .alias("ENABLE_SGPR_WORKGROUP_INFO").directive(210, "system_sgpr_workgroup_info", 0),
        field("TIDIG_COMP_CNT", 12, 11, "Work-item ids", "Which coordinates of its place in the workgroup each lane finds in its VGPRs.")
            .alias("ENABLE_VGPR_WORKITEM_ID").values(&["X", "X, Y", "X, Y, Z", "undefined"]).directive(220, "system_vgpr_workitem_id", 0),
        flag("EXCP_EN_ADDRESS_WATCH", 13, "Trap: address watch", "Traps when the wave touches an address that a debugger watches. The low bit of the hardware's EXCP_EN_MSB.")
            .alias("ENABLE_EXCEPTION_ADDRESS_WATCH").filled_at_launch(),
        flag("EXCP_EN_MEMORY", 14, "Trap: bad address", "Traps on a memory violation. The high bit of the hardware's EXCP_EN_MSB.")
            .alias("ENABLE_EXCEPTION_MEMORY").filled_at_launch(),
        field("LDS_SIZE", 23, 15, "LDS bytes", "Shared memory for each workgroup, in blocks. For a descriptor it is worked out at launch, from the fixed size and the dispatch.")
            .alias("GRANULATED_LDS_SIZE").unit(Unit::Lds).filled_at_launch(),
        flag("EXCP_EN_INVALID", 24, "Trap: invalid op", "Traps on an invalid float operation, such as infinity minus infinity. Bits 30:24 are the hardware's EXCP_EN.")
            .alias("ENABLE_EXCEPTION_IEEE_754_FP_INVALID_OPERATION").directive(430, "exception_fp_ieee_invalid_op", 0),
        flag("EXCP_EN_DENORMAL", 25, "Trap: denormal", "Traps when a float input is denormal.")
            .alias("ENABLE_EXCEPTION_FP_DENORMAL_SOURCE").directive(440, "exception_fp_denorm_src", 0),
        flag("EXCP_EN_DIV_ZERO", 26, "Trap: float ÷ 0", "Traps on a float division by zero.")
            .alias("ENABLE_EXCEPTION_IEEE_754_FP_DIVISION_BY_ZERO").directive(450, "exception_fp_ieee_div_zero", 0),
        flag("EXCP_EN_OVERFLOW", 27, "Trap: overflow", "Traps when a float result is too large.")
            .alias("ENABLE_EXCEPTION_IEEE_754_FP_OVERFLOW").directive(460, "exception_fp_ieee_overflow", 0),
        flag("EXCP_EN_UNDERFLOW", 28, "Trap: underflow", "Traps when a float result is too small.")
            .alias("ENABLE_EXCEPTION_IEEE_754_FP_UNDERFLOW").directive(470, "exception_fp_ieee_underflow", 0),
        flag("EXCP_EN_INEXACT", 29, "Trap: inexact", "Traps when a float result had to be rounded.")
            .alias("ENABLE_EXCEPTION_IEEE_754_FP_INEXACT").directive(480, "exception_fp_ieee_inexact", 0),
        flag("EXCP_EN_INT_DIV_ZERO", 30, "Trap: integer ÷ 0", "Traps when the reciprocal that starts an integer division is given zero.")
            .alias("ENABLE_EXCEPTION_INT_DIVIDE_BY_ZERO").directive(490, "exception_int_div_zero", 0),
        SKIP_USGPR0.at(31, 31),
        flag("WGP_TAKEOVER", 31, "WGP takeover", "Reserves a whole workgroup processor for the workgroup (a guess from its name).").on(GFX12).filled_at_launch(),
    ]],
};

const INST_PREF_SIZE: crate::bits::Field = field(
    "INST_PREF_SIZE",
    9,
    4,
    "Prefetch lines",
    "How much code is fetched before the wave starts, in lines of 128 bytes.",
)
.unit(Unit::Steps(128, "byte"))
.directive(410, "inst_pref_size", 0);

#[rustfmt::skip]
pub static RSRC3: Register = Register {
    name: "COMPUTE_PGM_RSRC3",
    title: "What later generations added",
    on: AMDGCN,
    width: 32,
    addresses: &[(cap::UNIFIED_VGPRS, 0xb8b4), (GFX10.onward(), 0xb8a0)],
    fields: &[&[
        field("ACCUM_OFFSET", 5, 0, "First AGPR", "Where a wave's vector registers are split: those below are VGPRs, and a0 is the first at or above it. Stored in steps of 4, less one.")
            .on(cap::UNIFIED_VGPRS).unit(Unit::AccumOffset).directive(250, "accum_offset", 0),
        SHARED_VGPR_CNT.on(cap::SHARED_VGPRS).unit(Unit::Steps(8, "VGPR")).directive(400, "shared_vgpr_count", 0),
        INST_PREF_SIZE.on(GFX11.to(GFX117)),
        INST_PREF_SIZE.at(11, 4).on(GFX12.onward()),
        flag("TRAP_ON_START", 10, "Trap at start", "Enters the trap handler before the wave's first instruction.")
            .on(CDNA3.or(CDNA4).or(GFX11.to(GFX117))).filled_at_launch(),
        flag("TRAP_ON_END", 11, "Trap at end", "Enters the trap handler when the wave ends.")
            .on(CDNA3.or(CDNA4).or(GFX11.to(GFX117))).filled_at_launch(),
        flag("GLG_EN", 13, "Group launch", "Turns on the group launch guarantee for the dispatch.").on(GFX12.onward()),
        field("NAMED_BAR_CNT", 16, 14, "Named barrier blocks", "Named barriers for each workgroup, in blocks of 4.")
            .on(GFX125.onward()).unit(Unit::Steps(4, "barrier")).directive(260, "named_barrier_count", 0),
        flag("TG_SPLIT", 16, "Split workgroups", "A workgroup's waves may run on different compute units. They can then use neither LDS nor s_barrier.")
            .on(cap::UNIFIED_VGPRS).directive(370, "tg_split", 0),
        DYNAMIC_VGPR.at(17, 17).on(GFX125),
        field("TCP_SPLIT", 20, 18, "LDS share of cache", "How much of the memory that LDS and the vector cache share should be LDS.")
            .on(GFX125).values(&["no preference", "0 KiB", "64 KiB", "128 KiB", "192 KiB", "256 KiB", "320 KiB", "384 KiB"]),
        flag("ENABLE_DIDT_THROTTLE", 21, "Current throttling", "Slows the compute pipes when the current they draw changes too fast.").on(GFX125),
        flag("IMAGE_OP", 31, "Uses images", "The kernel reads images, so in a graphics pipeline it waits for earlier stages to finish writing them.").on(GFX11.onward()),
    ]],
};

pub static TMPRING_SIZE: Register = Register {
    name: "COMPUTE_TMPRING_SIZE",
    title: "Scratch memory for compute",
    on: AMDGCN,
    width: 32,
    addresses: &[(AMDGCN, 0xb860)],
    fields: &[TMPRING],
};
