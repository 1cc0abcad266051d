//! How many waves each resource allows, as LLVM 22 counts and as the hardware is documented.

use serde::Serialize;

use crate::target::{FIXED_SGPRS_WITH_INIT_BUG, Gpu, cap};

/// What a program asks of a compute unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    /// With the AGPRs.
    pub vgprs: u32,
    /// How many of `vgprs` are known to be AGPRs.
    pub agprs: u32,
    /// Registers that the two halves of a wave64 share.
    pub shared_vgprs: u32,
    /// With VCC and the other special registers.
    pub sgprs: u32,
    /// The LDS that the compiler knows of.
    pub lds_bytes: u32,
    /// The LDS that a dispatch adds.
    pub launch_lds_bytes: u32,
    /// A dispatch adds LDS, and nothing says how much.
    pub has_unsized_lds: bool,
    pub workgroup_size: u32,
    pub workgroup_size_is: SizeBasis,
    pub wave_size: u32,
    pub cu_mode: bool,
    pub trap_handler: bool,
}

/// Where a workgroup size comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SizeBasis {
    /// The user stated it.
    #[default]
    Given,
    /// The kernel may be launched with no other.
    Required,
    /// The kernel may be launched with this or any smaller one.
    Largest,
    /// Nothing states one.
    Assumed,
}

impl SizeBasis {
    /// In words, such as "the largest allowed".
    pub fn label(self) -> &'static str {
        match self {
            SizeBasis::Given => "as given",
            SizeBasis::Required => "required",
            SizeBasis::Largest => "the largest allowed",
            SizeBasis::Assumed => "assumed",
        }
    }
}

pub const TRAP_HANDLER_SGPRS: u32 = 16;
pub const MAX_WORKGROUP_SIZE: u32 = 1024;
/// With the special registers.
pub const MAX_SGPRS: u32 = 108;
/// Neither a descriptor nor a stream holds the workgroup size.
pub const ASSUMED_WORKGROUP_SIZE: u32 = 256;
const BARRIERS_PER_UNIT: u32 = 16;

fn round_up(count: u32, step: u32) -> u32 {
    count.div_ceil(step).saturating_mul(step)
}

/// The waves of `file` registers when each takes `count`, handed out in `step`s.
pub fn share(file: u32, step: u32, count: u32) -> u32 {
    file / round_up(count.max(1), step)
}

/// LLVM's own table, which ignores the allocation step.
pub fn llvm_sgpr_waves(large_file: bool, sgprs: u32) -> u32 {
    let steps: &[u32] = if large_file { &[80, 88, 100] } else { &[48, 56, 64, 72, 80] };
    10 - steps.iter().filter(|&&most| sgprs > most).count() as u32
}

/// The hardware's rules.
impl Demand {
    /// A program that takes nothing, in workgroups of the assumed size.
    pub fn idle(wave_size: u32) -> Demand {
        Demand {
            vgprs: 0,
            agprs: 0,
            shared_vgprs: 0,
            sgprs: 0,
            lds_bytes: 0,
            launch_lds_bytes: 0,
            has_unsized_lds: false,
            workgroup_size: ASSUMED_WORKGROUP_SIZE,
            workgroup_size_is: SizeBasis::Assumed,
            wave_size,
            cu_mode: false,
            trap_handler: false,
        }
    }

    /// The waves on the fullest SIMD.
    pub fn waves(&self, gpu: &Gpu) -> u32 {
        self.in_whole_workgroups(gpu, self.by_registers(gpu)).min(self.by_lds(gpu))
    }

    /// The workgroups that are resident on a compute unit, or on a WGP in that mode.
    pub fn workgroups(&self, gpu: &Gpu) -> u32 {
        self.workgroups_within(gpu, self.by_registers(gpu)).min(self.workgroups_by_lds(gpu))
    }

    /// The largest workgroup whose waves all find registers at once.
    pub fn largest_workgroup(&self, gpu: &Gpu) -> u32 {
        self.by_registers(gpu) * self.simds(gpu) * self.wave_size
    }

