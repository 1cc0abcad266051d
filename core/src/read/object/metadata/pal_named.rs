//! From version 3, PAL metadata has named values in place of RSRC words. This packs them again.

use super::Metadata;
use crate::kinds::config::Pair;
use crate::register::{Register, compute};
use crate::target::{Gpu, cap};

/// Each key, with the fields that its value spreads over from bit 0 up, and their width.
#[rustfmt::skip]
const KEYS: &[(&str, &[&str], u32)] = &[
    (".float_mode", &["FLOAT_ROUND_MODE_32", "FLOAT_ROUND_MODE_16_64", "FLOAT_DENORM_MODE_32", "FLOAT_DENORM_MODE_16_64"], 2),
    (".dx10_clamp", &["DX10_CLAMP"], 1),
    (".debug_mode", &["DEBUG_MODE"], 1),
    (".ieee_mode", &["IEEE_MODE"], 1),
    (".fp16_overflow", &["FP16_OVFL"], 1),
    (".wgp_mode", &["WGP_MODE"], 1),
    (".mem_ordered", &["MEM_ORDERED"], 1),
    (".forward_progress", &["FWD_PROGRESS"], 1),
    (".scratch_en", &["SCRATCH_EN"], 1),
    (".user_sgprs", &["USER_SGPR"], 6),
    (".trap_present", &["TRAP_PRESENT"], 1),
    (".tgid_x_en", &["TGID_X_EN"], 1),
    (".tgid_y_en", &["TGID_Y_EN"], 1),
    (".tgid_z_en", &["TGID_Z_EN"], 1),
    (".tg_size_en", &["TG_SIZE_EN"], 1),
    (".tidig_comp_cnt", &["TIDIG_COMP_CNT"], 2),
    (".excp_en", &[
        "EXCP_EN_INVALID", "EXCP_EN_DENORMAL", "EXCP_EN_DIV_ZERO", "EXCP_EN_OVERFLOW", "EXCP_EN_UNDERFLOW",
        "EXCP_EN_INEXACT", "EXCP_EN_INT_DIV_ZERO", "EXCP_EN_ADDRESS_WATCH", "EXCP_EN_MEMORY",
    ], 1),
];

/// The values of [`KEYS`] that a stage states.
#[derive(Clone, Copy, Default)]
pub struct NamedValues([Option<u32>; KEYS.len()]);

impl NamedValues {
    /// Keeps the value if the key stands for a field.
    pub fn offer(&mut self, key: &[u8], value: Option<u32>) {
        if let Some(index) = KEYS.iter().position(|(known, ..)| known.as_bytes() == key) {
            self.0[index] = value;
        }
    }

    /// These values, with those of `other` where there are none.
    pub fn or(self, other: NamedValues) -> NamedValues {
        NamedValues(std::array::from_fn(|index| self.0[index].or(other.0[index])))
    }

    /// The pairs for the stage that has this `rsrc1`. Fields that nothing names are 0.
    pub fn pack(&self, gpu: &Gpu, rsrc1: &'static Register, metadata: &Metadata) -> Vec<Pair> {
        let lanes = metadata.wave_size.unwrap_or(gpu.default_wave_size());
        let granules = |count: Option<u32>, granule: u32| count.unwrap_or(0).div_ceil(granule);
        let sgprs = metadata.sgprs.filter(|_| gpu.has(cap::SGPR_POOL));
        let mut values = vec![
            ("VGPRS", granules(metadata.vgprs, gpu.vgpr_granule(lanes)).saturating_sub(1)),
            ("SGPRS", granules(sgprs, 8).saturating_sub(1)),
            ("LDS_SIZE", granules(metadata.lds_bytes, gpu.family.lds_granule)),
        ];
        for (&(_, fields, width), value) in KEYS.iter().zip(self.0) {
            let part = |index: u32| value.unwrap_or(0) >> (index * width) & ((1 << width) - 1);
            values.extend(fields.iter().copied().zip((0..).map(part)));
        }
        let rsrc2 = (rsrc1 == &compute::RSRC1).then_some(&compute::RSRC2);
        let pair =
            |register: &Register| Some((register.address(gpu)?, register.pack(gpu, &values)));
        [Some(rsrc1), rsrc2].into_iter().flatten().filter_map(pair).collect()
    }
}
