//! When the workgroup size or LDS caps occupancy anyway, LLVM raises the register counts to the
//! least that would give the same cap.

use crate::demand::{Demand, TRAP_HANDLER_SGPRS};

use crate::target::{Gpu, cap};

pub fn pad(gpu: &Gpu, demand: &mut Demand) {
    let waves = demand.llvm_by_lds(gpu);
    if waves >= gpu.family.wave_slots {
        return;
    }
    demand.vgprs = demand.vgprs.max(least_vgprs(gpu, demand, waves));
    if gpu.has(cap::SGPR_POOL) {
        let family = gpu.family;
        let for_traps = if demand.trap_handler { TRAP_HANDLER_SGPRS } else { 0 };
        let share = (family.sgpr_file / (waves + 1)).saturating_sub(for_traps);
        let least = share / family.sgpr_step * family.sgpr_step + 1;
        demand.sgprs = demand.sgprs.max(least.min(family.addressable_sgprs));
    }
}

fn least_vgprs(gpu: &Gpu, demand: &Demand, waves: u32) -> u32 {
    let (file, step) = gpu.vgpr_file(demand.wave_size);
    let most_for = |waves: u32| file / waves / step * step;
    let addressable = gpu.family.addressable_vgprs;
    // Even a wave with every VGPR it can address leaves room for this many.
    let waves = waves.max(Demand { vgprs: addressable, ..*demand }.by_vgprs(gpu));
    if most_for(waves) == most_for(gpu.family.wave_slots) {
        return 0;
    }
    (1 + (most_for(waves) - step).min(most_for(waves + 1))).min(addressable)
}