    /// What is left of room for `waves` when only whole workgroups are resident.
    pub fn in_whole_workgroups(&self, gpu: &Gpu, waves: u32) -> u32 {
        self.waves_of(gpu, self.workgroups_within(gpu, waves))
    }

    /// The waves on four SIMDs together. It falls in cases where the fullest SIMD keeps its own.
    pub fn resident_waves(&self, gpu: &Gpu) -> u32 {
        self.workgroups(gpu) * self.waves_per_workgroup() * 4 / self.simds(gpu)
    }

    /// The most VGPRs with which one workgroup still fits.
    pub fn vgpr_ceiling(&self, gpu: &Gpu) -> u32 {
        let (file, step) = gpu.vgpr_file(self.wave_size);
        let each = file / self.waves_of(gpu, 1) / step * step;
        each.min(gpu.family.addressable_vgprs)
    }

    /// A shared VGPR serves half a wave at a time, so it takes half the room of another.
    pub fn allocated_vgprs(&self, gpu: &Gpu) -> u32 {
        let (_, step) = gpu.vgpr_file(self.wave_size);
        round_up(self.vgprs.max(1), step).saturating_add(self.shared_vgprs / 2)
    }

    pub fn allocated_sgprs(&self, gpu: &Gpu) -> u32 {
        let own = round_up(self.launched_sgprs(gpu).max(1), gpu.family.sgpr_step);
        own.saturating_add(self.trap_handler_sgprs())
    }

    pub fn allocated_lds(&self, gpu: &Gpu) -> u32 {
        round_up(self.total_lds(), gpu.family.lds_step)
    }

    pub fn total_lds(&self) -> u32 {
        self.lds_bytes.saturating_add(self.launch_lds_bytes)
    }

    pub fn by_vgprs(&self, gpu: &Gpu) -> u32 {
        let (file, _) = gpu.vgpr_file(self.wave_size);
        (file / self.allocated_vgprs(gpu)).min(gpu.family.wave_slots)
    }

    pub fn by_sgprs(&self, gpu: &Gpu) -> u32 {
        let slots = gpu.family.wave_slots;
        if !gpu.has(cap::SGPR_POOL) {
            return slots;
        }
        (gpu.family.sgpr_file / self.allocated_sgprs(gpu)).min(slots)
    }

    /// Wave slots and barriers alone.
    pub fn by_workgroup(&self, gpu: &Gpu) -> u32 {
        self.waves_of(gpu, self.workgroups_within(gpu, gpu.family.wave_slots))
    }

    /// LDS together with the workgroup's own limit.
    pub fn by_lds(&self, gpu: &Gpu) -> u32 {
        self.waves_of(gpu, self.workgroups_by_lds(gpu)).min(self.by_workgroup(gpu))
    }

    /// The SIMDs that one workgroup is spread over.
    pub fn simds(&self, gpu: &Gpu) -> u32 {
        if gpu.has(cap::WGP_MODE) && self.cu_mode { 2 } else { 4 }
    }

    /// The compute units that one workgroup is spread over.
    pub fn compute_units(&self, gpu: &Gpu) -> u32 {
        if gpu.has(cap::WGP_MODE) && !self.cu_mode { 2 } else { 1 }
    }

    pub fn waves_per_workgroup(&self) -> u32 {
        self.workgroup_size.max(1).div_ceil(self.wave_size)
    }

    fn by_registers(&self, gpu: &Gpu) -> u32 {
        self.by_vgprs(gpu).min(self.by_sgprs(gpu))
    }

    fn launched_sgprs(&self, gpu: &Gpu) -> u32 {
        if gpu.has(cap::SGPR_INIT_BUG) { FIXED_SGPRS_WITH_INIT_BUG } else { self.sgprs }
    }

    fn trap_handler_sgprs(&self) -> u32 {
        if self.trap_handler { TRAP_HANDLER_SGPRS } else { 0 }
    }

    /// The workgroups that fit when each SIMD has room for `waves`.
    fn workgroups_within(&self, gpu: &Gpu, waves: u32) -> u32 {
        let groups = waves * self.simds(gpu) / self.waves_per_workgroup();
        if self.waves_per_workgroup() == 1 {
            return groups;
        }
        groups.min(BARRIERS_PER_UNIT * self.compute_units(gpu))
    }

