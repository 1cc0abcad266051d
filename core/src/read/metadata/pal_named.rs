//! From version 3, PAL metadata has named values in place of RSRC words. This packs them again.

use crate::kernel::Metadata;
use crate::kinds::config::Pair;
use crate::register::{Handle, Register, compute, fields};
use crate::target::{Gpu, cap};

/// Each key, with the fields that its value spreads over from bit 0 up.
#[rustfmt::skip]
const KEYS: &[(&str, &[Handle])] = &[
    (".float_mode", fields::FLOAT_MODE),
    (".dx10_clamp", &[fields::DX10_CLAMP]),
    (".debug_mode", &[fields::DEBUG_MODE]),
    (".ieee_mode", &[fields::IEEE_MODE]),
    (".fp16_overflow", &[fields::FP16_OVFL]),
    (".wgp_mode", &[fields::WGP_MODE]),
    (".mem_ordered", &[fields::MEM_ORDERED]),
    (".forward_progress", &[fields::FWD_PROGRESS]),
    (".scratch_en", &[fields::SCRATCH_EN]),
    (".user_sgprs", &[fields::USER_SGPR]),
    (".trap_present", &[fields::TRAP_PRESENT]),
    (".dynamic_vgpr_en", &[fields::DYNAMIC_VGPR]),
    (".tgid_x_en", &[fields::TGID_X_EN]),
    (".tgid_y_en", &[fields::TGID_Y_EN]),
    (".tgid_z_en", &[fields::TGID_Z_EN]),
    (".tg_size_en", &[fields::TG_SIZE_EN]),
    (".tidig_comp_cnt", &[fields::TIDIG_COMP_CNT]),
    (".excp_en", fields::EXCEPTIONS),
];

/// The values of [`KEYS`] that a stage states.
#[derive(Clone, Copy, Default)]
pub struct NamedValues([Option<u32>; KEYS.len()]);

impl NamedValues {
    /// Keeps the value if the key stands for a field, and says whether it does.
    pub fn offer(&mut self, key: &[u8], value: Option<u32>) -> bool {
        let index = KEYS.iter().position(|(known, ..)| known.as_bytes() == key);
        if let Some(index) = index {
            self.0[index] = value;
        }
        index.is_some()
    }

    /// These values, with those of `other` where there are none.
    pub fn or(self, other: NamedValues) -> NamedValues {
        NamedValues(std::array::from_fn(|index| self.0[index].or(other.0[index])))
    }

    /// The pairs for the stage that has this `rsrc1`. Fields that nothing names are 0.
    pub fn pack(&self, gpu: &Gpu, rsrc1: &'static Register, metadata: &Metadata) -> Vec<Pair> {
        let lanes = metadata.claims.wave_size.unwrap_or(gpu.default_wave_size());
        let granules = |count: Option<u32>, granule: u32| count.unwrap_or(0).div_ceil(granule);
        let sgprs = metadata.sgprs.filter(|_| gpu.has(cap::SGPR_POOL));
        let mut values = vec![
            (fields::VGPRS, granules(metadata.vgprs, gpu.vgpr_granule(lanes)).saturating_sub(1)),
            (fields::SGPRS, granules(sgprs, 8).saturating_sub(1)),
            (fields::LDS_SIZE, granules(metadata.claims.lds_bytes, gpu.family.lds_granule)),
        ];
        for (&(_, pieces), value) in KEYS.iter().zip(self.0) {
            let mut rest = value.unwrap_or(0);
            for &piece in pieces {
                values.push((piece, rest));
                rest >>= piece.field(gpu).map_or(0, |field| field.width());
            }
        }
        let rsrc2 = (rsrc1 == &compute::RSRC1).then_some(&compute::RSRC2);
        let pair =
            |register: &Register| Some((register.address(gpu)?, register.pack(gpu, &values)));
        [Some(rsrc1), rsrc2].into_iter().flatten().filter_map(pair).collect()
    }
}
