//! A document's demand on a compute unit, and editing the document through it.

use super::{Demand, Limiter};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Origin};
use crate::register::{Register, compute, graphics, kernel};
use crate::target::cap;

/// Neither a descriptor nor a stream holds the workgroup size.
pub const ASSUMED_WORKGROUP_SIZE: u32 = 256;

impl Demand {
    pub fn of(document: &Document) -> Option<Demand> {
        let (rsrc1, wave_size) = (document.rsrc1()?, document.wave_size());
        let is_compute = rsrc1 == &compute::RSRC1;
        let mut sgprs = document.total_sgprs();
        // The field only bounds the count, and LLVM's figure depends on the exact one.
        if let Some(usage) = document.context.usage.filter(|usage| usage.origin == Origin::Metadata)
            && usage.sgprs.div_ceil(8) == sgprs.div_ceil(8)
        {
            sgprs = usage.sgprs;
        }
        let assumed = if is_compute { ASSUMED_WORKGROUP_SIZE } else { wave_size };
        Some(Demand {
            vgprs: document.quantity_of(rsrc1, "VGPRS"),
            sgprs,
            lds_bytes: document.lds_bytes(),
            workgroup_size: document.context.workgroup_size.unwrap_or(assumed),
            wave_size,
            cu_mode: rsrc1.field(document.gpu(), "WGP_MODE").is_some()
                && !document.is_set(rsrc1, "WGP_MODE"),
            trap_handler: document.is_set(&compute::RSRC2, "TRAP_PRESENT"),
        })
    }
}

impl Document {
    /// The field that holds the program's LDS, if it has one.
    pub fn lds_field(&self) -> Option<(&'static Register, &'static str)> {
        let places = [
            (&kernel::GROUP_SEGMENT, "GROUP_SEGMENT_FIXED_SIZE"),
            (&compute::RSRC2, "LDS_SIZE"),
            (&graphics::RSRC2_PS, "EXTRA_LDS_SIZE"),
        ];
        places.into_iter().find(|(register, _)| self.index_of(register).is_some())
    }

    /// The LDS that the hardware gives, or what was typed when that fits in it.
    pub fn lds_bytes(&self) -> u32 {
        let Some((register, name)) = self.lds_field() else { return 0 };
        let scale = register.field(self.gpu(), name).and_then(|field| self.scale(field));
        let given = scale.map_or(u32::MAX, |scale| scale.allocated(self.get(register, name)));
        self.quantity_of(register, name).min(given)
    }

    /// Makes the document ask for `amount` of a resource, as [`Demand`] counts it.
    pub fn set_demand(&mut self, resource: Limiter, amount: u32) -> Result<(), Diagnostic> {
        let Some(rsrc1) = self.rsrc1() else { return Ok(()) };
        match (resource, self.lds_field()) {
            (Limiter::Vgprs, _) => self.set_quantity_of(rsrc1, "VGPRS", amount),
            (Limiter::Sgprs, _) if !self.gpu().has(cap::SGPR_POOL) => {
                let special =
                    self.total_sgprs().saturating_sub(self.typed.sgprs.unwrap_or(u32::MAX));
                self.typed.sgprs =
                    Some(amount.saturating_sub(special).min(self.gpu().family.addressable_sgprs));
                Ok(())
            }
            (Limiter::Sgprs, _) => {
                let special = self.total_sgprs().saturating_sub(self.quantity_of(rsrc1, "SGPRS"));
                let most = self.gpu().family.addressable_sgprs;
                let amount = amount.saturating_sub(special);
                let amount = if self.descriptor().is_some() { amount.min(most) } else { amount };
                self.set_quantity_of(rsrc1, "SGPRS", amount)
            }
            (Limiter::Lds, Some((register, name))) => self.set_quantity_of(register, name, amount),
            (Limiter::Lds, None) => Ok(()),
            (Limiter::Workgroup, _) => {
                self.context.workgroup_size = Some(amount.max(1));
                Ok(())
            }
        }
    }
}
