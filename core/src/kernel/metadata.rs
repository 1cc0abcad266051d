//! What a compiler recorded about one kernel, in whichever notation.

use std::sync::Arc;

use crate::document::{Argument, Document, Origin, Usage};
use crate::residency::SizeBasis;

/// The kinds of argument that LLVM gives only to a kernel whose LDS is sized at launch.
const SIGNS_OF_LAUNCH_LDS: [&str; 2] = ["hidden_dynamic_lds_size", "dynamic_shared_pointer"];

/// What the input leaves out is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    /// On the gfx90a family, this counts the AGPRs too.
    pub vgprs: Option<u32>,
    pub agprs: Option<u32>,
    pub sgprs: Option<u32>,
    pub spilled_vgprs: Option<u32>,
    pub spilled_sgprs: Option<u32>,
    pub claims: Claims,
    pub max_workgroup_size: Option<u32>,
    pub wgp_mode: Option<u32>,
    pub required_shape: Option<[u32; 3]>,
    pub arguments: Arc<[Argument]>,
}

/// What a descriptor holds too, so that the two can disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claims {
    pub lds_bytes: Option<u32>,
    pub scratch_bytes: Option<u32>,
    pub kernarg_bytes: Option<u32>,
    pub wave_size: Option<u32>,
}

impl Metadata {
    /// The most work-items that a workgroup can have, and why.
    pub fn workgroup(&self) -> Option<(u32, SizeBasis)> {
        let required =
            self.required_shape.map(|shape| shape.into_iter().fold(1, u32::saturating_mul));
        let sizes =
            [(required, SizeBasis::Required), (self.max_workgroup_size, SizeBasis::Largest)];
        sizes.into_iter().find_map(|(size, basis)| Some((size.filter(|&size| size > 0)?, basis)))
    }

    pub fn expects_launch_lds(&self) -> bool {
        self.arguments.iter().any(|it| SIGNS_OF_LAUNCH_LDS.contains(&it.kind.as_str()))
    }

    /// Tells the bits what they cannot hold.
    pub fn apply(&self, bits: &mut Document) {
        if !bits.is_kernel() {
            // A stream has only rounded sizes, and no wave size.
            let gpu = bits.gpu();
            bits.set_wave_size(self.claims.wave_size.filter(|&lanes| gpu.has_wave_size(lanes)));
            bits.typed.vgprs = self.vgprs;
            bits.typed.sgprs = self.sgprs;
            bits.typed.lds_bytes = self.claims.lds_bytes;
            bits.typed.scratch_bytes = self.claims.scratch_bytes;
        }
        let context = &mut bits.context;
        if let Some((size, basis)) = self.workgroup() {
            context.workgroup_size = Some(size);
            context.workgroup_size_is = basis;
        }
        context.required_shape = self.required_shape.filter(|shape| !shape.contains(&0));
        context.usage = self.vgprs.map(|vgprs| Usage {
            origin: Origin::Metadata,
            vgprs,
            agprs: self.agprs.unwrap_or(0),
            sgprs: self.sgprs.unwrap_or(0),
            vcc: false,
        });
        context.spilled_vgprs = self.spilled_vgprs;
        context.spilled_sgprs = self.spilled_sgprs;
        context.expects_launch_lds = self.expects_launch_lds();
        context.arguments = self.arguments.clone();
    }
}
