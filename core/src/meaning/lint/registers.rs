//! Rules on register counts.

use super::{FieldRef, Hit, Rule};
use crate::document::{Document, Origin, Usage};
use crate::kinds::descriptor::sgprs::Sgprs;
use crate::meaning::occupancy::Demand;
use crate::register::compute::{RSRC1, RSRC3};
use crate::register::kernel::CODE_PROPERTIES;
use crate::target::cap;

static VGPRS: FieldRef = (&RSRC1, "VGPRS");
static SGPRS: FieldRef = (&RSRC1, "SGPRS");
static ACCUM_OFFSET: FieldRef = (&RSRC3, "ACCUM_OFFSET");
static SHARED: FieldRef = (&RSRC3, "SHARED_VGPR_CNT");
static WAVE32: FieldRef = (&CODE_PROPERTIES, "ENABLE_WAVEFRONT_SIZE32");

pub static RULES: &[Rule] = &[
    Rule::warning("too-many-vgprs", too_many_vgprs).fix(|document| {
        if let Some(rsrc1) = document.rsrc1() {
            document.mend((rsrc1, "VGPRS"), document.gpu().family.addressable_vgprs);
        }
    }),
    Rule::warning("vgprs-not-allocated", vgprs_not_allocated).fix(fit_vector_registers),
    Rule::warning("vgprs-overlap-agprs", vgprs_overlap_agprs).fix(fit_vector_registers),
    Rule::warning("agprs-not-allocated", agprs_not_allocated).fix(fit_vector_registers),
    Rule::warning("accum-offset-past-allocation", accum_offset_past_allocation)
        .fix(|document| document.write_nearest(&RSRC3, "ACCUM_OFFSET", allocated_vgprs(document))),
    Rule::warning("sgprs-not-allocated", sgprs_not_allocated).fix(|document| {
        let special = Sgprs::of(document).extra(document.target);
        document.mend(SGPRS, needed_sgprs(document).unwrap_or(0).saturating_sub(special));
    }),
    Rule::warning("vcc-not-reserved", vcc_not_reserved)
        .fix(|document| document.adjust(|document| document.typed.reserve_vcc = None)),
    Rule::warning("shared-vgprs-in-wave32", shared_vgprs_in_wave32)
        .fix(|document| document.mend(SHARED, 0)),
    Rule::warning("wave64-unsupported", wave64_unsupported)
        .fix(|document| document.mend(WAVE32, 1)),
    Rule::warning("workgroup-does-not-fit", workgroup_does_not_fit).fix(|document| {
        document.context.workgroup_size =
            Demand::of(document).map(|demand| demand.largest_workgroup(document.gpu()));
    }),
    Rule::note("unused-sgpr-field", unused_sgpr_field).fix(|document| document.mend(SGPRS, 0)),
];

fn allocated_vgprs(document: &Document) -> u32 {
    let bits = document.rsrc1().map_or(0, |rsrc1| document.get(rsrc1, "VGPRS"));
    (bits + 1) * document.gpu().vgpr_granule(document.wave_size())
}

fn usage(document: &Document) -> Option<Usage> {
    document.descriptor().and(document.context.usage)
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
    let total = document.gpu().total_vgprs(vgprs, usage.agprs).max(document.at(VGPRS));
    document.write_nearest(&RSRC1, "VGPRS", total);
    document.write_nearest(&RSRC3, "ACCUM_OFFSET", vgprs);
}

fn too_many_vgprs(document: &Document) -> Option<Hit> {
    let (rsrc1, allocated) = (document.rsrc1()?, allocated_vgprs(document));
    let most = document.gpu().family.addressable_vgprs;
    (allocated > most).then(|| {
        let message = format!(
            "{allocated} VGPRs are asked for, but a wave can address {most}; it may never launch"
        );
        Hit::new((rsrc1, "VGPRS"), message).help(format!("lower the VGPR count to {most}"))
    })
}

fn vgprs_not_allocated(document: &Document) -> Option<Hit> {
    let (usage, allocated) = (usage(document)?, allocated_vgprs(document));
    let used = used_vgprs(document, usage);
    (used > allocated).then(|| {
        let message = format!("{} {used} VGPRs, but {allocated} are allocated; the rest read as v0 and drop their writes", witness(usage));
        Hit::new(VGPRS, message).help("raise the VGPR count to cover them")
    })
}

