//! Where a wave runs, what it holds there, and what it has in flight.

use super::row::{ALL_GFX12, PUBLIC, register};
use crate::bits::{Field, Unit, field, flag};
use crate::register::Register;
use crate::register::rows::{
    ALL_GFX9, ALL_GFX10, ALL_GFX11, GFX10_AND_11, TO_GFX10, TO_GFX11, unexplained,
};
use crate::target::cap::{
    CDNA1, CDNA4, Cap, GCN, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX103, GFX125,
    UNIFIED_VGPRS,
};

const SPLIT_VGPRS: Cap = GFX6.to(CDNA1);

#[rustfmt::skip]
mod parts {
    use super::*;

    pub const WAVE_ID: Field = field("WAVE_ID", 3, 0, "Wave slot", "Which of its SIMD's slots the wave is in.");
    pub const SIMD_ID: Field = field("SIMD_ID", 5, 4, "SIMD", "Which SIMD of its compute unit or WGP runs the wave.");
    pub const PIPE_ID: Field = field("PIPE_ID", 7, 6, "Pipe", "The command processor's pipe that dispatched the wave.");
    pub const SE_ID: Field = field("SE_ID", 14, 13, "Shader engine", "Which shader engine the wave is in.");
    pub const VM_ID: Field = field("VM_ID", 23, 20, "Address space", "The virtual memory id, which stands for the process.");
    pub const QUEUE_ID: Field = field("QUEUE_ID", 26, 24, "Queue", "The hardware queue, within its pipe, that dispatched the wave.");
    pub const STATE_ID: Field = field("STATE_ID", 29, 27, "Graphics context", "Which copy of the graphics state the wave uses. Compute does not use it.");
    pub const ME_ID: Field = field("ME_ID", 31, 30, "Micro engine", "The command processor's engine that dispatched the wave: 0 is graphics, and the others compute.");
    pub const DP_RATE: Field = field("DP_RATE", 31, 29, "f64 rate", "A code for how fast this GPU does 64-bit float arithmetic.");
    pub const ARRAY: &str = "Which shader array of its engine the wave is in.";
    pub const GROUP_SLOT: &str = "The slot that the wave's workgroup has on its compute unit or WGP. It is not the workgroup's id in the grid.";

    pub const GCN_ID: &[Field] = &[
        WAVE_ID, SIMD_ID, PIPE_ID,
        field("CU_ID", 11, 8, "Compute unit", "Which compute unit of its shader array runs the wave."),
        flag("SH_ID", 12, "Shader array", ARRAY),
        field("TG_ID", 19, 16, "Workgroup slot", GROUP_SLOT),
        VM_ID, QUEUE_ID, STATE_ID, ME_ID,
    ];

    pub const VGPR_BASE: Field = field("VGPR_BASE", 5, 0, "First VGPR block", "Where the wave's VGPRs begin in the SIMD's file, in blocks.");
    pub const VGPR_SIZE: Field = field("VGPR_SIZE", 13, 8, "VGPR blocks, less one", "The wave has 4 × (n + 1) VGPRs.");
    pub const SGPR_BASE: Field = field("SGPR_BASE", 21, 16, "First SGPR block", "Where the wave's SGPRs begin in the SIMD's file, in blocks.");
    pub const LDS_BASE: Field = field("LDS_BASE", 7, 0, "First LDS block", "Where the workgroup's LDS begins, in blocks.");
    pub const LDS_SIZE: Field = field("LDS_SIZE", 20, 12, "LDS", "The size of the workgroup's LDS, in whole blocks.").unit(Unit::Steps(256, "bytes"));

    pub const VM_CNT: Field = field("VM_CNT", 3, 0, "Vector memory pending", "Vector memory instructions that have not finished: what vmcnt waits on. On GFX9 and GFX10, its low 4 bits.");
    pub const EXP_CNT: Field = field("EXP_CNT", 6, 4, "Exports pending", "Exports and GDS instructions that have not yet read their VGPRs: what expcnt waits on.");
    pub const LGKM_CNT: Field = field("LGKM_CNT", 11, 8, "LDS and scalar pending", "LDS, GDS, scalar memory and message instructions that have not finished: what lgkmcnt waits on. On GFX10, its low 4 bits.");
    pub const VALU_CNT: Field = field("VALU_CNT", 14, 12, "Vector ALU pending", "Vector ALU instructions that have not finished.");
    pub const RCNT: Field = field("RCNT", 19, 16, "Replay count", "Part of the state for replaying memory instructions after a page fault. A trap handler saves and restores it.");
    pub const INST_PREFETCH: Field = field("INST_PREFETCH", 1, 0, "Instruction prefetch", "The mode that decides how far ahead instructions are fetched.");
    pub const FWD_PROGRESS: Field = flag("FWD_PROGRESS", 10, "Forward progress", "The wave was launched with RSRC1's FWD_PROGRESS.");
}

