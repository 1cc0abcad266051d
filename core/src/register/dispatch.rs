//! The registers that a driver writes to start a grid of workgroups.

use super::Register;
use super::rows::{ALL_GFX9, ALL_GFX11, TO_GFX8, TO_GFX11, unexplained};
use crate::bits::{Field, field, flag};
use crate::target::cap::{AMDGCN, CDNA2, Cap, GCN, GFX6, GFX7, GFX9, GFX10, GFX11, GFX12};

/// A register whose one address is the same on every GPU that has it.
macro_rules! register {
    ($name:expr, $title:expr, $on:expr, $address:expr, $fields:expr) => {
        Register {
            name: $name,
            title: $title,
            on: $on,
            width: 32,
            addresses: &[($on, $address)],
            fields: $fields,
        }
    };
}

#[rustfmt::skip]
pub static REGISTERS: &[&Register] = &[
    &INITIATOR, &DIM_X, &DIM_Y, &DIM_Z, &START_X, &START_Y, &START_Z,
    &NUM_THREAD_X, &NUM_THREAD_Y, &NUM_THREAD_Z, &PGM_LO, &PGM_HI,
    &SCRATCH_BASE_LO, &SCRATCH_BASE_HI, &RESOURCE_LIMITS, &INTERLEAVE,
    &USER_DATA[0], &USER_DATA[1], &USER_DATA[2], &USER_DATA[3],
    &USER_DATA[4], &USER_DATA[5], &USER_DATA[6], &USER_DATA[7],
    &USER_DATA[8], &USER_DATA[9], &USER_DATA[10], &USER_DATA[11],
    &USER_DATA[12], &USER_DATA[13], &USER_DATA[14], &USER_DATA[15],
    &ENGINES[0], &ENGINES[1], &ENGINES[2], &ENGINES[3], &ENGINES[4], &ENGINES[5], &ENGINES[6],
    &ENGINES[7], &ENGINES[8], &ENGINES[9], &ENGINES[10], &ENGINES[11], &ENGINES[12],
];

#[rustfmt::skip]
pub static INITIATOR: Register = register!("COMPUTE_DISPATCH_INITIATOR", "Writing it starts a dispatch", AMDGCN, 0xb800, &[&[
    flag("COMPUTE_SHADER_EN", 0, "Run", "Launches the grid. With this off, the write starts nothing."),
    flag("PARTIAL_TG_EN", 1, "Partial workgroups", "The last workgroup along each axis takes the size in NUM_THREAD_PARTIAL."),
    flag("FORCE_START_AT_000", 2, "Start at 0, 0, 0", "Workgroup ids begin at 0, whatever the START registers hold."),
    flag("ORDERED_APPEND_ENBL", 3, "Ordered append", "Gives waves the launch-order ids that ds_ordered_count needs."),
    unexplained("ORDERED_APPEND_MODE", 4, 4),
    flag("USE_THREAD_DIMENSIONS", 5, "Sizes in work-items", "The dispatch's three sizes count work-items instead of workgroups."),
    flag("ORDER_MODE", 6, "Out-of-order launch", "Waves may be launched out of order. Mesa sets it from GFX7."),
    unexplained("DISPATCH_CACHE_CNTL", 9, 7).on(TO_GFX8),
    flag("SCALAR_L1_INV_VOL", 10, "Invalidate scalar cache", "Drops the volatile lines of the scalar cache before the dispatch."),
    flag("VECTOR_L1_INV_VOL", 11, "Invalidate vector cache", "Drops the volatile lines of the first vector cache before the dispatch."),
    unexplained("DATA_ATC", 12, 12).on(TO_GFX8),
    flag("RESERVED", 12, "Reserved", "AMD's tables list this bit as reserved. Keep it 0.").on(GFX9.onward().and(TO_GFX11)),
    unexplained("PING_PONG_EN", 12, 12).on(GFX12.onward()),
    flag("TUNNEL_ENABLE", 13, "Tunnel", "Lets a high-priority queue's dispatch hold back other work until it has launched.").on(GFX10.onward()),
    unexplained("RESTORE", 14, 14),
    flag("CS_W32_EN", 15, "Wave32", "Waves have 32 lanes instead of 64. This also decides the granule of RSRC1's VGPR count.").on(GFX10.onward()),
    flag("AMP_SHADER_EN", 16, "Task shader", "The dispatch runs a task (amplification) shader.").on(GFX11.onward()),
    flag("DISABLE_DISP_PREMPT_EN", 17, "No preemption", "The dispatch cannot be preempted part-way. The name is misspelt in AMD's tables.").on(GFX11.onward()),
    flag("INTERLEAVE_2D_EN", 18, "2D interleave", "Workgroups go to shader engines in tiles, whose size is in COMPUTE_DISPATCH_INTERLEAVE.").on(GFX12.onward()),
    unexplained("TTRACE_QUEUE_ID", 31, 29).on(GFX12.onward()),
]]);

#[rustfmt::skip]
mod grid {
    use super::*;

