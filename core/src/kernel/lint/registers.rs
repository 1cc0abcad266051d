//! Rules on register counts.

use crate::document::{Document, Hit, Origin, Rule, Usage};
use crate::kernel::occupancy::Limiter;
use crate::kinds::program::Sgprs;
use crate::register::compute;
use crate::register::fields::{ACCUM_OFFSET, SGPRS, SHARED_VGPR_CNT, VGPRS, WAVE32};
use crate::residency::{Demand, SizeBasis};
use crate::target::cap;

/// A unified file holds at most this many VGPRs before its AGPRs.
const MOST_VGPRS_PROPER: u32 = 256;

pub static RULES: &[Rule] = &[
    Rule::warning("too-many-vgprs", too_many_vgprs).fix(|document| {
        document.mend(VGPRS, document.gpu().family.addressable_vgprs);
    }),
    VGPRS_NOT_ALLOCATED,
    VGPRS_OVERLAP_AGPRS,
    AGPRS_NOT_ALLOCATED,
    Rule::warning("accum-offset-past-allocation", accum_offset_past_allocation).fix(|document| {
        if let Some(allocated) = document.allocated_vgprs() {
            document.write_nearest(ACCUM_OFFSET, allocated);
        }
    }),
    SGPRS_NOT_ALLOCATED,
    VCC_NOT_RESERVED,
    Rule::warning("shared-vgprs-in-wave32", shared_vgprs_in_wave32)
        .fix(|document| document.mend(SHARED_VGPR_CNT, 0)),
    Rule::warning("wave64-unsupported", wave64_unsupported)
        .fix(|document| document.mend(WAVE32, 1)),
    Rule::warning("workgroup-does-not-fit", workgroup_does_not_fit).fix(|document| {
        document.context.workgroup_size = largest_workgroup(document);
    }),
    Rule::note("unused-sgpr-field", unused_sgpr_field).fix(|document| document.mend(SGPRS, 0)),
];

const VGPRS_NOT_ALLOCATED: Rule =
    Rule::warning("vgprs-not-allocated", vgprs_not_allocated).fix(fit_vector_registers);
const VGPRS_OVERLAP_AGPRS: Rule =
    Rule::warning("vgprs-overlap-agprs", vgprs_overlap_agprs).fix(fit_vector_registers);
const AGPRS_NOT_ALLOCATED: Rule =
    Rule::warning("agprs-not-allocated", agprs_not_allocated).fix(fit_vector_registers);
const SGPRS_NOT_ALLOCATED: Rule =
    Rule::warning("sgprs-not-allocated", sgprs_not_allocated).fix(|document| {
        let special = Sgprs::of(document).extra(document.target);
        document.mend(SGPRS, needed_sgprs(document).unwrap_or(0).saturating_sub(special));
    });
const VCC_NOT_RESERVED: Rule = Rule::warning("vcc-not-reserved", vcc_not_reserved)
    .fix(|document| document.adjust(|document| document.typed.reserve_vcc = None));

/// What there are too few of.
pub enum Short {
    Vgprs,
    Agprs,
    Sgprs,
    Vcc,
}

/// The rules that compare the registers in use with the allocation.
pub static ON_USAGE: &[(Short, Rule)] = &[
    (Short::Vgprs, VGPRS_NOT_ALLOCATED),
    (Short::Vgprs, VGPRS_OVERLAP_AGPRS),
    (Short::Agprs, AGPRS_NOT_ALLOCATED),
    (Short::Sgprs, SGPRS_NOT_ALLOCATED),
    (Short::Vcc, VCC_NOT_RESERVED),
];

fn usage(document: &Document) -> Option<Usage> {
    document.context.usage.filter(|_| document.is_kernel())
}

/// Says that `used` registers are more than there is room for. Metadata may itself be what is wrong.
fn shortage(usage: Usage, used: &str, room: &str, effect: &str) -> String {
    match usage.origin {
        Origin::Source => format!("the code uses {used}, but {room}; {effect}"),
        Origin::Metadata => {
            format!("the metadata counts {used}, but {room}; if it is right, {effect}")
        }
    }
}

