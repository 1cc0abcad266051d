//! Which resource limits occupancy, and the least that has to change for one more wave.

use serde::Serialize;

use crate::residency::{Demand, MAX_WORKGROUP_SIZE, SizeBasis};
use crate::target::{Gpu, cap};
use crate::text;

/// A resource that can limit occupancy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limiter {
    /// Vector registers, AGPRs included.
    Vgprs,
    /// Scalar registers.
    Sgprs,
    /// Shared memory.
    Lds,
    /// The workgroup's size, through wave slots and barriers.
    Workgroup,
}

/// A run of values that give the same occupancy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub first: u32,
    pub last: u32,
    pub waves: u32,
}

/// A change that gains a wave.
pub struct Advice {
    pub words: String,
    /// What it leads to.
    pub demand: Demand,
}

impl Limiter {
    /// Every resource.
    pub const ALL: [Limiter; 4] =
        [Limiter::Vgprs, Limiter::Sgprs, Limiter::Lds, Limiter::Workgroup];

    /// Its name in a sentence.
    pub fn label(self) -> &'static str {
        match self {
            Limiter::Vgprs => "VGPRs",
            Limiter::Sgprs => "SGPRs",
            Limiter::Lds => "LDS",
            Limiter::Workgroup => "workgroup size",
        }
    }

    #[doc(hidden)]
    pub fn amount(self, demand: &Demand) -> u32 {
        match self {
            Limiter::Vgprs => demand.vgprs,
            Limiter::Sgprs => demand.sgprs,
            Limiter::Lds => demand.total_lds(),
            Limiter::Workgroup => demand.workgroup_size,
        }
    }

    /// Occupancy as this resource varies and the rest stay.
    #[doc(hidden)]
    pub fn steps(self, gpu: &Gpu, demand: &Demand) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        for amount in self.candidates(gpu, demand) {
            let waves = self.changed(*demand, amount).waves(gpu);
            match steps.last_mut() {
                Some(step) if step.waves == waves => step.last = amount,
                previous => {
                    let first = previous.map_or(0, |step| step.last + 1);
                    steps.push(Step { first, last: amount, waves });
                }
            }
        }
        steps
    }

    fn changed(self, mut demand: Demand, amount: u32) -> Demand {
        match self {
            Limiter::Vgprs => demand.vgprs = amount,
            Limiter::Sgprs => demand.sgprs = amount,
            Limiter::Lds => {
                demand.launch_lds_bytes = demand.launch_lds_bytes.min(amount);
                demand.lds_bytes = amount - demand.launch_lds_bytes;
            }
            Limiter::Workgroup => {
                demand.workgroup_size = amount;
                demand.workgroup_size_is = SizeBasis::Given;
            }
        }
        demand
    }

    /// The waves if no other resource were short.
    fn allows(self, gpu: &Gpu, demand: &Demand) -> u32 {
        match self {
            Limiter::Vgprs => demand.in_whole_workgroups(gpu, demand.by_vgprs(gpu)),
            Limiter::Sgprs => demand.in_whole_workgroups(gpu, demand.by_sgprs(gpu)),
            Limiter::Lds => demand.by_lds(gpu),
            Limiter::Workgroup => demand.by_workgroup(gpu),
        }
    }

    /// The amounts at which this resource can make a difference.
    fn candidates(self, gpu: &Gpu, demand: &Demand) -> impl Iterator<Item = u32> + use<> {
        let family = gpu.family;
        let (step, most) = match self {
            Limiter::Vgprs => (gpu.vgpr_file(demand.wave_size).1, family.addressable_vgprs),
            Limiter::Sgprs if gpu.has(cap::SPECIAL_SGPRS_IN_LIMIT) => (8, gpu.sgpr_ceiling()),
            Limiter::Sgprs => (8, family.addressable_sgprs + gpu.extra_sgprs(true, true, true)),
            Limiter::Lds => (family.lds_step, family.lds_limit),
            Limiter::Workgroup => (demand.wave_size, MAX_WORKGROUP_SIZE),
        };
        (1..=most.div_ceil(step)).map(move |steps| (steps * step).min(most))
    }

    /// The nearest amount with which this resource allows more than `waves`.
    fn relief(self, gpu: &Gpu, demand: &Demand, waves: u32) -> Option<u32> {
        let now = self.amount(demand);
        let gains = |&amount: &u32| self.allows(gpu, &self.changed(*demand, amount)) > waves;
        let candidates: Vec<u32> = self.candidates(gpu, demand).collect();
        if self == Limiter::Workgroup {
            return candidates.into_iter().filter(gains).min_by_key(|amount| amount.abs_diff(now));
        }
        // Less of any other resource never costs a wave.
        candidates[..candidates.partition_point(gains)].last().copied()
    }

    fn in_words(self, gpu: &Gpu, demand: &Demand, amount: u32) -> String {
        let fewer = self.amount(demand).abs_diff(amount);
        match self {
            // AGPRs start on a multiple of 4, so a smaller cut to the VGPRs could free nothing.
            Limiter::Vgprs if demand.agprs > 0 && gpu.has(cap::UNIFIED_VGPRS) => {
                format!("{} fewer VGPRs or AGPRs", fewer.next_multiple_of(4))
            }
            Limiter::Vgprs if demand.agprs > amount => {
                format!("at most {amount} VGPRs and as many AGPRs")
            }
            Limiter::Vgprs => text::count(fewer, "fewer VGPR"),
            Limiter::Sgprs => text::count(fewer, "fewer SGPR"),
            Limiter::Lds => text::count(fewer, "fewer byte") + " of LDS",
            Limiter::Workgroup => format!("workgroups of {amount}"),
        }
    }
}

pub fn limiters(gpu: &Gpu, demand: &Demand) -> Vec<Limiter> {
    let waves = demand.waves(gpu);
    if waves >= gpu.family.wave_slots {
        return Vec::new();
    }
    // Every other figure is capped by the workgroup's, so there they say nothing of their own.
    let size_limits = demand.by_workgroup(gpu) == waves;
    let limits = |limiter: &Limiter| match limiter {
        Limiter::Workgroup => size_limits,
        Limiter::Vgprs if size_limits => demand.by_vgprs(gpu) == waves,
        Limiter::Sgprs if size_limits => demand.by_sgprs(gpu) == waves,
        _ => !size_limits && limiter.allows(gpu, demand) == waves,
    };
    Limiter::ALL.into_iter().filter(limits).collect()
}

pub fn advice(gpu: &Gpu, demand: &Demand) -> Option<Advice> {
    let waves = demand.waves(gpu);
    if waves >= gpu.family.wave_slots {
        return None;
    }
    let mut advised = *demand;
    let mut changes = Vec::new();
    // A new workgroup size changes what the others allow, so it goes first.
    for limiter in [Limiter::Workgroup, Limiter::Vgprs, Limiter::Sgprs, Limiter::Lds] {
        if limiter.allows(gpu, &advised) <= waves {
            let amount = limiter.relief(gpu, &advised, waves)?;
            changes.push(limiter.in_words(gpu, &advised, amount));
            advised = limiter.changed(advised, amount);
        }
    }
    Some(Advice { words: text::list(&changes, "and"), demand: advised })
}