    const DIM: &[&[Field]] = &[&[field("SIZE", 31, 0, "Workgroups", "How many workgroups there are along this axis. When START is in use, this is the id after the last, not a count.")]];
    pub static DIM_X: Register = register!("COMPUTE_DIM_X", "Workgroups along X", AMDGCN, 0xb804, DIM);
    pub static DIM_Y: Register = register!("COMPUTE_DIM_Y", "Workgroups along Y", AMDGCN, 0xb808, DIM);
    pub static DIM_Z: Register = register!("COMPUTE_DIM_Z", "Workgroups along Z", AMDGCN, 0xb80c, DIM);

    const START: &[&[Field]] = &[&[field("START", 31, 0, "First workgroup", "The id of the first workgroup along this axis, unless FORCE_START_AT_000 is set.")]];
    pub static START_X: Register = register!("COMPUTE_START_X", "The first workgroup along X", AMDGCN, 0xb810, START);
    pub static START_Y: Register = register!("COMPUTE_START_Y", "The first workgroup along Y", AMDGCN, 0xb814, START);
    pub static START_Z: Register = register!("COMPUTE_START_Z", "The first workgroup along Z", AMDGCN, 0xb818, START);

    const FULL: Field = field("NUM_THREAD_FULL", 15, 0, "Workgroup size", "Work-items in a whole workgroup along this axis. It is the true size, not one less.");
    const PARTIAL: Field = field("NUM_THREAD_PARTIAL", 31, 16, "Last workgroup's size", "Work-items along this axis in the last workgroup, when PARTIAL_TG_EN is set.");
    const NARROWED: &[Field] = &[FULL.on(TO_GFX11), FULL.at(12, 0).on(GFX12.onward()), PARTIAL];
    pub static NUM_THREAD_X: Register = register!("COMPUTE_NUM_THREAD_X", "A workgroup's size along X", AMDGCN, 0xb81c,
        &[NARROWED, &[unexplained("INTERLEAVE_BITS_X", 15, 13).on(GFX12.onward())]]);
    pub static NUM_THREAD_Y: Register = register!("COMPUTE_NUM_THREAD_Y", "A workgroup's size along Y", AMDGCN, 0xb820,
        &[NARROWED, &[unexplained("INTERLEAVE_BITS_Y", 15, 13).on(GFX12.onward())]]);
    pub static NUM_THREAD_Z: Register = register!("COMPUTE_NUM_THREAD_Z", "A workgroup's size along Z", AMDGCN, 0xb824, &[&[FULL, PARTIAL]]);
}

pub use grid::*;

#[rustfmt::skip]
pub static PGM_LO: Register = register!("COMPUTE_PGM_LO", "Where the kernel's code is", AMDGCN, 0xb830, &[&[
    field("DATA", 31, 0, "Code address 39:8", "Bits 39:8 of the first instruction's address, which is why code is aligned to 256 bytes."),
]]);

#[rustfmt::skip]
pub static PGM_HI: Register = register!("COMPUTE_PGM_HI", "The top of the code's address", AMDGCN, 0xb834, &[&[
    field("DATA", 7, 0, "Code address 47:40", "Bits 47:40 of the first instruction's address. Drivers often write it once, in a preamble."),
    unexplained("INST_ATC", 8, 8).on(TO_GFX8),
]]);

#[rustfmt::skip]
pub static SCRATCH_BASE_LO: Register = register!("COMPUTE_DISPATCH_SCRATCH_BASE_LO", "Where scratch memory is", GFX9.onward(), 0xb840, &[&[
    field("DATA", 31, 0, "Scratch address 39:8", "Bits 39:8 of the scratch buffer's address. Mesa writes it from GFX11, where the hardware sets up scratch itself."),
]]);

#[rustfmt::skip]
pub static SCRATCH_BASE_HI: Register = register!("COMPUTE_DISPATCH_SCRATCH_BASE_HI", "The top of scratch memory's address", GFX9.onward(), 0xb844, &[&[
    field("DATA", 7, 0, "Scratch address 47:40", "Bits 47:40 of the scratch buffer's address."),
]]);

#[rustfmt::skip]
pub static RESOURCE_LIMITS: Register = register!("COMPUTE_RESOURCE_LIMITS", "How much of the GPU a dispatch may take", AMDGCN, 0xb854, &[&[
    field("WAVES_PER_SH", 5, 0, "Wave limit, in 16s", "The most waves on one shader array at a time, in steps of 16. 0 means no limit.").on(GFX6),
    field("WAVES_PER_SH", 9, 0, "Wave limit", "The most waves on one shader array at a time; from GFX12, on one shader engine. 0 means no limit.").on(GFX7.onward()),
    field("TG_PER_CU", 15, 12, "Workgroup limit", "The most workgroups on one compute unit at a time. 0 means no limit."),
    unexplained("LOCK_THRESHOLD", 21, 16),
    flag("SIMD_DEST_CNTL", 22, "SIMD choice", "Changes how a workgroup's waves are dealt to SIMDs. Mesa sets it when their number is a multiple of 4."),
    flag("FORCE_SIMD_DIST", 23, "Even spread", "Spreads waves evenly over a compute unit's SIMDs. Mesa sets it for workgroups of one wave."),
    field("CU_GROUP_COUNT", 26, 24, "Workgroups in a row", "How many workgroups go to one compute unit before the next gets any, less one."),
    unexplained("SIMD_DISABLE", 30, 27).on(ALL_GFX9),
]]);