/// All but the AGPRs that are known of. Metadata for a unified file counts those in.
fn used_vgprs(document: &Document, usage: Usage) -> u32 {
    let counted_in = usage.origin == Origin::Metadata && document.gpu().has(cap::UNIFIED_VGPRS);
    usage.vgprs.saturating_sub(if counted_in { usage.agprs } else { 0 })
}

fn fit_vector_registers(document: &mut Document) {
    let Some(usage) = usage(document) else { return };
    let vgprs = used_vgprs(document, usage);
    let total = document.gpu().total_vgprs(vgprs, usage.agprs);
    document.write_nearest(VGPRS, total.max(document.amount(VGPRS).unwrap_or(0)));
    // A bare total says nothing of where the AGPRs should start.
    if usage.origin == Origin::Source || usage.agprs > 0 {
        document.write_nearest(ACCUM_OFFSET, vgprs);
    }
}

fn too_many_vgprs(document: &Document) -> Option<Hit> {
    let allocated = document.allocated_vgprs()?;
    let most = document.gpu().family.addressable_vgprs;
    (allocated > most).then(|| {
        let message = format!(
            "{allocated} VGPRs are asked for, but a wave can address {most}; it may never launch"
        );
        Hit::at(document, VGPRS, message).help(format!("lower the VGPR count to {most}"))
    })
}

fn vgprs_not_allocated(document: &Document) -> Option<Hit> {
    let usage = usage(document)?;
    let used = used_vgprs(document, usage);
    let allocated = document.allocated_vgprs().filter(|&allocated| allocated < used)?;
    let message = shortage(
        usage,
        &format!("{used} VGPRs"),
        &format!("{allocated} are allocated"),
        "the rest read as v0 and drop their writes",
    );
    Some(Hit::at(document, VGPRS, message).help("raise the VGPR count to cover them"))
}

/// Code that names no AGPR may use the whole file as VGPRs, and much shipped code does.
fn vgprs_overlap_agprs(document: &Document) -> Option<Hit> {
    let usage = usage(document).filter(|usage| usage.agprs > 0)?;
    let offset = document.amount(ACCUM_OFFSET)?;
    let used = used_vgprs(document, usage).min(MOST_VGPRS_PROPER);
    if used <= offset || offset >= document.allocated_vgprs()? {
        return None;
    }
    let message = shortage(
        usage,
        &format!("{used} VGPRs and some AGPRs"),
        &format!("AGPRs start at {offset}"),
        &format!("v{offset} and up lie in the AGPRs' part of the file"),
    );
    let help = format!("move the first AGPR to {}", used.next_multiple_of(4));
    Some(Hit::at(document, ACCUM_OFFSET, message).help(help))
}

fn agprs_not_allocated(document: &Document) -> Option<Hit> {
    let usage = usage(document).filter(|_| document.gpu().has(cap::AGPRS))?;
    // gfx908's AGPRs have a file of their own, and start at 0.
    let first_agpr = document.amount(ACCUM_OFFSET).unwrap_or(0);
    let room = document.allocated_vgprs()?.saturating_sub(first_agpr);
    if usage.agprs <= room {
        return None;
    }
    let message = shortage(
        usage,
        &format!("{} AGPRs", usage.agprs),
        &format!("there is room for {room}"),
        "the rest lose their values",
    );
    let help = "raise the VGPR count, which has to cover AGPRs too";
    Some(Hit::at(document, VGPRS, message).help(help))
}

fn accum_offset_past_allocation(document: &Document) -> Option<Hit> {
    let offset = document.amount(ACCUM_OFFSET)?;
    let allocated = document.allocated_vgprs()?;
    (offset > allocated).then(|| {
        let message =
            format!("AGPRs start at {offset}, past the {allocated} registers that the wave owns");
        Hit::at(document, ACCUM_OFFSET, message).help(format!("move the first AGPR to {allocated}"))
    })
}

fn needed_sgprs(document: &Document) -> Option<u32> {
    let usage = usage(document).filter(|_| document.gpu().has(cap::SGPR_POOL))?;
    let special =
        if usage.origin == Origin::Source { Sgprs::of(document).extra(document.target) } else { 0 };
    Some(usage.sgprs.saturating_add(special))
}