    fn workgroups_by_lds(&self, gpu: &Gpu) -> u32 {
        if self.total_lds() > gpu.family.lds_limit {
            return 0;
        }
        let pool = gpu.family.lds_pool * self.compute_units(gpu);
        pool / self.allocated_lds(gpu).max(1)
    }

    fn waves_of(&self, gpu: &Gpu, workgroups: u32) -> u32 {
        workgroups.saturating_mul(self.waves_per_workgroup()).div_ceil(self.simds(gpu))
    }
}

/// LLVM 22's rules. It never reports fewer than one wave.
impl Demand {
    pub fn llvm_waves(&self, gpu: &Gpu) -> u32 {
        self.llvm_by_vgprs(gpu).min(self.llvm_by_sgprs(gpu)).min(self.llvm_by_lds(gpu))
    }

    pub fn llvm_by_vgprs(&self, gpu: &Gpu) -> u32 {
        Demand { shared_vgprs: 0, ..*self }.by_vgprs(gpu).max(1)
    }

    pub fn llvm_by_sgprs(&self, gpu: &Gpu) -> u32 {
        let slots = gpu.family.wave_slots;
        if !gpu.has(cap::SGPR_POOL) {
            return slots;
        }
        llvm_sgpr_waves(gpu.has(cap::LARGE_SGPR_FILE), self.launched_sgprs(gpu)).min(slots)
    }

    pub fn llvm_by_lds(&self, gpu: &Gpu) -> u32 {
        let pool = gpu.family.llvm_lds_pool * self.compute_units(gpu);
        let by_lds = self.waves_of(gpu, pool / self.lds_bytes.max(1));
        by_lds.min(self.by_workgroup(gpu)).max(1)
    }

    /// When the workgroup size or LDS caps occupancy anyway, LLVM raises the register counts to
    /// the least that would give the same cap.
    pub fn padded(&self, gpu: &Gpu) -> Demand {
        let waves = self.llvm_cap(gpu);
        let mut padded = *self;
        if waves < gpu.family.wave_slots {
            padded.vgprs = self.vgprs.max(self.least_vgprs(gpu, waves));
            padded.sgprs = self.sgprs.max(self.least_sgprs(gpu, waves));
        }
        padded
    }

    /// The most waves that LLVM expects at any size that the kernel allows.
    fn llvm_cap(&self, gpu: &Gpu) -> u32 {
        let at_this_size = self.llvm_by_lds(gpu);
        if self.workgroup_size_is != SizeBasis::Largest {
            return at_this_size;
        }
        let largest = self.workgroup_size.min(MAX_WORKGROUP_SIZE);
        let smaller = (self.wave_size..largest).step_by(self.wave_size as usize);
        let at = |workgroup_size| Demand { workgroup_size, ..*self }.llvm_by_lds(gpu);
        smaller.map(at).fold(at_this_size, u32::max)
    }

    fn least_vgprs(&self, gpu: &Gpu, waves: u32) -> u32 {
        let (file, step) = gpu.vgpr_file(self.wave_size);
        let most_for = |waves: u32| file / waves / step * step;
        let addressable = gpu.family.addressable_vgprs;
        // Even a wave with every VGPR it can address leaves room for this many.
        let waves = waves.max(Demand { vgprs: addressable, ..*self }.llvm_by_vgprs(gpu));
        if most_for(waves) == most_for(gpu.family.wave_slots) {
            return 0;
        }
        let too_few = (most_for(waves) - step).min(most_for(waves + 1));
        (too_few + 1).min(addressable)
    }

    fn least_sgprs(&self, gpu: &Gpu, waves: u32) -> u32 {
        if !gpu.has(cap::SGPR_POOL) {
            return 0;
        }
        let family = gpu.family;
        let share = (family.sgpr_file / (waves + 1)).saturating_sub(self.trap_handler_sgprs());
        let too_few = share / family.sgpr_step * family.sgpr_step;
        (too_few + 1).min(family.addressable_sgprs)
    }
}
