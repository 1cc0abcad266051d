//! Waves per SIMD: the figure, what limits it, and how to gain one. See `docs/occupancy.md`.

mod demand;

use serde::Serialize;

pub use crate::demand::{ASSUMED_WORKGROUP_SIZE, Demand};
pub use demand::set_demand;

use crate::document::Document;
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

/// How many waves of a program fit on a SIMD.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Occupancy {
    /// By the hardware's documented rules.
    pub waves_per_simd: u32,
    /// What LLVM 22 reports.
    pub llvm_waves_per_simd: u32,
    /// The most that this GPU can hold.
    pub max_waves_per_simd: u32,
    /// The workgroup size that the figures are for.
    pub workgroup_size: u32,
    /// What keeps it below the maximum.
    pub limiters: Vec<Limiter>,
    /// The smallest change that gains a wave, such as "4 fewer VGPRs".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_gain_a_wave: Option<String>,
    /// Why the two figures differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llvm_differs_because: Option<String>,
}

/// A run of values that give the same occupancy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub first: u32,
    pub last: u32,
    pub waves: u32,
}

/// `None` for what has no waves to count: R600 to Cayman, and streams without an RSRC1.
pub fn of(document: &Document) -> Option<Occupancy> {
    Some(Demand::of(document)?.occupancy(document.gpu()))
}

#[doc(hidden)]
impl Limiter {
    pub const ALL: [Limiter; 4] =
        [Limiter::Vgprs, Limiter::Sgprs, Limiter::Lds, Limiter::Workgroup];

    pub fn label(self) -> &'static str {
        ["VGPRs", "SGPRs", "LDS", "workgroup size"][self as usize]
    }

    pub fn amount(self, demand: &Demand) -> u32 {
        [demand.vgprs, demand.sgprs, demand.lds_bytes, demand.workgroup_size][self as usize]
    }

    fn changed(self, mut demand: Demand, amount: u32) -> Demand {
        *match self {
            Limiter::Vgprs => &mut demand.vgprs,
            Limiter::Sgprs => &mut demand.sgprs,
            Limiter::Lds => &mut demand.lds_bytes,
            Limiter::Workgroup => &mut demand.workgroup_size,
        } = amount;
        demand
    }

    fn allows(self, gpu: &Gpu, demand: &Demand) -> u32 {
        match self {
            Limiter::Vgprs => demand.by_vgprs(gpu),
            Limiter::Sgprs => demand.by_sgprs(gpu),
            Limiter::Lds => demand.by_lds(gpu),
            Limiter::Workgroup => demand.by_workgroup(gpu),
        }
    }

    /// The step at which this resource can make a difference, and the most there is of it.
    fn range(self, gpu: &Gpu, demand: &Demand) -> (u32, u32) {
        let family = gpu.family;
        match self {
            Limiter::Vgprs => (gpu.vgpr_file(demand.wave_size).1, family.addressable_vgprs),
            Limiter::Sgprs if gpu.has(cap::SPECIAL_SGPRS_IN_LIMIT) => (8, gpu.sgpr_ceiling()),
            Limiter::Sgprs => (8, family.addressable_sgprs + gpu.extra_sgprs(true, true, true)),
            Limiter::Lds => (family.lds_step, family.lds_limit),
            Limiter::Workgroup => (demand.wave_size, crate::demand::MAX_WORKGROUP_SIZE),
        }
    }

    fn candidates(
        self,
        gpu: &Gpu,
        demand: &Demand,
    ) -> impl DoubleEndedIterator<Item = u32> + use<> {
        let (step, most) = self.range(gpu, demand);
        (1..=most.div_ceil(step)).map(move |steps| (steps * step).min(most))
    }

    /// Occupancy as this resource varies and the rest stay.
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

    /// The nearest amount with which this resource allows more than `waves`, in words.
    fn relief(self, gpu: &Gpu, demand: &mut Demand, waves: u32) -> Option<String> {
        let now = self.amount(demand);
        let amount = self
            .candidates(gpu, demand)
            .filter(|&amount| self.allows(gpu, &self.changed(*demand, amount)) > waves)
            .min_by_key(|amount| amount.abs_diff(now))?;
        *demand = self.changed(*demand, amount);
        let fewer = now.abs_diff(amount);
        Some(match self {
            Limiter::Vgprs => text::count(fewer, "fewer VGPR"),
            Limiter::Sgprs => text::count(fewer, "fewer SGPR"),
            Limiter::Lds => text::count(fewer, "fewer byte") + " of LDS",
            Limiter::Workgroup => format!("workgroups of {amount}"),
        })
    }
}

impl Demand {
    pub fn occupancy(&self, gpu: &Gpu) -> Occupancy {
        let (waves, llvm_waves) = (self.waves(gpu), self.llvm_waves(gpu));
        let slots = gpu.family.wave_slots;
        let limits = |limiter: &Limiter| {
            let only_through_workgroup =
                *limiter == Limiter::Lds && self.by_workgroup(gpu) == waves;
            waves < slots && limiter.allows(gpu, self) == waves && !only_through_workgroup
        };
        let limiters: Vec<Limiter> = Limiter::ALL.into_iter().filter(limits).collect();
        Occupancy {
            waves_per_simd: waves,
            llvm_waves_per_simd: llvm_waves,
            max_waves_per_simd: slots,
            workgroup_size: self.workgroup_size,
            to_gain_a_wave: (waves < slots).then(|| self.gain(gpu, waves)).flatten(),
            llvm_differs_because: (waves != llvm_waves).then(|| self.difference(gpu)),
            limiters,
        }
    }

    fn gain(mut self, gpu: &Gpu, waves: u32) -> Option<String> {
        let mut changes = Vec::new();
        // A new workgroup size changes what LDS allows, so it goes first.
        for limiter in [Limiter::Workgroup, Limiter::Vgprs, Limiter::Sgprs, Limiter::Lds] {
            if limiter.allows(gpu, &self) <= waves {
                changes.push(limiter.relief(gpu, &mut self, waves)?);
            }
        }
        Some(text::list(&changes, "and"))
    }

    fn difference(&self, gpu: &Gpu) -> String {
        let family = gpu.family;
        let mut reasons = Vec::new();
        if self.by_lds(gpu) != self.llvm_by_lds(gpu) {
            if family.lds_pool != family.lds_limit {
                let (pool, limit) = (family.lds_pool / 1024, family.lds_limit / 1024);
                reasons.push(format!(
                    "it counts {limit} KiB of LDS in a compute unit that has {pool}"
                ));
            }
            if self.allocated_lds(gpu) != self.lds_bytes {
                let (asked, given) = (self.lds_bytes, self.allocated_lds(gpu));
                reasons.push(format!("it does not round {asked} bytes of LDS up to {given}"));
            }
        }
        if self.by_sgprs(gpu) != self.llvm_by_sgprs(gpu) {
            let (file, each) = (family.sgpr_file, self.allocated_sgprs(gpu));
            reasons
                .push(format!("its SGPR table ignores that each wave is given {each} of {file}"));
        }
        text::list(&reasons, "and")
    }
}