fn sgprs_not_allocated(document: &Document) -> Option<Hit> {
    let needed = needed_sgprs(document)?;
    // The field counts in 8s, but from GFX8 the hardware rounds up to 16.
    let allocated = document.allocated_sgprs()?.next_multiple_of(document.gpu().family.sgpr_step);
    if needed <= allocated {
        return None;
    }
    let message = shortage(
        usage(document)?,
        &format!("{needed} SGPRs with the special ones"),
        &format!("{allocated} are allocated"),
        "the rest clash with VCC or lose their values",
    );
    Some(Hit::at(document, SGPRS, message).help("raise the SGPR count to cover them"))
}

fn vcc_not_reserved(document: &Document) -> Option<Hit> {
    let exposed = document.gpu().has(cap::SGPR_POOL) && document.typed.reserve_vcc == Some(false);
    if !exposed || !usage(document)?.vcc {
        return None;
    }
    let message = "the code uses VCC, but it is not reserved, so it can share registers with the \
        highest SGPRs";
    Some(Hit::at(document, SGPRS, message).help("reserve VCC"))
}

fn shared_vgprs_in_wave32(document: &Document) -> Option<Hit> {
    // A stream that was not told its wave size may well run in wave64.
    let size_is_known = document.is_kernel() || document.told_wave_size().is_some();
    if !document.is_set(SHARED_VGPR_CNT) || !size_is_known || document.wave_size() != 32 {
        return None;
    }
    let message = "shared VGPRs exist only in wave64, and the field must be 0 in wave32";
    Some(Hit::at(document, SHARED_VGPR_CNT, message).help("set the shared VGPR count to 0"))
}

fn wave64_unsupported(document: &Document) -> Option<Hit> {
    let gpu = document.gpu();
    if !document.is_kernel() || gpu.has_wave_size(document.wave_size()) {
        return None;
    }
    let message = format!("{} runs only wave32, but the descriptor asks for wave64", gpu.name);
    Some(Hit::at(document, WAVE32, message).help("switch to wave32"))
}

/// `None` when not even one wave fits, which is another rule's to say.
fn largest_workgroup(document: &Document) -> Option<u32> {
    let demand = Demand::of(document)?;
    Some(demand.largest_workgroup(document.gpu())).filter(|&size| size > 0)
}

fn workgroup_does_not_fit(document: &Document) -> Option<Hit> {
    let size = document.context.workgroup_size?;
    let largest = largest_workgroup(document).filter(|&largest| largest < size)?;
    let demand = Demand::of(document)?;
    let gpu = document.gpu();
    let (field, scarce) = if demand.by_vgprs(gpu) <= demand.by_sgprs(gpu) {
        (VGPRS, Limiter::Vgprs)
    } else {
        (SGPRS, Limiter::Sgprs)
    };
    let consequence = match demand.workgroup_size_is {
        SizeBasis::Largest => format!("up to {size} are allowed; at this size the launch fails"),
        _ => format!("a workgroup has {size}; the launch fails"),
    };
    let has_agprs = scarce == Limiter::Vgprs && demand.agprs > 0;
    let message = format!(
        "with {} {}{} only {largest} work-items fit at once, but {consequence}, often as \
         \"invalid ISA\"",
        scarce.amount(&demand),
        scarce.label(),
        if has_agprs { " and AGPRs" } else { "" }
    );
    Some(Hit::at(document, field, message).help(format!("limit workgroups to {largest}")))
}

fn unused_sgpr_field(document: &Document) -> Option<Hit> {
    let (word, field) = document.find(SGPRS)?;
    let bits = field.get(word.value);
    if bits == 0 || word.register != &compute::RSRC1 || document.gpu().has(cap::SGPR_POOL) {
        return None;
    }
    let message = format!(
        "the SGPR field is {bits}; this GPU ignores it, but llvm-objdump refuses such a descriptor"
    );
    Some(Hit::at(document, SGPRS, message).help("set it to 0"))
}
