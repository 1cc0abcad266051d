//! A document's demand on a compute unit, and editing the document through it.

use super::{ASSUMED_WORKGROUP_SIZE, Demand, Limiter};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Origin, Role};
use crate::register::{compute, fields};
use crate::target::cap;

impl Demand {
    pub fn of(document: &Document) -> Option<Demand> {
        if document.kind.role == Role::Other {
            return None;
        }
        let is_compute = document.rsrc1()? == &compute::RSRC1;
        let wave_size = document.wave_size();
        let mut sgprs = document.total_sgprs();
        // The field only bounds the count, and LLVM's figure depends on the exact one.
        if let Some(usage) = document.context.usage.filter(|usage| usage.origin == Origin::Metadata)
            && usage.sgprs.div_ceil(8) == sgprs.div_ceil(8)
        {
            sgprs = usage.sgprs;
        }
        let assumed = if is_compute { ASSUMED_WORKGROUP_SIZE } else { wave_size };
        Some(Demand {
            vgprs: document.amount(fields::VGPRS)?,
            sgprs,
            lds_bytes: document.lds_bytes().unwrap_or(0),
            workgroup_size: document.context.workgroup_size.unwrap_or(assumed),
            wave_size,
            cu_mode: document.bits(fields::WGP_MODE) == Some(0),
            trap_handler: document.is_set(fields::TRAP_PRESENT),
        })
    }
}

/// Makes the document ask for `amount` of a resource, as [`Demand`] counts it.
pub fn set_demand(
    document: &mut Document,
    resource: Limiter,
    amount: u32,
) -> Result<(), Diagnostic> {
    match resource {
        Limiter::Vgprs => document.set_amount(fields::VGPRS, amount),
        Limiter::Sgprs => set_total_sgprs(document, amount),
        Limiter::Lds => match document.lds_field() {
            Some(place) => document.set_amount(place, amount),
            None => Ok(()),
        },
        Limiter::Workgroup => {
            document.context.workgroup_size = Some(amount.max(1));
            Ok(())
        }
    }
}

fn set_total_sgprs(document: &mut Document, total: u32) -> Result<(), Diagnostic> {
    let most = document.gpu().family.addressable_sgprs;
    let has_pool = document.gpu().has(cap::SGPR_POOL);
    let stated = if has_pool { document.amount(fields::SGPRS) } else { document.typed.sgprs };
    let special = stated.map_or(0, |stated| document.total_sgprs().saturating_sub(stated));
    let count = total.saturating_sub(special);
    if !has_pool {
        document.typed.sgprs = Some(count.min(most));
        return Ok(());
    }
    document.set_amount(fields::SGPRS, if document.is_kernel() { count.min(most) } else { count })
}
