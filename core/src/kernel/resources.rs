//! What a program takes, whichever kind holds its bits. Occupancy, tables and gates read only this.

use super::Counts;
use crate::document::{Document, Origin, Role, Runtime, Usage};
use crate::register::{compute, fields, pseudo};
use crate::residency::{ASSUMED_WORKGROUP_SIZE, Demand, SizeBasis};
use crate::target::{Gpu, cap};

const SHARED_VGPRS_IN_BLOCK: u32 = 8;
const SGPR_GRANULE: u32 = 8;

/// It is worked out from a document, and never stored, so no edit leaves it stale. What nothing
/// records is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    pub gpu: &'static Gpu,
    /// With the AGPRs.
    pub vgprs: Option<Count>,
    /// How `vgprs` divides into VGPRs proper and AGPRs.
    pub split: Option<(u32, u32)>,
    /// Only where the input counts them.
    pub agprs: Option<u32>,
    pub shared_vgprs: u32,
    /// With VCC and the other special ones.
    pub sgprs: Count,
    pub lds_bytes: Option<u32>,
    /// `None` when there is a sign of some, and no size.
    pub launch_lds_bytes: Option<u32>,
    pub scratch_bytes: Option<u32>,
    pub spilled_vgprs: Option<u32>,
    pub spilled_sgprs: Option<u32>,
    pub workgroup: Option<(u32, SizeBasis)>,
    pub wave_size: u32,
    pub is_compute: bool,
    pub cu_mode: bool,
    pub trap_handler: bool,
}

/// A number of registers, by each source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The most that the bits stand for. `None` where every wave gets them all.
    pub allocated: Option<u32>,
    /// What the compiler says that the code uses. Unlike a count of operands, it covers callees.
    pub stated: Option<u32>,
    /// The number within the allocation that was typed or stated, or else its top.
    pub asked: u32,
}

impl Resources {
    pub fn of(bits: &Document) -> Resources {
        let gpu = bits.gpu();
        let context = &bits.context;
        let stated = context.usage.filter(|usage| usage.origin == Origin::Metadata);
        let vgprs = vgprs(bits, stated);
        let split = match stated {
            Some(usage) => Some(split(bits, usage)),
            None => vgprs.map(|vgprs| split_at_offset(bits, vgprs.asked)),
        };
        let wave_size = bits.wave_size();
        let shared_blocks = bits.bits(fields::SHARED_VGPR_CNT).filter(|_| wave_size == 64);
        let is_unsized = context.expects_launch_lds && context.launch_lds_bytes == 0;
        // A stream can lack the register for a size that its metadata gives.
        let of_stream = |typed: Option<u32>| typed.filter(|_| !bits.is_kernel());
        let lds_bytes = bits.lds_bytes();
        let stated_size = context.workgroup_size.map(|size| (size, context.workgroup_size_is));
        Resources {
            gpu,
            vgprs,
            split,
            agprs: context
                .usage
                .filter(|_| gpu.has(cap::AGPRS))
                .map(|usage| self::split(bits, usage).1),
            shared_vgprs: SHARED_VGPRS_IN_BLOCK * shared_blocks.unwrap_or(0),
            sgprs: sgprs(bits, stated),
            lds_bytes: lds_bytes.or(of_stream(bits.typed.lds_bytes)),
            launch_lds_bytes: (!is_unsized).then_some(context.launch_lds_bytes),
            scratch_bytes: bits.scratch_bytes().or(of_stream(bits.typed.scratch_bytes)),
            spilled_vgprs: context.spilled_vgprs.or_else(|| bits.value(&pseudo::SPILLED_VGPRS)),
            spilled_sgprs: context.spilled_sgprs.or_else(|| bits.value(&pseudo::SPILLED_SGPRS)),
            workgroup: stated_size.or_else(|| dispatched_size(bits)),
            wave_size,
            is_compute: bits.rsrc1() == Some(&compute::RSRC1),
            cu_mode: bits.bits(fields::WGP_MODE) == Some(0),
            trap_handler: context.runtime == Runtime::Hsa || bits.is_set(fields::TRAP_PRESENT),
        }
    }

