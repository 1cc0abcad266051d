//! Capabilities. Each is a set of families and traits; a GPU has it when it is in the set.

/// A set of processor families and traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cap(u64);

impl Cap {
    pub const fn or(self, other: Cap) -> Cap {
        Cap(self.0 | other.0)
    }

    pub const fn and(self, other: Cap) -> Cap {
        Cap(self.0 & other.0)
    }

    pub const fn without(self, other: Cap) -> Cap {
        Cap(self.0 & !other.0)
    }

    /// The families from this one to `last`, both included.
    pub const fn to(self, last: Cap) -> Cap {
        Cap(last.0 * 2 - self.0)
    }

    /// This family and all later ones.
    pub const fn onward(self) -> Cap {
        self.to(NEWEST)
    }

    pub const fn meets(self, other: Cap) -> bool {
        self.0 & other.0 != 0
    }
}

// Families, oldest first. A GPU belongs to exactly one.
pub const R600: Cap = Cap(1);
pub const R700: Cap = Cap(1 << 1);
pub const EVERGREEN: Cap = Cap(1 << 2);
pub const NORTHERN_ISLANDS: Cap = Cap(1 << 3);
pub const CAYMAN: Cap = Cap(1 << 4);
pub const GFX6: Cap = Cap(1 << 5);
pub const GFX7: Cap = Cap(1 << 6);
pub const GFX8: Cap = Cap(1 << 7);
pub const GFX9: Cap = Cap(1 << 8);
pub const CDNA1: Cap = Cap(1 << 9);
pub const CDNA2: Cap = Cap(1 << 10);
pub const CDNA3: Cap = Cap(1 << 11);
pub const CDNA4: Cap = Cap(1 << 12);
pub const GFX10: Cap = Cap(1 << 13);
pub const GFX103: Cap = Cap(1 << 14);
pub const GFX11: Cap = Cap(1 << 15);
pub const GFX115: Cap = Cap(1 << 16);
pub const GFX117: Cap = Cap(1 << 17);
pub const GFX12: Cap = Cap(1 << 18);
pub const GFX125: Cap = Cap(1 << 19);
pub const GFX13: Cap = Cap(1 << 20);
const NEWEST: Cap = GFX13;

// Traits that single processors have.
pub const NONE: Cap = Cap(0);
pub const XNACK: Cap = Cap(1 << 63);
pub const SRAMECC: Cap = Cap(1 << 62);
/// Waves must be launched with a fixed 96 SGPRs.
pub const SGPR_INIT_BUG: Cap = Cap(1 << 61);
/// Half as many VGPRs again as the rest of the family.
pub const LARGE_VGPR_FILE: Cap = Cap(1 << 60);
/// The control-flow stack bug that LLVM's R600 finalizer works around.
pub const CF_STACK_BUG: Cap = Cap(1 << 59);
pub const NO_VERTEX_CACHE: Cap = Cap(1 << 58);
/// An R600-era processor whose waves have 32 lanes.
pub const NARROW_WAVES: Cap = Cap(1 << 57);
/// Shipped binaries name it, but LLVM 22 does not know it.
pub const DROPPED_BY_LLVM: Cap = Cap(1 << 56);
/// LLVM 22 does not know it, so its facts are LLVM 23's.
pub const NEW_IN_LLVM_23: Cap = Cap(1 << 55);
/// An R600-era processor whose waves have 16 lanes.
pub const QUARTER_WAVES: Cap = Cap(1 << 54);
/// A wave32 kernel must be launched with at least 16 user and system SGPRs.
pub const USER_SGPR_INIT_BUG: Cap = Cap(1 << 53);

pub const ALL: Cap = R600.onward();
/// LLVM's `r600` back end.
pub const TERASCALE: Cap = R600.to(CAYMAN);
/// LLVM's `amdgcn` back end: GCN, CDNA and RDNA.
pub const AMDGCN: Cap = GFX6.onward();
/// GFX6 to GFX9, CDNA included.
pub const GCN: Cap = GFX6.to(CDNA4);

pub const AGPRS: Cap = CDNA1.to(CDNA4);
/// VGPRs and AGPRs share one file, split at `accum_offset`.
pub const UNIFIED_VGPRS: Cap = CDNA2.to(CDNA4);
pub const WAVE32: Cap = GFX10.onward();
pub const WAVE64: Cap = AMDGCN.without(GFX125);
pub const WGP_MODE: Cap = GFX10.onward().without(GFX125);
pub const SHARED_VGPRS: Cap = GFX10.to(GFX117);
/// SGPRs come out of a pool, so their count is encoded and limits occupancy.
pub const SGPR_POOL: Cap = GCN;
/// 800 SGPRs in a SIMD instead of 512.
pub const LARGE_SGPR_FILE: Cap = GFX8.to(CDNA4);
/// VCC and the other special SGPRs count against the addressable limit.
pub const SPECIAL_SGPRS_IN_LIMIT: Cap = GFX6.or(GFX7).or(SGPR_INIT_BUG);
pub const FLAT_SCRATCH: Cap = GFX7.onward();
/// Hardware sets up the scratch base itself, with no user SGPRs.
pub const ARCHITECTED_SCRATCH: Cap = CDNA3.or(CDNA4).or(GFX11.onward());
pub const MANUAL_SCRATCH: Cap = AMDGCN.without(ARCHITECTED_SCRATCH);
pub const XNACK_MASK: Cap = GFX8.onward();
pub const KERNARG_PRELOAD: Cap = UNIFIED_VGPRS.or(GFX125);
pub const PACKED_WORKITEM_IDS: Cap = UNIFIED_VGPRS.or(GFX11.onward());
/// Workgroup ids arrive in trap temporaries.
pub const ARCHITECTED_SGPRS: Cap = GFX12.onward();
pub const CLUSTERS: Cap = GFX125.onward();
/// A pixel shader's extra LDS counts in blocks twice the usual size.
pub const WIDE_PIXEL_LDS: Cap = GFX11.onward();
pub const IEEE_MODE: Cap = GFX6.to(GFX115);