#[rustfmt::skip]
pub static INTERLEAVE: Register = register!("COMPUTE_DISPATCH_INTERLEAVE", "How a grid is dealt to shader engines", GFX11.onward(), 0xb8bc, &[&[
    field("INTERLEAVE", 9, 0, "Work-items per turn", "How many work-items go to one shader engine before the next gets any.").on(ALL_GFX11),
    field("INTERLEAVE_1D", 9, 0, "Work-items per turn", "How many work-items go to one shader engine before the next gets any.").on(GFX12.onward()),
    field("INTERLEAVE_2D_X_SIZE", 19, 16, "Tile width", "With INTERLEAVE_2D_EN, the log2 of a tile's width in workgroups.").on(GFX12.onward()),
    field("INTERLEAVE_2D_Y_SIZE", 27, 24, "Tile height", "With INTERLEAVE_2D_EN, the log2 of a tile's height in workgroups.").on(GFX12.onward()),
]]);

#[rustfmt::skip]
const USER_WORD: &[&[Field]] = &[&[
    field("DATA", 31, 0, "User data", "Copied to the SGPR of the same number as each wave starts, if RSRC2's USER_SGPR reaches that far."),
]];

macro_rules! user_data {
    ($($n:literal)*) => {
        [$(register!(
            concat!("COMPUTE_USER_DATA_", $n),
            concat!("The first value of s", $n),
            AMDGCN,
            0xb900 + 4 * $n,
            USER_WORD
        )),*]
    };
}

/// By the number of the SGPR that each fills.
pub static USER_DATA: [Register; 16] = user_data!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

const MASK_TITLE: &str = "Which compute units of one shader engine may be used";
const MASK_MEANING: &str = "One bit for each compute unit that may take this queue's waves.";
const ARRAY_MASKS: &[&[Field]] = &[&[
    field("SH0_CU_EN", 15, 0, "First array", MASK_MEANING).on(GCN),
    field("SH1_CU_EN", 31, 16, "Second array", MASK_MEANING).on(GCN),
    field("SA0_CU_EN", 15, 0, "First array", MASK_MEANING).on(GFX10.onward()),
    field("SA1_CU_EN", 31, 16, "Second array", MASK_MEANING).on(GFX10.onward()),
]];
const WHOLE_MASK: &[&[Field]] = &[&[field("CU_EN", 31, 0, "Compute units", MASK_MEANING)]];

/// Engines 4 to 7 came with CDNA, and got other addresses on GFX11.
const fn later_engine(name: &'static str, addresses: &'static [(Cap, u32)]) -> Register {
    let on = CDNA2.or(GFX11.onward());
    Register { name, title: MASK_TITLE, on, width: 32, addresses, fields: ARRAY_MASKS }
}

#[rustfmt::skip]
static ENGINES: [Register; 13] = [
    register!("COMPUTE_STATIC_THREAD_MGMT_SE0", MASK_TITLE, GCN, 0xb858, ARRAY_MASKS),
    register!("COMPUTE_STATIC_THREAD_MGMT_SE1", MASK_TITLE, GCN, 0xb85c, ARRAY_MASKS),
    register!("COMPUTE_STATIC_THREAD_MGMT_SE2", MASK_TITLE, GCN.without(GFX6), 0xb864, ARRAY_MASKS),
    register!("COMPUTE_STATIC_THREAD_MGMT_SE3", MASK_TITLE, GCN.without(GFX6), 0xb868, ARRAY_MASKS),
    register!("COMPUTE_DESTINATION_EN_SE0", MASK_TITLE, GFX10.onward(), 0xb858, WHOLE_MASK),
    register!("COMPUTE_DESTINATION_EN_SE1", MASK_TITLE, GFX10.onward(), 0xb85c, WHOLE_MASK),
    register!("COMPUTE_DESTINATION_EN_SE2", MASK_TITLE, GFX10.onward(), 0xb864, WHOLE_MASK),
    register!("COMPUTE_DESTINATION_EN_SE3", MASK_TITLE, GFX10.onward(), 0xb868, WHOLE_MASK),
    later_engine("COMPUTE_STATIC_THREAD_MGMT_SE4", &[(CDNA2, 0xb894), (GFX11.onward(), 0xb8ac)]),
    later_engine("COMPUTE_STATIC_THREAD_MGMT_SE5", &[(CDNA2, 0xb898), (GFX11.onward(), 0xb8b0)]),
    later_engine("COMPUTE_STATIC_THREAD_MGMT_SE6", &[(CDNA2, 0xb89c), (GFX11.onward(), 0xb8b4)]),
    later_engine("COMPUTE_STATIC_THREAD_MGMT_SE7", &[(CDNA2, 0xb8a0), (GFX11.onward(), 0xb8b8)]),
    register!("COMPUTE_STATIC_THREAD_MGMT_SE8", MASK_TITLE, GFX12.onward(), 0xb88c, ARRAY_MASKS),
];
