//! How many waves each resource allows, as LLVM 22 counts and as the hardware is documented.

use crate::target::{FIXED_SGPRS_WITH_INIT_BUG, Gpu, cap};

/// What a program asks of a compute unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    /// With the AGPRs.
    pub vgprs: u32,
    /// With VCC and the other special registers.
    pub sgprs: u32,
    pub lds_bytes: u32,
    pub workgroup_size: u32,
    pub wave_size: u32,
    pub cu_mode: bool,
    pub trap_handler: bool,
}

pub const TRAP_HANDLER_SGPRS: u32 = 16;
pub const MAX_WORKGROUP_SIZE: u32 = 1024;
/// Neither a descriptor nor a stream holds the workgroup size.
pub const ASSUMED_WORKGROUP_SIZE: u32 = 256;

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

impl Demand {
    pub fn by_vgprs(&self, gpu: &Gpu) -> u32 {
        let (file, step) = gpu.vgpr_file(self.wave_size);
        share(file, step, self.vgprs).clamp(1, gpu.family.wave_slots)
    }

    fn launched_sgprs(&self, gpu: &Gpu) -> u32 {
        if gpu.has(cap::SGPR_INIT_BUG) { FIXED_SGPRS_WITH_INIT_BUG } else { self.sgprs }
    }

    pub fn allocated_sgprs(&self, gpu: &Gpu) -> u32 {
        let for_traps = if self.trap_handler { TRAP_HANDLER_SGPRS } else { 0 };
        round_up(self.launched_sgprs(gpu).max(1), gpu.family.sgpr_step).saturating_add(for_traps)
    }

    pub fn by_sgprs(&self, gpu: &Gpu) -> u32 {
        let slots = gpu.family.wave_slots;
        if gpu.has(cap::SGPR_POOL) {
            (gpu.family.sgpr_file / self.allocated_sgprs(gpu)).clamp(1, slots)
        } else {
            slots
        }
    }

    pub fn llvm_by_sgprs(&self, gpu: &Gpu) -> u32 {
        let slots = gpu.family.wave_slots;
        if gpu.has(cap::SGPR_POOL) {
            llvm_sgpr_waves(gpu.has(cap::LARGE_SGPR_FILE), self.launched_sgprs(gpu)).min(slots)
        } else {
            slots
        }
    }

    fn spans_two_units(&self, gpu: &Gpu) -> bool {
        gpu.has(cap::WGP_MODE) && !self.cu_mode
    }

    /// The SIMDs that one workgroup is spread over.
    pub fn simds(&self, gpu: &Gpu) -> u32 {
        if gpu.has(cap::WGP_MODE) && self.cu_mode { 2 } else { 4 }
    }

    pub fn waves_per_workgroup(&self) -> u32 {
        self.workgroup_size.max(1).div_ceil(self.wave_size)
    }

    fn with_lds(&self, gpu: &Gpu, pool_per_unit: u32, lds_bytes: u32) -> u32 {
        let (slots, simds) = (gpu.family.wave_slots, self.simds(gpu));
        let (waves, units) = (self.waves_per_workgroup(), 1 + u32::from(self.spans_two_units(gpu)));
        let barriers = if waves > 1 { 16 * units } else { u32::MAX };
        let groups =
            (slots * simds / waves).min(barriers).min(pool_per_unit * units / lds_bytes.max(1));
        (groups * waves).div_ceil(simds).clamp(1, slots)
    }

    /// Wave slots and barriers alone.
    pub fn by_workgroup(&self, gpu: &Gpu) -> u32 {
        self.with_lds(gpu, gpu.family.lds_pool, 0)
    }

    pub fn allocated_lds(&self, gpu: &Gpu) -> u32 {
        round_up(self.lds_bytes, gpu.family.lds_step)
    }

    /// LDS together with the workgroup's own limit.
    pub fn by_lds(&self, gpu: &Gpu) -> u32 {
        self.with_lds(gpu, gpu.family.lds_pool, self.allocated_lds(gpu))
    }

    pub fn llvm_by_lds(&self, gpu: &Gpu) -> u32 {
        self.with_lds(gpu, gpu.family.lds_limit, self.lds_bytes)
    }

    pub fn waves(&self, gpu: &Gpu) -> u32 {
        self.by_vgprs(gpu).min(self.by_sgprs(gpu)).min(self.by_lds(gpu))
    }

    pub fn llvm_waves(&self, gpu: &Gpu) -> u32 {
        self.by_vgprs(gpu).min(self.llvm_by_sgprs(gpu)).min(self.llvm_by_lds(gpu))
    }

    /// The largest workgroup whose waves all find registers at once.
    pub fn largest_workgroup(&self, gpu: &Gpu) -> u32 {
        self.by_vgprs(gpu).min(self.by_sgprs(gpu)) * self.simds(gpu) * self.wave_size
    }
}
