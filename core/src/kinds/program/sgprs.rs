//! The SGPR field, which four directives and the target decide together.

use crate::document::{Document, OwnCount};
use crate::register::fields;
use crate::scale::Scale;
use crate::target::{Target, cap};

/// `next_free_sgpr` and the reservations beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sgprs {
    pub count: u32,
    pub vcc: bool,
    pub flat_scratch: bool,
    /// With preloaded arguments the count is raised to the user SGPR count.
    pub floor: u32,
}

impl Sgprs {
    pub fn extra(&self, target: Target) -> u32 {
        target.gpu.extra_sgprs(self.vcc, self.flat_scratch, target.xnack_possible())
    }

    pub fn total(&self, target: Target) -> u32 {
        self.count.max(self.floor).saturating_add(self.extra(target))
    }

    /// The largest count that llvm-mc takes.
    pub fn limit(&self, target: Target) -> u32 {
        let gpu = target.gpu;
        if !gpu.has(cap::SGPR_POOL) {
            u32::MAX
        } else if gpu.has(cap::SPECIAL_SGPRS_IN_LIMIT) {
            gpu.sgpr_ceiling() - self.extra(target)
        } else {
            gpu.sgpr_ceiling()
        }
    }

    pub fn bits(&self, target: Target) -> u32 {
        let gpu = target.gpu;
        let total =
            if gpu.has(cap::SGPR_INIT_BUG) { gpu.sgpr_ceiling() } else { self.total(target) };
        if gpu.has(cap::SGPR_POOL) { total.max(1).div_ceil(8) - 1 } else { 0 }
    }

    pub fn of(document: &Document) -> Sgprs {
        let preloads = document.is_set(fields::PRELOAD_LENGTH);
        let floor = document.bits(fields::USER_SGPR).filter(|_| preloads);
        let bits = document.bits(fields::SGPRS);
        Sgprs::spelling(document, bits.unwrap_or(0), floor.unwrap_or(0))
    }

    /// What was typed while it gives the field's `bits`, and else the largest legal count.
    pub fn spelling(document: &Document, bits: u32, floor: u32) -> Sgprs {
        let (target, typed) = (document.target, document.typed);
        let gpu = target.gpu;
        let flat_scratch_is_fixed = !gpu.has(cap::FLAT_SCRATCH.and(cap::MANUAL_SCRATCH));
        let wanted = Sgprs {
            count: typed.sgprs.unwrap_or(gpu.family.addressable_sgprs),
            vcc: typed.reserve_vcc.unwrap_or(true),
            flat_scratch: flat_scratch_is_fixed || typed.reserve_flat_scratch.unwrap_or(true),
            floor,
        };
        let typed_fits = typed.sgprs.is_some()
            && wanted.count <= wanted.limit(target)
            && wanted.bits(target) == bits;
        if typed_fits || !gpu.has(cap::SGPR_POOL) {
            return wanted;
        }
        let room = ((bits + 1) * 8).saturating_sub(wanted.extra(target));
        Sgprs { count: room.min(wanted.limit(target)), ..wanted }
    }
}

/// A kernel's count leaves out the special registers, which its field counts in.
pub static OF_KERNEL: OwnCount = OwnCount {
    read: |kernel| Sgprs::of(kernel).count,
    most: |kernel| Sgprs::of(kernel).limit(kernel.target),
    bits: |kernel, count| Sgprs { count, ..Sgprs::of(kernel) }.bits(kernel.target),
    arithmetic,
};

fn arithmetic(kernel: &Document, scale: Scale) -> Vec<String> {
    let sgprs = Sgprs::of(kernel);
    let count = sgprs.count.max(sgprs.floor);
    let extra = sgprs.extra(kernel.target);
    vec![
        format!("{extra} more are kept for VCC, XNACK and flat scratch"),
        scale.formula(&format!("({count} + {extra})"), count + extra),
    ]
}
