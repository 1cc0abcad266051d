//! Rules on register counts.

use crate::demand::Demand;
use crate::document::{Document, Hit, Origin, Rule, Sgprs, Usage};
use crate::register::fields::{ACCUM_OFFSET, SGPRS, SHARED_VGPR_CNT, VGPRS, WAVE32};
use crate::target::cap;

pub static RULES: &[Rule] = &[
    Rule::warning("too-many-vgprs", too_many_vgprs).fix(|document| {
        document.mend(VGPRS, document.gpu().family.addressable_vgprs);
    }),
    Rule::warning("vgprs-not-allocated", vgprs_not_allocated).fix(fit_vector_registers),
    Rule::warning("vgprs-overlap-agprs", vgprs_overlap_agprs).fix(fit_vector_registers),
    Rule::warning("agprs-not-allocated", agprs_not_allocated).fix(fit_vector_registers),
    Rule::warning("accum-offset-past-allocation", accum_offset_past_allocation).fix(|document| {
        if let Some(allocated) = document.allocated_vgprs() {
            document.write_nearest(ACCUM_OFFSET, allocated);
        }
    }),
    Rule::warning("sgprs-not-allocated", sgprs_not_allocated).fix(|document| {
        let special = Sgprs::of(document).extra(document.target);
        document.mend(SGPRS, needed_sgprs(document).unwrap_or(0).saturating_sub(special));
    }),
    Rule::warning("vcc-not-reserved", vcc_not_reserved)
        .fix(|document| document.adjust(|document| document.typed.reserve_vcc = None)),
    Rule::warning("shared-vgprs-in-wave32", shared_vgprs_in_wave32)
        .fix(|document| document.mend(SHARED_VGPR_CNT, 0)),
    Rule::warning("wave64-unsupported", wave64_unsupported)
        .fix(|document| document.mend(WAVE32, 1)),
    Rule::warning("workgroup-does-not-fit", workgroup_does_not_fit).fix(|document| {
        document.context.workgroup_size =
            Demand::of(document).map(|demand| demand.largest_workgroup(document.gpu()));
    }),
    Rule::note("unused-sgpr-field", unused_sgpr_field).fix(|document| document.mend(SGPRS, 0)),
];

fn usage(document: &Document) -> Option<Usage> {
    document.context.usage.filter(|_| document.is_kernel())
}

fn witness(usage: Usage) -> &'static str {
    if usage.origin == Origin::Source { "the code uses" } else { "the metadata counts" }
}

/// The VGPRs proper. Metadata for a unified file counts the AGPRs in.
fn used_vgprs(document: &Document, usage: Usage) -> u32 {
    let counted_in = usage.origin == Origin::Metadata && document.gpu().has(cap::UNIFIED_VGPRS);
    usage.vgprs.saturating_sub(if counted_in { usage.agprs } else { 0 })
}

fn fit_vector_registers(document: &mut Document) {
    let Some(usage) = usage(document) else { return };
    let vgprs = used_vgprs(document, usage);
    let total =
        document.gpu().total_vgprs(vgprs, usage.agprs).max(document.amount(VGPRS).unwrap_or(0));
    document.write_nearest(VGPRS, total);
    document.write_nearest(ACCUM_OFFSET, vgprs);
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
    let allocated = document.allocated_vgprs()?;
    let used = used_vgprs(document, usage);
    (used > allocated).then(|| {
        let message = format!("{} {used} VGPRs, but {allocated} are allocated; the rest read as v0 and drop their writes", witness(usage));
        Hit::at(document, VGPRS, message).help("raise the VGPR count to cover them")
    })
}

fn vgprs_overlap_agprs(document: &Document) -> Option<Hit> {
    let usage = usage(document).filter(|_| document.gpu().has(cap::UNIFIED_VGPRS))?;
    let used = used_vgprs(document, usage);
    let offset = document.amount(ACCUM_OFFSET)?;
    (used > offset && offset < document.allocated_vgprs()?).then(|| {
        let message = format!("{} {used} VGPRs, but AGPRs start at {offset}, so v{offset} and up are AGPRs' registers", witness(usage));
        Hit::at(document, ACCUM_OFFSET, message).help(format!("move the first AGPR to {}", used.next_multiple_of(4)))
    })
}

fn agprs_not_allocated(document: &Document) -> Option<Hit> {
    let usage = usage(document).filter(|_| document.gpu().has(cap::AGPRS))?;
    // gfx908's AGPRs have a file of their own, and start at 0.
    let first_agpr = document.amount(ACCUM_OFFSET).unwrap_or(0);
    let room = document.allocated_vgprs()?.saturating_sub(first_agpr);
    (usage.agprs > room).then(|| {
        let message = format!(
            "{} {} AGPRs, but there is room for {room}; the rest lose their values",
            witness(usage),
            usage.agprs
        );
        Hit::at(document, VGPRS, message).help("raise the VGPR count, which has to cover AGPRs too")
    })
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
    let allocated = document.allocated_sgprs()?;
    let usage = usage(document)?;
    (needed > allocated).then(|| {
        let message = format!("{} {needed} SGPRs with the special ones, but {allocated} are allocated; the rest clash with VCC or lose their values", witness(usage));
        Hit::at(document, SGPRS, message).help("raise the SGPR count to cover them")
    })
}

fn vcc_not_reserved(document: &Document) -> Option<Hit> {
    let exposed = document.gpu().has(cap::SGPR_POOL) && document.typed.reserve_vcc == Some(false);
    (exposed && usage(document)?.vcc).then(|| {
        Hit::at(document, SGPRS, "the code uses VCC, but it is not reserved, so it can share registers with the highest SGPRs")
            .help("reserve VCC")
    })
}

fn shared_vgprs_in_wave32(document: &Document) -> Option<Hit> {
    (document.is_set(SHARED_VGPR_CNT) && document.wave_size() == 32).then(|| {
        Hit::at(
            document,
            SHARED_VGPR_CNT,
            "shared VGPRs exist only in wave64, and the field must be 0 in wave32",
        )
        .help("set the shared VGPR count to 0")
    })
}

fn wave64_unsupported(document: &Document) -> Option<Hit> {
    let gpu = document.gpu();
    (document.is_kernel() && !gpu.has_wave_size(document.wave_size())).then(|| {
        Hit::at(
            document,
            WAVE32,
            format!("{} runs only wave32, but the descriptor asks for wave64", gpu.name),
        )
        .help("switch to wave32")
    })
}

fn workgroup_does_not_fit(document: &Document) -> Option<Hit> {
    let size = document.context.workgroup_size?;
    let demand = Demand::of(document)?;
    let largest = demand.largest_workgroup(document.gpu());
    (size > largest).then(|| {
        let message = format!("with {} VGPRs only {largest} work-items fit at once, but a workgroup has {size}; the launch fails, often as \"invalid ISA\"", demand.vgprs);
        Hit::at(document, VGPRS, message).help(format!("limit workgroups to {largest}"))
    })
}

fn unused_sgpr_field(document: &Document) -> Option<Hit> {
    let (word, field) = document.find(SGPRS)?;
    let bits = field.get(word.value);
    let is_compute = word.register == &crate::register::compute::RSRC1;
    (bits != 0 && is_compute && !document.gpu().has(cap::SGPR_POOL)).then(|| {
        Hit::at(document, SGPRS, format!("the SGPR field is {bits}; this GPU ignores it, but llvm-objdump refuses such a descriptor")).help("set it to 0")
    })
}
