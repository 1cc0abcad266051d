//! The MODE register: how floats round, and what becomes of denormals.

use crate::document::Document;
use crate::number::{Format, Rounding};
use crate::register::fields;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode(pub u32);

const DX10_CLAMP: u32 = 8;
const IEEE: u32 = 9;
const FP16_OVFL: u32 = 23;
const GPR_IDX_EN: u32 = 27;

impl Mode {
    /// Each of these has two bits for 32-bit floats, and then two for the other sizes.
    pub const ROUNDING: u32 = 0xf;
    pub const DENORMALS: u32 = 0xf0;
    pub const INDEXING: u32 = 1 << GPR_IDX_EN;

    pub fn at_launch(kernel: &Document) -> Mode {
        let places = [
            (fields::ROUND_MODE_32, 0),
            (fields::ROUND_MODE_16_64, 2),
            (fields::DENORM_MODE_32, 4),
            (fields::DENORM_MODE_16_64, 6),
            (fields::DX10_CLAMP, DX10_CLAMP),
            (fields::IEEE_MODE, IEEE),
            (fields::FP16_OVFL, FP16_OVFL),
        ];
        Mode(places.iter().map(|&(field, lsb)| kernel.bits(field).unwrap_or(0) << lsb).sum())
    }

    /// Takes the bits `field` from `bits`.
    pub fn change(&mut self, field: u32, bits: u32) {
        self.0 = self.0 & !field | bits & field;
    }

    fn bit(self, number: u32) -> bool {
        self.0 >> number & 1 != 0
    }

    fn pair(self, first: u32, format: Format) -> u32 {
        self.0 >> (first + if format == Format::F32 { 0 } else { 2 }) & 3
    }

    pub fn rounding(self, format: Format) -> Rounding {
        use Rounding::*;
        [NearestEven, Up, Down, TowardZero][self.pair(0, format) as usize]
    }

    /// The formats that MODE has no field for keep their denormals.
    fn denormals(self, format: Format) -> u32 {
        match format {
            Format::F16 | Format::F32 | Format::F64 => self.pair(4, format),
            _ => 3,
        }
    }

    pub fn flushes_inputs(self, format: Format) -> bool {
        self.denormals(format) & 1 == 0
    }

    pub fn flushes_results(self, format: Format) -> bool {
        self.denormals(format) & 2 == 0
    }

    pub fn clamps_nan(self) -> bool {
        self.bit(DX10_CLAMP)
    }

    pub fn is_ieee(self) -> bool {
        self.bit(IEEE)
    }

    /// A small float that overflows becomes the largest one, not infinity.
    pub fn saturates_small_floats(self) -> bool {
        self.bit(FP16_OVFL)
    }

    /// `s_set_gpr_idx_on` is in force.
    pub fn indexes_vgprs(self) -> bool {
        self.bit(GPR_IDX_EN)
    }
}
