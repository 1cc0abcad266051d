//! A processor's register files, granules and LDS, as the tables give them.

use serde::Serialize;

use crate::target::{Gpu, cap};

#[derive(Debug, Serialize)]
pub struct GpuRow {
    name: &'static str,
    family: &'static str,
    default_wave_size: u32,
    /// R600 to Cayman have no such model.
    #[serde(flatten)]
    sizes: Option<Sizes>,
}

#[derive(Debug, Serialize)]
struct Sizes {
    waves_per_simd: u32,
    vgprs: Vec<Vgprs>,
    sgprs: Sgprs,
    lds: Lds,
    scratch_granule: u32,
}

#[derive(Debug, Serialize)]
struct Vgprs {
    wave_size: u32,
    file: u32,
    addressable: u32,
    allocation_granule: u32,
    encoding_granule: u32,
    agprs: Agprs,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Agprs {
    None,
    OwnFile,
    SameFile,
}

#[derive(Debug, Serialize)]
struct Sgprs {
    addressable: u32,
    user: u32,
    /// Later GPUs give each wave a fixed set.
    #[serde(flatten)]
    pool: Option<SgprPool>,
}

#[derive(Debug, Serialize)]
struct SgprPool {
    file: u32,
    allocation_granule: u32,
    encoding_granule: u32,
}

#[derive(Debug, Serialize)]
struct Lds {
    per_workgroup: u32,
    per_compute_unit: u32,
    allocation_granule: u32,
    encoding_granule: u32,
}

impl GpuRow {
    pub fn of(gpu: &Gpu) -> GpuRow {
        GpuRow {
            name: gpu.name,
            family: gpu.family.name,
            default_wave_size: gpu.default_wave_size(),
            sizes: gpu.has(cap::AMDGCN).then(|| Sizes::of(gpu)),
        }
    }
}

impl Sizes {
    fn of(gpu: &Gpu) -> Sizes {
        let family = gpu.family;
        let wave_sizes = [32, 64].into_iter().filter(|&lanes| gpu.has_wave_size(lanes));
        let pool = SgprPool {
            file: family.sgpr_file,
            allocation_granule: family.sgpr_step,
            encoding_granule: crate::scale::SGPR_GRANULE,
        };
        Sizes {
            waves_per_simd: family.wave_slots,
            vgprs: wave_sizes.map(|lanes| Vgprs::of(gpu, lanes)).collect(),
            sgprs: Sgprs {
                addressable: gpu.sgpr_ceiling(),
                user: family.max_user_sgprs,
                pool: gpu.has(cap::SGPR_POOL).then_some(pool),
            },
            lds: Lds {
                per_workgroup: family.lds_limit,
                per_compute_unit: family.lds_pool,
                allocation_granule: family.lds_step,
                encoding_granule: family.lds_granule,
            },
            scratch_granule: family.scratch_granule,
        }
    }
}

impl Vgprs {
    fn of(gpu: &Gpu, wave_size: u32) -> Vgprs {
        let (file, allocation_granule) = gpu.vgpr_file(wave_size);
        let agprs = if gpu.has(cap::UNIFIED_VGPRS) {
            Agprs::SameFile
        } else if gpu.has(cap::AGPRS) {
            Agprs::OwnFile
        } else {
            Agprs::None
        };
        Vgprs {
            wave_size,
            file,
            addressable: gpu.family.addressable_vgprs,
            allocation_granule,
            encoding_granule: gpu.vgpr_granule(wave_size),
            agprs,
        }
    }
}