pub(super) use parts::DP_RATE;
use parts::*;

#[rustfmt::skip]
pub static HW_ID: Register = register("SQ_WAVE_HW_ID", "Where a wave runs, and who launched it", GCN, &[GCN_ID, &[
    SE_ID.at(13, 13).on(GFX6),
    SE_ID.on(GFX7.to(CDNA1)),
    SE_ID.at(15, 13).on(UNIFIED_VGPRS),
]]);

#[rustfmt::skip]
pub static HW_ID_LEGACY: Register = register("SQ_WAVE_HW_ID_LEGACY", "Where a wave runs, in GFX9's layout", ALL_GFX10, &[GCN_ID, &[
    SE_ID,
    flag("WAVE_ID_MSB", 15, "Wave slot, bit 4", "The top bit of the wave's slot number."),
]]);

#[rustfmt::skip]
pub static HW_ID1: Register = register("SQ_WAVE_HW_ID1", "Where a wave runs", GFX10.onward(), &[&[
    WAVE_ID.at(4, 0),
    SIMD_ID.at(9, 8),
    field("WGP_ID", 13, 10, "WGP", "Which workgroup processor of its shader array runs the wave."),
    flag("SA_ID", 16, "Shader array", ARRAY),
    SE_ID.at(19, 18).on(ALL_GFX10),
    SE_ID.at(20, 18).on(GFX11.to(GFX12)),
    DP_RATE.on(GFX11.onward()),
]]);

#[rustfmt::skip]
pub static HW_ID2: Register = register("SQ_WAVE_HW_ID2", "Who launched a wave", GFX10.onward(), &[&[
    QUEUE_ID.at(3, 0),
    PIPE_ID.at(5, 4),
    ME_ID.at(9, 8),
    STATE_ID.at(14, 12),
    field("WG_ID", 20, 16, "Workgroup slot", GROUP_SLOT),
    VM_ID.at(27, 24),
    unexplained("COMPAT_LEVEL", 30, 29).on(GFX10),
]]);

#[rustfmt::skip]
pub static GPR_ALLOC: Register = register("SQ_WAVE_GPR_ALLOC", "The registers that a wave was given", PUBLIC, &[&[
    VGPR_BASE.on(GCN),
    VGPR_BASE.at(7, 0).on(ALL_GFX10.or(GFX125)),
    VGPR_BASE.at(8, 0).on(GFX11.to(GFX12)),
    VGPR_SIZE.on(SPLIT_VGPRS),
    field("VGPR_SIZE", 11, 6, "VGPR blocks, less one", "The wave has 8 × (n + 1) VGPRs and AGPRs together.").on(UNIFIED_VGPRS),
    VGPR_SIZE.at(15, 8).on(ALL_GFX10),
    VGPR_SIZE.at(19, 12).on(GFX11.to(GFX12)),
    field("VGPR_SIZE", 19, 12, "VGPR blocks, less one", "How many blocks of VGPRs the wave has, less one.").on(GFX125),
    field("ACCV_OFFSET", 17, 12, "First AGPR", "AGPRs begin at register 4 × (n + 1), as RSRC3's ACCUM_OFFSET asked.").on(UNIFIED_VGPRS),
    SGPR_BASE.on(SPLIT_VGPRS),
    SGPR_BASE.at(23, 18).on(UNIFIED_VGPRS),
    SGPR_BASE.at(23, 16).on(ALL_GFX10),
    field("SGPR_SIZE", 27, 24, "SGPR blocks, less one", "How many blocks of SGPRs the wave has, less one. On GFX8 and GFX9 a block is 16.").on(TO_GFX10),
]]);

#[rustfmt::skip]
pub static LDS_ALLOC: Register = register("SQ_WAVE_LDS_ALLOC", "The LDS that a wave's workgroup was given", PUBLIC, &[&[
    LDS_BASE.on(GCN.or(GFX12)),
    LDS_BASE.at(8, 0).on(GFX10_AND_11.or(GFX125)),
    field("LDS_SIZE", 20, 12, "LDS blocks", "How many blocks of LDS the workgroup has.").on(GFX6.or(GFX7)),
    LDS_SIZE.on(GFX8.onward().and(TO_GFX11).without(CDNA4)),
    LDS_SIZE.at(22, 12).on(CDNA4),
    LDS_SIZE.unit(Unit::Steps(512, "bytes")).on(GFX12),
    LDS_SIZE.unit(Unit::Steps(1024, "bytes")).on(GFX125),
    field("VGPR_SHARED_SIZE", 27, 24, "Shared VGPR blocks", "Blocks of 8 VGPRs that the two halves of a wave64 share.").on(GFX10.onward()),
]]);

