//! A kernel's resources as the columns of a table.

use serde::Serialize;

/// What a kernel takes. A count that the file does not record is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// As metadata counts them: on gfx90a, gfx942 and gfx950, with the AGPRs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vgprs: Option<u32>,
    /// Where `vgprs` has the AGPRs in it, the rest of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arch_vgprs: Option<u32>,
    /// Accumulation registers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agprs: Option<u32>,
    /// With VCC and the other special ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sgprs: Option<u32>,
    /// With no metadata, register counts are what the bits allocate, which is rounded up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rounded: bool,
    /// For each workgroup, with any that its launch adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lds_bytes: Option<u32>,
    /// How much of that its launch adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch_lds_bytes: Option<u32>,
    /// For each work-item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scratch_bytes: Option<u32>,
    /// VGPRs that the compiler spilled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vgpr_spills: Option<u32>,
    /// SGPRs that the compiler spilled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sgpr_spills: Option<u32>,
    /// The lanes of a wave.
    pub wave_size: u32,
    /// The required size, or else the largest allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroup_size: Option<u32>,
}

impl Counts {
    /// What "VGPRs" means in every table: the AGPRs are not among them.
    pub fn vgprs_proper(&self) -> Option<u32> {
        self.arch_vgprs.or(self.vgprs)
    }

    /// As stated, or else what the total has beyond the VGPRs.
    pub fn agprs_in_use(&self) -> Option<u32> {
        let rest = self.vgprs.zip(self.arch_vgprs).map(|(all, vgprs)| all.saturating_sub(vgprs));
        rest.or(self.agprs)
    }

    /// Registers of both kinds that were spilled.
    pub fn spills(&self) -> Option<u32> {
        [self.vgpr_spills, self.sgpr_spills].into_iter().flatten().reduce(u32::saturating_add)
    }
}
