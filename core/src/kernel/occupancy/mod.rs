//! Waves per SIMD: the figure, what limits it, and how to gain one. See `docs/occupancy.md`.

mod demand;
mod limiter;
mod what_if;

use serde::Serialize;

pub use crate::residency::{ASSUMED_WORKGROUP_SIZE, Demand, SizeBasis};
pub use demand::{required_demand, set_demand, vector_registers};
pub use limiter::{Limiter, Step};
pub use what_if::{Changes, changed, rebuild};

use crate::document::Document;
use crate::target::{Gpu, cap};
use crate::text;

/// How many waves of a program fit on a SIMD.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Occupancy {
    /// By the hardware's documented rules, on the fullest SIMD. 0 when no workgroup fits.
    pub waves_per_simd: u32,
    /// What LLVM 22 reports.
    pub llvm_waves_per_simd: u32,
    /// The most that this GPU can hold.
    pub max_waves_per_simd: u32,
    /// The workgroup size that the figures are for.
    pub workgroup_size: u32,
    /// Where that size comes from. Only one that is known cuts the waves to whole workgroups.
    pub workgroup_size_is: SizeBasis,
    /// How many workgroups are resident at once.
    pub workgroups: u32,
    /// What they are resident on: "compute unit" or "WGP".
    pub workgroups_on: &'static str,
    /// What keeps it below the maximum.
    pub limiters: Vec<Limiter>,
    /// The smallest change that gains a wave, such as "4 fewer VGPRs".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_gain_a_wave: Option<String>,
    /// Why the two figures differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llvm_differs_because: Option<String>,
    /// Present when the metadata counts fewer registers than the bits allocate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rebuilt: Option<Rebuilt>,
}

/// The padding in a kernel's register counts, and its occupancy once LLVM works that out again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rebuilt {
    /// The VGPRs and AGPRs that the code uses.
    pub vgprs_used: u32,
    /// How many more are allocated now.
    pub vgpr_padding: u32,
    /// The same for SGPRs, where they limit occupancy.
    pub sgpr_padding: u32,
    /// After a rebuild with the same code and the present LDS.
    pub waves_per_simd: u32,
    /// What really limits it, padding aside.
    pub limiters: Vec<Limiter>,
    /// The smallest change to the source that gains a wave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_gain_a_wave: Option<String>,
}

/// `None` for what has no waves to count: R600 to Cayman, and streams without an RSRC1.
pub fn of(document: &Document) -> Option<Occupancy> {
    Some(of_demand_in(document, &Demand::of(document)?))
}

/// The same for a demand that differs from the document's in what bits do not hold.
pub fn of_demand_in(document: &Document, demand: &Demand) -> Occupancy {
    let gpu = document.gpu();
    let used = demand::unpadded(document, demand);
    let rebuilt = used.and_then(|used| rebuilt(gpu, demand, &used));
    Occupancy { rebuilt, ..of_demand(gpu, demand) }
}

pub fn of_demand(gpu: &Gpu, demand: &Demand) -> Occupancy {
    let waves = demand.waves(gpu);
    let llvm_waves = demand.llvm_waves(gpu);
    Occupancy {
        waves_per_simd: waves,
        llvm_waves_per_simd: llvm_waves,
        max_waves_per_simd: gpu.family.wave_slots,
        workgroup_size: demand.workgroup_size,
        workgroup_size_is: demand.workgroup_size_is,
        workgroups: demand.workgroups(gpu),
        workgroups_on: if demand.compute_units(gpu) == 2 { "WGP" } else { "compute unit" },
        limiters: limiter::limiters(gpu, demand),
        to_gain_a_wave: limiter::advice(gpu, demand).map(|advice| advice.words),
        llvm_differs_because: (waves != llvm_waves).then(|| why_llvm_differs(gpu, demand)),
        rebuilt: None,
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
    if waves == 0 {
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
    let llvm_waves = demand.llvm_waves(gpu);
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

fn limited_by(limiters: &[Limiter]) -> Option<String> {
    let labels: Vec<&str> = limiters.iter().map(|limiter| limiter.label()).collect();
    (!labels.is_empty()).then(|| format!("limited by {}", text::list(&labels, "and")))
}

impl Occupancy {
    /// Such as "4 of 8 waves per SIMD, with workgroups of 256 (required)".
    pub fn headline(&self) -> String {
        format!(
            "{} of {} waves per SIMD, with workgroups of {} ({})",
            self.waves_per_simd,
            self.max_waves_per_simd,
            self.workgroup_size,
            self.workgroup_size_is.label()
        )
    }

    /// Such as "2 workgroups fit on a compute unit".
    pub fn residency(&self) -> String {
        let place = self.workgroups_on;
        let at_this_size = match self.workgroup_size_is {
            SizeBasis::Largest | SizeBasis::Assumed => " at this size",
            SizeBasis::Given | SizeBasis::Required => "",
        };
        match self.workgroups {
            0 => format!("no workgroup fits on a {place}{at_this_size}"),
            1 => format!("1 workgroup fits on a {place}{at_this_size}"),
            count => format!("{count} workgroups fit on a {place}{at_this_size}"),
        }
    }

    /// What there is to say after the [headline](Occupancy::headline), a line each.
    pub fn remarks(&self) -> Vec<String> {
        let mut lines = self.remarks_as_built();
        if let Some(rebuilt) = &self.rebuilt {
            lines.push(rebuilt.padding());
            lines.push(format!("after a rebuild: {}", rebuilt.outlook()));
        }
        lines
    }

    pub(crate) fn remarks_as_built(&self) -> Vec<String> {
        let mut lines = vec![self.residency()];
        lines.extend(limited_by(&self.limiters));
        // Advice to cut registers that are only padding is nothing that the source can follow.
        if let Some(change) = self.to_gain_a_wave.as_ref().filter(|_| self.rebuilt.is_none()) {
            lines.push(format!("to gain a wave: {change}"));
        }
        if let Some(reason) = &self.llvm_differs_because {
            lines.push(format!("LLVM 22 says {}, because {reason}", self.llvm_waves_per_simd));
        }
        lines
    }
}

impl Rebuilt {
    /// Such as "the code uses 50 VGPRs; the counts are padded by 126 more".
    pub fn padding(&self) -> String {
        let sgprs = text::count(self.sgpr_padding, "SGPR");
        if self.vgpr_padding == 0 {
            return format!("the counts are padded by {sgprs}");
        }
        let used = text::count(self.vgprs_used, "VGPR");
        let and_sgprs =
            if self.sgpr_padding > 0 { format!(" and by {sgprs}") } else { String::new() };
        format!(
            "the code uses {used}; the counts are padded by {} more{and_sgprs}",
            self.vgpr_padding
        )
    }

    /// Such as "4 waves, limited by LDS".
    pub fn outlook(&self) -> String {
        let mut words = text::count(self.waves_per_simd, "wave");
        if let Some(limit) = limited_by(&self.limiters) {
            words += &format!(", {limit}");
        }
        if let Some(change) = &self.to_gain_a_wave {
            words += &format!("; {change} would gain one");
        }
        words
    }
}
