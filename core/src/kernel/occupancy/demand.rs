//! Editing a document through its demand on a compute unit.

use super::Limiter;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::program::Sgprs;
use crate::register::fields;
use crate::residency::{Demand, SizeBasis};
use crate::target::cap;

/// As [`Demand::of`], with the reason when there is none.
pub fn required_demand(document: &Document) -> Result<Demand, Diagnostic> {
    Demand::of(document).ok_or_else(|| {
        let message = format!("this {} has no occupancy", document.kind.title);
        Diagnostic::error("no-occupancy", message)
            .help("it takes a kernel, or a stream with an RSRC1, for GFX6 or later")
    })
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
            document.context.required_shape = None;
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
