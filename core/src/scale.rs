//! Between a field's bits and the quantity that people think in.

use crate::bits::{Field, Unit};
use crate::target::{Gpu, cap};
use crate::text;

pub const SGPR_GRANULE: u32 = 8;

/// A field that stores a count rounded up to whole granules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// As LLVM 22 encodes.
    pub granule: u32,
    /// As the hardware is documented to decode.
    pub documented_granule: u32,
    /// Bits of 0 already stand for one granule.
    pub less_one: bool,
    pub noun: &'static str,
}

impl Scale {
    pub fn of(unit: Unit, gpu: &Gpu, wave_size: u32) -> Option<Scale> {
        let family = gpu.family;
        let plain = |granule: u32, less_one: bool, noun: &'static str| Scale {
            granule,
            documented_granule: granule,
            less_one,
            noun,
        };
        let lds = |times: u32| Scale {
            documented_granule: family.lds_granule * times,
            ..plain(family.llvm_lds_granule * times, false, "byte")
        };
        Some(match unit {
            Unit::Plain | Unit::Steps(..) => return None,
            Unit::Vgprs => plain(gpu.vgpr_granule(wave_size), true, "VGPR"),
            Unit::Sgprs => plain(SGPR_GRANULE, true, "SGPR"),
            Unit::AccumOffset => plain(4, true, "VGPR"),
            Unit::Lds => lds(1),
            Unit::PixelLds => lds(if gpu.has(cap::WIDE_PIXEL_LDS) { 2 } else { 1 }),
            Unit::Scratch => plain(family.scratch_granule / wave_size, false, "byte"),
        })
    }

    pub fn encode(&self, count: u32) -> u32 {
        count.div_ceil(self.granule).saturating_sub(self.less_one.into())
    }

    /// The largest count that encodes to `bits`.
    pub fn most(&self, bits: u32) -> u32 {
        (bits + u32::from(self.less_one)).saturating_mul(self.granule)
    }

    pub fn least(&self, bits: u32) -> u32 {
        if bits == 0 { 0 } else { self.most(bits - 1) + 1 }
    }

    /// What the hardware sets aside for `bits`.
    pub fn allocated(&self, bits: u32) -> u32 {
        self.most(bits) / self.granule * self.documented_granule
    }

    /// The encoding of `count`, worked through; `shown` is how to write the count.
    pub fn formula(&self, shown: &str, count: u32) -> String {
        let shown = if count == 0 && self.less_one { "max(1, 0)" } else { shown };
        let less_one = if self.less_one { " - 1" } else { "" };
        format!("ceil({shown} / {}){less_one} = {}", self.granule, self.encode(count))
    }
}

/// What a field's bits stand for, where that is more than the number itself.
pub fn reading(field: &Field, bits: u32, gpu: &Gpu, wave_size: u32) -> Option<String> {
    let Some(scale) = Scale::of(field.unit, gpu, wave_size) else {
        return match field.unit {
            Unit::Steps(step, noun) if bits > 0 => Some(text::count(bits.checked_mul(step)?, noun)),
            _ => field.value_name(bits).map(str::to_owned),
        };
    };
    let (least, most, noun) = (scale.least(bits), scale.most(bits), scale.noun);
    Some(match field.unit {
        Unit::AccumOffset => format!("a0 is v{most}"),
        _ if most == 0 => "none".to_owned(),
        _ if scale.allocated(bits) != most => {
            format!("{} {noun}s; LLVM 22 writes this for {least} to {most}", scale.allocated(bits))
        }
        Unit::Scratch => format!("{least} to {most} bytes a lane"),
        Unit::Sgprs => format!("{least} to {most} SGPRs in all"),
        _ => format!("{least} to {most} {noun}s"),
    })
}
