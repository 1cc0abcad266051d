//! The fields of programs that logic reads and writes, each with the GPUs that must have it.

use super::compute::{RSRC1, RSRC2, RSRC3};
use super::{Handle, Register, compute, dispatch, graphics, header, kernel, r600};
use crate::target::cap::{self, AMDGCN, GFX6, GFX10, GFX103, GFX115, TERASCALE};

/// The register that LLVM writes first for each stage, from GFX6.
pub const EACH_RSRC1: &[&Register] = &[
    &RSRC1,
    &graphics::RSRC1_PS,
    &graphics::RSRC1_VS,
    &graphics::RSRC1_GS,
    &graphics::RSRC1_HS,
    &graphics::RSRC1_ES,
    &graphics::RSRC1_LS,
];

/// The same before GFX6.
pub const EACH_RESOURCES: &[&Register] = &[
    &r600::RESOURCES_PS,
    &r600::RESOURCES_VS,
    &r600::RESOURCES_GS,
    &r600::RESOURCES_ES,
    &r600::RESOURCES_HS,
    &r600::RESOURCES_LS,
];

/// Those of the stages that GFX10 has.
const LATE_RSRC1: &[&Register] = EACH_RSRC1.split_at(5).0;

/// Those of the stages that run in workgroups.
const GROUPED_RSRC1: &[&Register] = &[&RSRC1, &graphics::RSRC1_GS, &graphics::RSRC1_HS];

const RINGS: &[&Register] = &[&compute::TMPRING_SIZE, &graphics::TMPRING_SIZE];

const PROPERTIES: &[&Register] = &[&kernel::CODE_PROPERTIES, &header::CODE_PROPERTIES];

pub use rows::*;

#[rustfmt::skip]
mod rows {
    use super::*;

    pub const VGPRS: Handle = Handle::in_any(EACH_RSRC1, "VGPRS", AMDGCN);
    pub const SGPRS: Handle = Handle::in_any(EACH_RSRC1, "SGPRS", AMDGCN);
    pub const ROUND_MODE_32: Handle = Handle::in_any(EACH_RSRC1, "FLOAT_ROUND_MODE_32", AMDGCN);
    pub const ROUND_MODE_16_64: Handle = Handle::in_any(EACH_RSRC1, "FLOAT_ROUND_MODE_16_64", AMDGCN);
    pub const DENORM_MODE_32: Handle = Handle::in_any(EACH_RSRC1, "FLOAT_DENORM_MODE_32", AMDGCN);
    pub const DENORM_MODE_16_64: Handle = Handle::in_any(EACH_RSRC1, "FLOAT_DENORM_MODE_16_64", AMDGCN);
    pub const FLOAT_MODE: &[Handle] = &[ROUND_MODE_32, ROUND_MODE_16_64, DENORM_MODE_32, DENORM_MODE_16_64];
    pub const DX10_CLAMP: Handle = Handle::in_any(EACH_RSRC1, "DX10_CLAMP", cap::IEEE_MODE);
    pub const IEEE_MODE: Handle = Handle::in_any(EACH_RSRC1, "IEEE_MODE", cap::IEEE_MODE);
    pub const DEBUG_MODE: Handle = Handle::in_any(EACH_RSRC1, "DEBUG_MODE", cap::GCN);
    pub const FP16_OVFL: Handle = Handle::in_any(EACH_RSRC1, "FP16_OVFL", GFX10);
    pub const WGP_MODE: Handle = Handle::in_any(GROUPED_RSRC1, "WGP_MODE", cap::WGP_MODE);
    pub const MEM_ORDERED: Handle = Handle::in_any(LATE_RSRC1, "MEM_ORDERED", GFX10.to(GFX103));
    pub const FWD_PROGRESS: Handle = Handle::in_any(LATE_RSRC1, "FWD_PROGRESS", GFX10.to(GFX103));