fn vgprs_overlap_agprs(document: &Document) -> Option<Hit> {
    let usage = usage(document).filter(|_| document.gpu().has(cap::UNIFIED_VGPRS))?;
    let (used, offset) = (used_vgprs(document, usage), document.at(ACCUM_OFFSET));
    (used > offset && offset < allocated_vgprs(document)).then(|| {
        let message = format!("{} {used} VGPRs, but AGPRs start at {offset}, so v{offset} and up are AGPRs' registers", witness(usage));
        Hit::new(ACCUM_OFFSET, message).help(format!("move the first AGPR to {}", used.next_multiple_of(4)))
    })
}

fn agprs_not_allocated(document: &Document) -> Option<Hit> {
    let usage = usage(document).filter(|_| document.gpu().has(cap::AGPRS))?;
    let room = allocated_vgprs(document).saturating_sub(document.at(ACCUM_OFFSET));
    (usage.agprs > room).then(|| {
        let message = format!(
            "{} {} AGPRs, but there is room for {room}; the rest lose their values",
            witness(usage),
            usage.agprs
        );
        Hit::new(VGPRS, message).help("raise the VGPR count, which has to cover AGPRs too")
    })
}

fn accum_offset_past_allocation(document: &Document) -> Option<Hit> {
    let (offset, allocated) = (document.at(ACCUM_OFFSET), allocated_vgprs(document));
    (offset > allocated && document.index_of(&RSRC1).is_some()).then(|| {
        let message =
            format!("AGPRs start at {offset}, past the {allocated} registers that the wave owns");
        Hit::new(ACCUM_OFFSET, message).help(format!("move the first AGPR to {allocated}"))
    })
}

fn needed_sgprs(document: &Document) -> Option<u32> {
    let usage = usage(document).filter(|_| document.gpu().has(cap::SGPR_POOL))?;
    let special =
        if usage.origin == Origin::Source { Sgprs::of(document).extra(document.target) } else { 0 };
    Some(usage.sgprs.saturating_add(special))
}

fn sgprs_not_allocated(document: &Document) -> Option<Hit> {
    let (needed, allocated) = (needed_sgprs(document)?, 8 * (document.get(&RSRC1, "SGPRS") + 1));
    let usage = usage(document)?;
    (needed > allocated).then(|| {
        let message = format!("{} {needed} SGPRs with the special ones, but {allocated} are allocated; the rest clash with VCC or lose their values", witness(usage));
        Hit::new(SGPRS, message).help("raise the SGPR count to cover them")
    })
}

fn vcc_not_reserved(document: &Document) -> Option<Hit> {
    let exposed = document.gpu().has(cap::SGPR_POOL) && document.typed.reserve_vcc == Some(false);
    (exposed && usage(document)?.vcc).then(|| {
        Hit::new(SGPRS, "the code uses VCC, but it is not reserved, so it can share registers with the highest SGPRs")
            .help("reserve VCC")
    })
}

fn shared_vgprs_in_wave32(document: &Document) -> Option<Hit> {
    (document.at(SHARED) > 0 && document.wave_size() == 32).then(|| {
        Hit::new(SHARED, "shared VGPRs exist only in wave64, and the field must be 0 in wave32")
            .help("set the shared VGPR count to 0")
    })
}

fn wave64_unsupported(document: &Document) -> Option<Hit> {
    let gpu = document.gpu();
    (document.descriptor().is_some() && !gpu.has_wave_size(document.wave_size())).then(|| {
        Hit::new(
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
        Hit::new((document.rsrc1().unwrap_or(&RSRC1), "VGPRS"), message).help(format!("limit workgroups to {largest}"))
    })
}

fn unused_sgpr_field(document: &Document) -> Option<Hit> {
    let bits = document.get(&RSRC1, "SGPRS");
    (bits != 0 && !document.gpu().has(cap::SGPR_POOL)).then(|| {
        Hit::new(SGPRS, format!("the SGPR field is {bits}; this GPU ignores it, but llvm-objdump refuses such a descriptor")).help("set it to 0")
    })
}
