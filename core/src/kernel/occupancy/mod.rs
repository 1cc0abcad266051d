//! Waves per SIMD: the figure, what limits it, and how to gain one. See `docs/occupancy.md`.

mod demand;
mod figures;
mod limiter;
mod what_if;

pub use crate::residency::{ASSUMED_WORKGROUP_SIZE, Demand, SizeBasis};
pub use demand::{required_demand, set_demand};
pub use figures::{Occupancy, Rebuilt};
pub use limiter::{Limiter, Step};
pub use what_if::{Changes, changed, of_counts, rebuild};

use super::Resources;
use crate::document::{Document, Role};
use crate::target::{Gpu, cap};
use crate::text;

/// `None` for what has no waves to count: R600 to Cayman, and streams without an RSRC1.
pub fn of(document: &Document) -> Option<Occupancy> {
    let resources = (document.kind.role != Role::Other).then(|| Resources::of(document))?;
    of_resources(document, &resources)
}

/// For a caller that has a program's resources already.
pub fn of_resources(document: &Document, resources: &Resources) -> Option<Occupancy> {
    let gpu = resources.gpu;
    let demand = resources.demand()?;
    let mut occupancy = of_demand(gpu, &demand);
    let stated = resources.vgprs.and_then(|vgprs| vgprs.stated).zip(resources.sgprs.stated);
    if let Some((vgprs, sgprs)) = stated.filter(|_| document.is_kernel()) {
        occupancy.rebuilt = rebuilt(gpu, &demand, &Demand { vgprs, sgprs, ..demand });
    }
    if let Some(spilled @ 1..) = resources.spilled_vgprs {
        occupancy.spills_because = Some(why_it_spills(gpu, &demand, spilled));
        // Code that spills has too few VGPRs already.
        if limiter::advice(gpu, &demand).is_some_and(|advice| advice.demand.vgprs < demand.vgprs) {
            occupancy.to_gain_a_wave = None;
        }
    }
    Some(occupancy)
}

fn why_it_spills(gpu: &Gpu, demand: &Demand, spilled: u32) -> String {
    let most = gpu.family.addressable_vgprs;
    let ceiling = demand.vgpr_ceiling(gpu);
    let allocated = demand.allocated_vgprs(gpu);
    let size = demand.workgroup_size;
    let cause = if allocated >= most {
        format!("a wave can address only {most}")
    } else if allocated >= ceiling && demand.workgroup_size_is != SizeBasis::Assumed {
        format!(
            "workgroups of {size} leave a wave only {ceiling}; smaller launch bounds would allow more"
        )
    } else {
        format!(
            "the compiler kept to {}; launch bounds or `amdgpu-waves-per-eu` can cap it so",
            demand.vgprs
        )
    };
    format!("it spills {} because {cause}", text::count(spilled, "VGPR"))
}

pub fn of_demand(gpu: &Gpu, demand: &Demand) -> Occupancy {
    let waves = demand.waves(gpu);
    let llvm_waves = demand.llvm_waves(gpu);
    // With LDS of unknown size, no change is sure to gain a wave.
    let advice = limiter::advice(gpu, demand).filter(|_| !demand.has_unsized_lds);
    Occupancy {
        waves_per_simd: waves,
        llvm_waves_per_simd: llvm_waves,
        max_waves_per_simd: gpu.family.wave_slots,
        workgroup_size: demand.workgroup_size,
        workgroup_size_is: demand.workgroup_size_is,
        workgroups: demand.workgroups(gpu),
        workgroups_on: if demand.compute_units(gpu) == 2 { "WGP" } else { "compute unit" },
        limiters: limiter::limiters(gpu, demand),
        to_gain_a_wave: advice.map(|advice| advice.words),
        llvm_differs_because: (waves != llvm_waves).then(|| why_llvm_differs(gpu, demand)),
        rebuilt: None,
        at_most: demand.has_unsized_lds,
        spills_because: None,
    }
}

fn rebuilt(gpu: &Gpu, built: &Demand, used: &Demand) -> Option<Rebuilt> {
    let pads_vgprs = built.allocated_vgprs(gpu) > used.allocated_vgprs(gpu);
    let pads_sgprs = gpu.has(cap::SGPR_POOL) && built.by_sgprs(gpu) < used.by_sgprs(gpu);
    if !pads_vgprs && !pads_sgprs {
        return None;
    }
    let waves = used.padded(gpu).waves(gpu);
    let survives_padding = |advice: &limiter::Advice| advice.demand.padded(gpu).waves(gpu) > waves;
    let advice = limiter::advice(gpu, used).filter(survives_padding);
    let encoded_vgprs = built.vgprs.next_multiple_of(gpu.vgpr_granule(built.wave_size));
    Some(Rebuilt {
        vgprs_used: used.vgprs,
        vgpr_padding: if pads_vgprs { encoded_vgprs - used.vgprs } else { 0 },
        sgpr_padding: if pads_sgprs { built.sgprs.next_multiple_of(8) - used.sgprs } else { 0 },
        waves_per_simd: waves,
        limiters: limiter::limiters(gpu, used),
        to_gain_a_wave: advice.map(|advice| advice.words),
    })
}

fn why_llvm_differs(gpu: &Gpu, demand: &Demand) -> String {
    let family = gpu.family;
    let waves = demand.waves(gpu);
    let llvm_waves = demand.llvm_waves(gpu);
    if waves == 0 && demand.total_lds() <= family.lds_limit && llvm_waves > 1 {
        return "it counts waves that make up no whole workgroup".to_owned();
    }
    if waves == 0 && demand.launch_lds_bytes == 0 {
        return "it reports at least one wave, even when no workgroup fits".to_owned();
    }
    let mut reasons = Vec::new();
    if demand.by_lds(gpu) != demand.llvm_by_lds(gpu) {
        if family.lds_pool != family.llvm_lds_pool {
            let pool = family.lds_pool / 1024;
            let limit = family.llvm_lds_pool / 1024;
            reasons.push(format!("it counts {limit} KiB of LDS in a compute unit that has {pool}"));
        }
        if demand.launch_lds_bytes > 0 {
            reasons.push("it does not know of the LDS added at launch".to_owned());
        } else if demand.allocated_lds(gpu) != demand.lds_bytes {
            let asked = demand.lds_bytes;
            let given = demand.allocated_lds(gpu);
            reasons.push(format!("it does not round {asked} bytes of LDS up to {given}"));
        }
    }
    if demand.by_vgprs(gpu) != demand.llvm_by_vgprs(gpu) {
        reasons.push("it leaves out the shared VGPRs".to_owned());
    }
    let by_sgprs = demand.by_sgprs(gpu);
    let llvm_by_sgprs = demand.llvm_by_sgprs(gpu);
    let by_registers = by_sgprs.min(demand.by_vgprs(gpu));
    if by_sgprs != llvm_by_sgprs && (by_sgprs < llvm_waves || llvm_by_sgprs < waves) {
        let each = demand.allocated_sgprs(gpu);
        let file = family.sgpr_file;
        let traps = if demand.trap_handler { ", with the trap handler's 16" } else { "" };
        reasons
            .push(format!("its SGPR table ignores that each wave takes {each} of {file}{traps}"));
    }
    if waves < by_registers.min(demand.by_lds(gpu)) {
        reasons.push("it counts waves that make up no whole workgroup".to_owned());
    }
    text::list(&reasons, "and")
}