    /// `None` for a program that launches no waves of GFX6 or later.
    pub fn demand(&self) -> Option<Demand> {
        let vgprs = self.vgprs.filter(|_| self.gpu.has(cap::AMDGCN))?;
        let mut demand = Demand {
            vgprs: vgprs.asked,
            agprs: self.agprs.unwrap_or(0),
            shared_vgprs: self.shared_vgprs,
            sgprs: self.sgprs.asked,
            lds_bytes: self.lds_bytes.unwrap_or(0),
            launch_lds_bytes: self.launch_lds_bytes.unwrap_or(0),
            has_unsized_lds: self.launch_lds_bytes.is_none(),
            cu_mode: self.cu_mode,
            trap_handler: self.trap_handler,
            ..Demand::idle(self.wave_size)
        };
        // A size that is only assumed must not be the reason why nothing fits.
        let usual = if self.is_compute { ASSUMED_WORKGROUP_SIZE } else { self.wave_size };
        let assumed = usual.min(demand.largest_workgroup(self.gpu)).max(self.wave_size);
        (demand.workgroup_size, demand.workgroup_size_is) =
            self.workgroup.unwrap_or((assumed, SizeBasis::Assumed));
        Some(demand)
    }

    pub fn counts(&self) -> Counts {
        let is_stated = self.vgprs.is_some_and(|vgprs| vgprs.stated.is_some());
        let is_unified = self.gpu.has(cap::UNIFIED_VGPRS);
        let vgprs = self.vgprs.and_then(|vgprs| vgprs.stated.or(vgprs.allocated));
        let at_launch = self.launch_lds_bytes.filter(|&bytes| bytes > 0);
        Counts {
            vgprs,
            arch_vgprs: self.split.filter(|_| is_unified).map(|(vgprs, _)| vgprs),
            agprs: self.agprs.filter(|_| is_stated),
            sgprs: self.sgprs.stated.or(self.sgprs.allocated),
            rounded: !is_stated && self.gpu.has(cap::AMDGCN),
            lds_bytes: [self.lds_bytes, at_launch]
                .into_iter()
                .flatten()
                .reduce(u32::saturating_add),
            launch_lds_bytes: at_launch,
            scratch_bytes: self.scratch_bytes,
            vgpr_spills: self.spilled_vgprs,
            sgpr_spills: self.spilled_sgprs,
            wave_size: self.wave_size,
            workgroup_size: self.workgroup.map(|(size, _)| size),
        }
    }
}

impl Demand {
    /// `None` for a document that launches no waves of GFX6 or later.
    pub fn of(document: &Document) -> Option<Demand> {
        (document.kind.role != Role::Other).then(|| Resources::of(document).demand())?
    }
}

fn vgprs(bits: &Document, stated: Option<Usage>) -> Option<Count> {
    let Some(mut asked) = bits.amount(fields::VGPRS) else {
        let gprs = bits.bits(fields::NUM_GPRS)?;
        return Some(Count { allocated: Some(gprs), stated: None, asked: gprs });
    };
    let stated = stated.map(|usage| usage.vgprs);
    let granule = bits.gpu().vgpr_granule(bits.wave_size());
    if let Some(stated) = stated.filter(|_| bits.typed.vgprs.is_none())
        && stated.div_ceil(granule) == asked / granule
    {
        asked = stated;
    }
    Some(Count { allocated: bits.allocated_vgprs(), stated, asked })
}

fn sgprs(bits: &Document, stated: Option<Usage>) -> Count {
    let stated = stated.map(|usage| usage.sgprs);
    let total = bits.total_sgprs();
    let is_within = |stated: &u32| stated.div_ceil(SGPR_GRANULE) == total.div_ceil(SGPR_GRANULE);
    let asked = stated.filter(is_within).unwrap_or(total);
    Count { allocated: bits.allocated_sgprs(), stated, asked }
}

fn split(bits: &Document, usage: Usage) -> (u32, u32) {
    if usage.origin == Origin::Source || !bits.gpu().has(cap::UNIFIED_VGPRS) {
        (usage.vgprs, usage.agprs)
    } else if usage.agprs > 0 {
        (usage.vgprs.saturating_sub(usage.agprs), usage.agprs)
    } else {
        // Metadata written by hand often has the total alone.
        split_at_offset(bits, usage.vgprs)
    }
}

fn split_at_offset(bits: &Document, total: u32) -> (u32, u32) {
    let vgprs = bits.amount(fields::ACCUM_OFFSET).map_or(total, |offset| offset.min(total));
    (vgprs, total - vgprs)
}

/// The size that a dispatch's own registers state.
fn dispatched_size(bits: &Document) -> Option<(u32, SizeBasis)> {
    let mut items = 1_u32;
    for axis in fields::NUM_THREAD_FULL {
        items = items.saturating_mul(bits.bits(axis)?);
    }
    (items > 0).then_some((items, SizeBasis::Given))
}
