//! The sizes, granules and limits that a family of processors shares.

use super::cap::{self, Cap};

#[derive(Debug)]
pub struct Family {
    pub tag: Cap,
    pub name: &'static str,
    pub architecture: &'static str,
    /// Waves that one SIMD can hold.
    pub wave_slots: u32,
    /// VGPRs in a SIMD's file, and the step they are allocated in, for wave64. Wave32 doubles both.
    pub vgpr_file: u32,
    pub vgpr_step: u32,
    /// The step of the VGPRS field for wave64.
    pub vgpr_granule: u32,
    pub addressable_vgprs: u32,
    pub sgpr_file: u32,
    pub sgpr_step: u32,
    pub addressable_sgprs: u32,
    pub max_user_sgprs: u32,
    /// Bytes of LDS that one workgroup may take.
    pub lds_limit: u32,
    /// Bytes of LDS in a compute unit, and how many LLVM counts there.
    pub lds_pool: u32,
    pub llvm_lds_pool: u32,
    /// The step of the LDS_SIZE field as documented, as LLVM 22 has it, and of allocation.
    pub lds_granule: u32,
    pub llvm_lds_granule: u32,
    pub lds_step: u32,
    /// Bytes per wave in one unit of WAVESIZE.
    pub scratch_granule: u32,
}

const KIB: u32 = 1024;

const fn like(base: Family, tag: Cap, name: &'static str, architecture: &'static str) -> Family {
    Family { tag, name, architecture, ..base }
}

pub const GFX7: Family = Family {
    tag: cap::GFX7,
    name: "GFX7",
    architecture: "GCN 2",
    wave_slots: 10,
    vgpr_file: 256,
    vgpr_step: 4,
    vgpr_granule: 4,
    addressable_vgprs: 256,
    sgpr_file: 512,
    sgpr_step: 8,
    addressable_sgprs: 104,
    max_user_sgprs: 16,
    lds_limit: 64 * KIB,
    lds_pool: 64 * KIB,
    llvm_lds_pool: 64 * KIB,
    lds_granule: 512,
    llvm_lds_granule: 512,
    lds_step: 512,
    scratch_granule: 1024,
};
pub const GFX6: Family = Family {
    lds_limit: 32 * KIB,
    llvm_lds_pool: 32 * KIB,
    lds_granule: 256,
    llvm_lds_granule: 256,
    lds_step: 256,
    ..like(GFX7, cap::GFX6, "GFX6", "GCN 1")
};
pub const GFX8: Family = Family {
    sgpr_file: 800,
    sgpr_step: 16,
    addressable_sgprs: 102,
    ..like(GFX7, cap::GFX8, "GFX8", "GCN 3 and 4")
};
pub const GFX9: Family = like(GFX8, cap::GFX9, "GFX9", "GCN 5");
pub const CDNA1: Family = like(GFX9, cap::CDNA1, "gfx908", "CDNA 1");
pub const CDNA2: Family = Family {
    wave_slots: 8,
    vgpr_file: 512,
    vgpr_step: 8,
    vgpr_granule: 8,
    addressable_vgprs: 512,
    ..like(GFX9, cap::CDNA2, "gfx90a", "CDNA 2")
};
pub const CDNA3: Family = like(CDNA2, cap::CDNA3, "gfx942", "CDNA 3");
pub const CDNA4: Family = Family {
    lds_limit: 160 * KIB,
    lds_pool: 160 * KIB,
    llvm_lds_pool: 160 * KIB,
    lds_granule: 1280,
    llvm_lds_granule: 2048,
    lds_step: 1280,
    ..like(CDNA3, cap::CDNA4, "gfx950", "CDNA 4")
};
pub const GFX10: Family = Family {
    wave_slots: 20,
    vgpr_file: 512,
    addressable_sgprs: 106,
    ..like(GFX9, cap::GFX10, "GFX10.1", "RDNA 1")
};
pub const GFX103: Family = Family {
    wave_slots: 16,
    vgpr_step: 8,
    lds_step: 1024,
    ..like(GFX10, cap::GFX103, "GFX10.3", "RDNA 2")
};
pub const GFX11: Family =
    Family { scratch_granule: 256, ..like(GFX103, cap::GFX11, "GFX11", "RDNA 3") };
pub const GFX115: Family = like(GFX11, cap::GFX115, "GFX11.5", "RDNA 3.5");
pub const GFX117: Family = like(GFX11, cap::GFX117, "GFX11.7", "GFX11.7");
pub const GFX12: Family = like(GFX11, cap::GFX12, "GFX12", "RDNA 4");
pub const GFX125: Family = Family {
    vgpr_granule: 8,
    addressable_vgprs: 1024,
    max_user_sgprs: 32,
    lds_limit: 320 * KIB,
    lds_pool: 320 * KIB,
    llvm_lds_pool: 320 * KIB,
    lds_granule: 2048,
    llvm_lds_granule: 2048,
    lds_step: 2048,
    ..like(GFX12, cap::GFX125, "gfx1250", "GFX12.5")
};
/// A workgroup can take all the LDS of a WGP.
pub const GFX13: Family = Family {
    max_user_sgprs: 32,
    lds_limit: 192 * KIB,
    lds_pool: 96 * KIB,
    ..like(GFX12, cap::GFX13, "GFX13", "GFX13")
};

// These have no waves-per-SIMD model here, so only their names and LDS limit are read.
pub const R600: Family = Family { lds_limit: 0, ..like(GFX6, cap::R600, "R600", "TeraScale 1") };
pub const R700: Family = like(R600, cap::R700, "R700", "TeraScale 1");
pub const EVERGREEN: Family = like(GFX6, cap::EVERGREEN, "Evergreen", "TeraScale 2");
pub const NORTHERN_ISLANDS: Family =
    like(GFX6, cap::NORTHERN_ISLANDS, "Northern Islands", "TeraScale 2");
pub const CAYMAN: Family = like(GFX6, cap::CAYMAN, "Cayman", "TeraScale 3");
