//! A document's demand on a compute unit, and editing the document through it.

use super::{ASSUMED_WORKGROUP_SIZE, Demand, Limiter, SizeBasis};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Origin, Role, Usage};
use crate::kinds::program::Sgprs;
use crate::register::{compute, fields};
use crate::target::cap;

const SHARED_VGPRS_IN_BLOCK: u32 = 8;

impl Demand {
    /// `None` for a document that launches no waves of GFX6 or later.
    pub fn of(document: &Document) -> Option<Demand> {
        if document.kind.role == Role::Other {
            return None;
        }
        let is_compute = document.rsrc1()? == &compute::RSRC1;
        let wave_size = document.wave_size();
        let context = &document.context;
        let (workgroup_size, workgroup_size_is) = match context.workgroup_size {
            Some(size) => (size, context.workgroup_size_is),
            None if is_compute => (ASSUMED_WORKGROUP_SIZE, SizeBasis::Assumed),
            None => (wave_size, SizeBasis::Assumed),
        };
        let (vgprs, sgprs) = register_counts(document)?;
        let shared_blocks = document.bits(fields::SHARED_VGPR_CNT).filter(|_| wave_size == 64);
        Some(Demand {
            vgprs,
            agprs: context.usage.map_or(0, |usage| split(document, usage).1),
            shared_vgprs: SHARED_VGPRS_IN_BLOCK * shared_blocks.unwrap_or(0),
            sgprs,
            lds_bytes: document.lds_bytes().unwrap_or(0),
            launch_lds_bytes: context.launch_lds_bytes,
            workgroup_size,
            workgroup_size_is,
            wave_size,
            cu_mode: document.bits(fields::WGP_MODE) == Some(0),
            // An HSA runtime installs its own handler, whatever the kernel's bit says.
            trap_handler: document.is_kernel() || document.is_set(fields::TRAP_PRESENT),
        })
    }
}

/// The fields only bound the counts. Advice, and LLVM's figure, depend on the exact ones.
fn register_counts(document: &Document) -> Option<(u32, u32)> {
    let mut vgprs = document.amount(fields::VGPRS)?;
    let mut sgprs = document.total_sgprs();
    if let Some(usage) = stated_usage(document) {
        let granule = document.gpu().vgpr_granule(document.wave_size());
        if document.typed.vgprs.is_none() && usage.vgprs.div_ceil(granule) == vgprs / granule {
            vgprs = usage.vgprs;
        }
        if usage.sgprs.div_ceil(8) == sgprs.div_ceil(8) {
            sgprs = usage.sgprs;
        }
    }
    Some((vgprs, sgprs))
}

/// As [`Demand::of`], with the reason when there is none.
pub fn required_demand(document: &Document) -> Result<Demand, Diagnostic> {
    Demand::of(document).ok_or_else(|| {
        let message = format!("this {} has no occupancy", document.kind.title);
        Diagnostic::error("no-occupancy", message)
            .help("it takes a kernel, or a stream with an RSRC1, for GFX6 or later")
    })
}

/// What the compiler says that the code uses. Unlike a count of operands, it covers callees.
pub(super) fn stated_usage(document: &Document) -> Option<Usage> {
    document.context.usage.filter(|usage| usage.origin == Origin::Metadata)
}

/// `demand` with the registers that a kernel's code really uses, where those are known.
pub(super) fn unpadded(document: &Document, demand: &Demand) -> Option<Demand> {
    let usage = stated_usage(document).filter(|_| document.is_kernel())?;
    Some(Demand { vgprs: usage.vgprs, sgprs: usage.sgprs, ..*demand })
}

/// The VGPRs proper, and the AGPRs: as the metadata counts them, or else as the bits do.
pub fn vector_registers(document: &Document) -> Option<(u32, u32)> {
    if let Some(usage) = stated_usage(document) {
        return Some(split(document, usage));
    }
    Some(split_at_offset(document, document.amount(fields::VGPRS)?))
}

fn split(document: &Document, usage: Usage) -> (u32, u32) {
    if usage.origin == Origin::Source || !document.gpu().has(cap::UNIFIED_VGPRS) {
        (usage.vgprs, usage.agprs)
    } else if usage.agprs > 0 {
        (usage.vgprs.saturating_sub(usage.agprs), usage.agprs)
    } else {
        // Metadata written by hand often has the total alone.
        split_at_offset(document, usage.vgprs)
    }
}

fn split_at_offset(document: &Document, total: u32) -> (u32, u32) {
    let vgprs = document.amount(fields::ACCUM_OFFSET).map_or(total, |offset| offset.min(total));
    (vgprs, total - vgprs)
}

/// Makes the document ask for `amount` of a resource, as [`Demand`] counts it.
pub fn set_demand(
    document: &mut Document,
    resource: Limiter,
    amount: u32,
) -> Result<(), Diagnostic> {
    match resource {
        Limiter::Vgprs => document.set_amount(fields::VGPRS, amount),
        Limiter::Sgprs => set_sgprs(document, amount),
        Limiter::Lds => {
            let at_launch = document.context.launch_lds_bytes.min(amount);
            if let Some(field) = document.lds_field() {
                document.set_amount(field, amount - at_launch)?;
            }
            document.context.launch_lds_bytes = at_launch;
            Ok(())
        }
        Limiter::Workgroup => {
            document.context.workgroup_size = Some(amount.max(1));
            document.context.workgroup_size_is = SizeBasis::Given;
            Ok(())
        }
    }
}

/// `total` has the special registers in it, which a kernel's own count leaves out.
fn set_sgprs(document: &mut Document, total: u32) -> Result<(), Diagnostic> {
    let gpu = document.gpu();
    let most = gpu.family.addressable_sgprs;
    if !gpu.has(cap::SGPR_POOL) {
        let stated = document.typed.sgprs.unwrap_or(u32::MAX);
        let special = document.total_sgprs().saturating_sub(stated);
        document.typed.sgprs = Some(total.saturating_sub(special).min(most));
        return Ok(());
    }
    let stated = document.amount(fields::SGPRS).unwrap_or(0);
    let special = document.total_sgprs().saturating_sub(stated);
    let count = total.saturating_sub(special);
    if document.is_kernel() {
        let limit = Sgprs::of(document).limit(document.target);
        return document.set_amount(fields::SGPRS, count.min(limit));
    }
    document.set_amount(fields::SGPRS, count)
}