#[rustfmt::skip]
pub static IB_STS: Register = register("SQ_WAVE_IB_STS", "The instructions that a wave has in flight", PUBLIC, &[&[
    VM_CNT.on(TO_GFX10),
    VM_CNT.at(15, 10).on(ALL_GFX11),
    field("VM_CNT_HI", 23, 22, "Vector memory, bits 5:4", "The top two bits of VM_CNT.").on(GFX9.to(GFX103)),
    EXP_CNT.on(TO_GFX10),
    EXP_CNT.at(2, 0).on(GFX11.onward()),
    LGKM_CNT.at(12, 8).on(GFX6),
    LGKM_CNT.on(GFX7.to(GFX103)),
    LGKM_CNT.at(9, 4).on(ALL_GFX11),
    flag("LGKM_CNT_BIT4", 7, "LDS and scalar, bit 4", "Adds 16 to LGKM_CNT.").on(ALL_GFX10),
    flag("LGKM_CNT_BIT5", 24, "LDS and scalar, bit 5", "Adds 32 to LGKM_CNT.").on(ALL_GFX10),
    VALU_CNT.at(15, 13).on(GFX6),
    VALU_CNT.on(GFX7.to(GFX103)),
    Field { name: "FIRST_REPLAY", label: "First replay", ..RCNT }.at(15, 15).on(GFX8.to(GFX10)),
    RCNT.on(GFX8),
    RCNT.at(20, 16).on(ALL_GFX9),
    RCNT.at(21, 16).on(GFX10),
    Field { name: "REPLAY_W64H", label: "Replay high half", ..RCNT }.at(25, 25).on(GFX10),
    field("VS_CNT", 31, 26, "Stores pending", "Vector memory stores that have not finished: what s_waitcnt_vscnt waits on.").on(GFX10_AND_11),
    field("DS_CNT", 8, 3, "LDS pending", "LDS instructions that have not finished: what s_wait_dscnt waits on.").on(ALL_GFX12),
    field("LOAD_CNT", 14, 9, "Loads pending", "Vector memory loads that have not finished: what s_wait_loadcnt waits on.").on(ALL_GFX12),
    field("SAMPLE_CNT", 20, 15, "Samples pending", "Image samples that have not finished: what s_wait_samplecnt waits on.").on(ALL_GFX12),
    field("BVH_CNT", 23, 21, "Ray tests pending", "Ray intersection instructions that have not finished: what s_wait_bvhcnt waits on.").on(ALL_GFX12),
    field("STORE_CNT", 29, 24, "Stores pending", "Vector memory stores that have not finished: what s_wait_storecnt waits on.").on(ALL_GFX12),
]]);

#[rustfmt::skip]
pub static IB_STS2: Register = register("SQ_WAVE_IB_STS2", "More of a wave's issue state", GFX10.onward(), &[&[
    INST_PREFETCH.on(GFX10_AND_11),
    INST_PREFETCH.at(29, 28).on(ALL_GFX12),
    field("KM_CNT", 4, 0, "Scalar loads pending", "Scalar memory and message instructions that have not finished: what s_wait_kmcnt waits on.").on(ALL_GFX12),
    field("CLUSTER_ID", 9, 6, "Cluster slot", "Not 0 when the wave's workgroup belongs to a cluster.").on(GFX125),
    unexplained("RESOURCE_OVERRIDE", 7, 7).on(ALL_GFX10),
    unexplained("MEM_ORDER", 9, 8).on(GFX10_AND_11),
    FWD_PROGRESS.on(GFX10_AND_11),
    FWD_PROGRESS.at(30, 30).on(ALL_GFX12),
    flag("WAVE64", 11, "Wave64", "The wave has 64 lanes instead of 32.").on(GFX10_AND_11),
    unexplained("WAVE64HI", 12, 12).on(GFX10),
    unexplained("SUBV_LOOP", 13, 13).on(GFX10),
    field("ASYNC_CNT", 17, 12, "Async copies pending", "What s_wait_asynccnt waits on.").on(GFX125),
    field("TENSOR_CNT", 19, 18, "Tensor copies pending", "What s_wait_tensorcnt waits on.").on(GFX125),
    field("WG_IN_CLUSTER", 24, 21, "Place in the cluster", "The workgroup's number within its cluster.").on(GFX125),
    unexplained("MWAIT", 25, 25).on(GFX125),
    unexplained("TTRACE_EN_SPI", 31, 31).on(ALL_GFX12),
]]);