    pub const SCRATCH_EN: Handle = Handle::new(&RSRC2, "SCRATCH_EN", AMDGCN);
    pub const USER_SGPR: Handle = Handle::new(&RSRC2, "USER_SGPR", AMDGCN);
    pub const TRAP_PRESENT: Handle = Handle::new(&RSRC2, "TRAP_PRESENT", GFX6.to(GFX115));
    pub const DYNAMIC_VGPR: Handle = Handle::new(&RSRC2, "DYNAMIC_VGPR", cap::GFX12);
    pub const TGID_X_EN: Handle = Handle::new(&RSRC2, "TGID_X_EN", AMDGCN);
    pub const TGID_Y_EN: Handle = Handle::new(&RSRC2, "TGID_Y_EN", AMDGCN);
    pub const TGID_Z_EN: Handle = Handle::new(&RSRC2, "TGID_Z_EN", AMDGCN);
    pub const TG_SIZE_EN: Handle = Handle::new(&RSRC2, "TG_SIZE_EN", AMDGCN);
    pub const TIDIG_COMP_CNT: Handle = Handle::new(&RSRC2, "TIDIG_COMP_CNT", AMDGCN);
    pub const LDS_SIZE: Handle = Handle::new(&RSRC2, "LDS_SIZE", AMDGCN);
    /// The hardware's EXCP_EN, then its EXCP_EN_MSB.
    pub const EXCEPTIONS: &[Handle] = &[
        Handle::new(&RSRC2, "EXCP_EN_INVALID", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_DENORMAL", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_DIV_ZERO", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_OVERFLOW", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_UNDERFLOW", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_INEXACT", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_INT_DIV_ZERO", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_ADDRESS_WATCH", AMDGCN),
        Handle::new(&RSRC2, "EXCP_EN_MEMORY", AMDGCN),
    ];

    pub const ACCUM_OFFSET: Handle = Handle::new(&RSRC3, "ACCUM_OFFSET", cap::UNIFIED_VGPRS);
    pub const SHARED_VGPR_CNT: Handle = Handle::new(&RSRC3, "SHARED_VGPR_CNT", cap::SHARED_VGPRS);
    pub const TG_SPLIT: Handle = Handle::new(&RSRC3, "TG_SPLIT", cap::UNIFIED_VGPRS);

    pub const WAVESIZE: Handle = Handle::in_any(RINGS, "WAVESIZE", AMDGCN);
    pub const EXTRA_LDS_SIZE: Handle = Handle::new(&graphics::RSRC2_PS, "EXTRA_LDS_SIZE", AMDGCN);
    pub const FIRST_PIXEL_INPUT: Handle = Handle::new(&graphics::PS_INPUT_ENA, "PERSP_SAMPLE_ENA", AMDGCN);

    pub const SCRATCH_BUFFER: Handle = Handle::in_any(PROPERTIES, "ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER", AMDGCN);
    pub const KERNARG_PTR: Handle = Handle::in_any(PROPERTIES, "ENABLE_SGPR_KERNARG_SEGMENT_PTR", AMDGCN);
    pub const FLAT_SCRATCH_INIT: Handle = Handle::in_any(PROPERTIES, "ENABLE_SGPR_FLAT_SCRATCH_INIT", AMDGCN);
    /// The switches that load user SGPRs, each with what they then hold, from s0 up.
    pub const USER_SGPR_SWITCHES: &[(Handle, &str)] = &[
        (SCRATCH_BUFFER, "private_segment_buffer"),
        (Handle::in_any(PROPERTIES, "ENABLE_SGPR_DISPATCH_PTR", AMDGCN), "dispatch_ptr"),
        (Handle::in_any(PROPERTIES, "ENABLE_SGPR_QUEUE_PTR", AMDGCN), "queue_ptr"),
        (KERNARG_PTR, "kernarg_segment_ptr"),
        (Handle::in_any(PROPERTIES, "ENABLE_SGPR_DISPATCH_ID", AMDGCN), "dispatch_id"),
        (FLAT_SCRATCH_INIT, "flat_scratch_init"),
        (Handle::in_any(PROPERTIES, "ENABLE_SGPR_PRIVATE_SEGMENT_SIZE", AMDGCN), "private_segment_size"),
        (Handle::new(&header::CODE_PROPERTIES, "ENABLE_SGPR_GRID_WORKGROUP_COUNT_X", AMDGCN), "grid_workgroup_count_x"),
        (Handle::new(&header::CODE_PROPERTIES, "ENABLE_SGPR_GRID_WORKGROUP_COUNT_Y", AMDGCN), "grid_workgroup_count_y"),
        (Handle::new(&header::CODE_PROPERTIES, "ENABLE_SGPR_GRID_WORKGROUP_COUNT_Z", AMDGCN), "grid_workgroup_count_z"),
    ];
    pub const WAVE32: Handle = Handle::in_any(PROPERTIES, "ENABLE_WAVEFRONT_SIZE32", cap::WAVE32);
    pub const DYNAMIC_STACK: Handle = Handle::in_any(PROPERTIES, "USES_DYNAMIC_STACK", AMDGCN);
    pub const PRELOAD_LENGTH: Handle = Handle::new(&kernel::KERNARG_PRELOAD, "KERNARG_PRELOAD_SPEC_LENGTH", cap::KERNARG_PRELOAD);
    pub const PRELOAD_OFFSET: Handle = Handle::new(&kernel::KERNARG_PRELOAD, "KERNARG_PRELOAD_SPEC_OFFSET", cap::KERNARG_PRELOAD);
    pub const GROUP_SEGMENT: Handle = Handle::new(&kernel::GROUP_SEGMENT, "GROUP_SEGMENT_FIXED_SIZE", AMDGCN);
    pub const PRIVATE_SEGMENT: Handle = Handle::new(&kernel::PRIVATE_SEGMENT, "PRIVATE_SEGMENT_FIXED_SIZE", AMDGCN);
    pub const KERNARG_SIZE: Handle = Handle::new(&kernel::KERNARG_SIZE, "KERNARG_SIZE", AMDGCN);
    pub const ENTRY_OFFSET: &[Handle] = &[
        Handle::new(&kernel::ENTRY_OFFSET_LO, "ENTRY_OFFSET_LO", AMDGCN),
        Handle::new(&kernel::ENTRY_OFFSET_HI, "ENTRY_OFFSET_HI", AMDGCN),
    ];

    pub const COMPUTE_SHADER_EN: Handle = Handle::new(&dispatch::INITIATOR, "COMPUTE_SHADER_EN", AMDGCN);
    pub const PARTIAL_TG_EN: Handle = Handle::new(&dispatch::INITIATOR, "PARTIAL_TG_EN", AMDGCN);
    pub const FORCE_START_AT_000: Handle = Handle::new(&dispatch::INITIATOR, "FORCE_START_AT_000", AMDGCN);
    pub const USE_THREAD_DIMENSIONS: Handle = Handle::new(&dispatch::INITIATOR, "USE_THREAD_DIMENSIONS", AMDGCN);
    pub const NUM_THREAD_FULL: [Handle; 3] = [
        Handle::new(&dispatch::NUM_THREAD_X, "NUM_THREAD_FULL", AMDGCN),
        Handle::new(&dispatch::NUM_THREAD_Y, "NUM_THREAD_FULL", AMDGCN),
        Handle::new(&dispatch::NUM_THREAD_Z, "NUM_THREAD_FULL", AMDGCN),
    ];
    pub const NUM_THREAD_PARTIAL: [Handle; 3] = [
        Handle::new(&dispatch::NUM_THREAD_X, "NUM_THREAD_PARTIAL", AMDGCN),
        Handle::new(&dispatch::NUM_THREAD_Y, "NUM_THREAD_PARTIAL", AMDGCN),
        Handle::new(&dispatch::NUM_THREAD_Z, "NUM_THREAD_PARTIAL", AMDGCN),
    ];

    pub const NUM_GPRS: Handle = Handle::in_any(EACH_RESOURCES, "NUM_GPRS", TERASCALE);
    pub const STACK_SIZE: Handle = Handle::in_any(EACH_RESOURCES, "STACK_SIZE", TERASCALE);
    pub const KILL_ENABLE: Handle = Handle::new(&r600::DB_SHADER_CONTROL, "KILL_ENABLE", TERASCALE);
    pub const LDS_DWORDS: Handle = Handle::new(&r600::LDS_ALLOC, "SIZE", TERASCALE);
}
