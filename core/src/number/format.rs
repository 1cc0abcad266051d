//! Binary floats of 8 to 64 bits. An `f64` holds any of them exactly.

/// In the order of the MODE register's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    Up,
    Down,
    TowardZero,
}

/// Which bit patterns are not numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Specials {
    /// The top exponent holds the infinities and NaNs.
    Ieee,
    /// All ones is NaN, and there is no infinity.
    AllOnes,
    /// What would be -0 is NaN, and there is no infinity.
    NegativeZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    exponent_bits: u8,
    fraction_bits: u8,
    specials: Specials,
}

const fn format(exponent_bits: u8, fraction_bits: u8, specials: Specials) -> Format {
    Format { exponent_bits, fraction_bits, specials }
}

impl Format {
    pub const F64: Format = format(11, 52, Specials::Ieee);
    pub const F32: Format = format(8, 23, Specials::Ieee);
    pub const F16: Format = format(5, 10, Specials::Ieee);
    pub const BF16: Format = format(8, 7, Specials::Ieee);
    pub const FP8: Format = format(4, 3, Specials::AllOnes);
    pub const BF8: Format = format(5, 2, Specials::Ieee);
    /// gfx942's own 8-bit floats.
    pub const FP8_FNUZ: Format = format(4, 3, Specials::NegativeZero);
    pub const BF8_FNUZ: Format = format(5, 2, Specials::NegativeZero);

    pub const fn bits(self) -> u32 {
        1 + self.exponent_bits as u32 + self.fraction_bits as u32
    }

    pub fn fraction_bits(self) -> i32 {
        self.fraction_bits.into()
    }

    pub fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    pub fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - i32::from(self.specials != Specials::NegativeZero)
    }

    /// The bits of the exponent, in place.
    pub fn exponent_mask(self) -> u64 {
        self.sign() - (1 << self.fraction_bits)
    }

    pub fn smallest_normal(self) -> f64 {
        power_of_two(1 - self.bias())
    }

    pub fn largest(self) -> f64 {
        self.widen(self.largest_bits())
    }

    fn largest_bits(self) -> u64 {
        match self.specials {
            Specials::Ieee => self.exponent_mask() - 1,
            Specials::AllOnes => self.sign() - 2,
            Specials::NegativeZero => self.sign() - 1,
        }
    }

    fn signed(self, is_negative: bool, magnitude: u64) -> u64 {
        let has_sign = is_negative && (magnitude != 0 || self.specials != Specials::NegativeZero);
        if has_sign { magnitude | self.sign() } else { magnitude }
    }

    /// A NaN keeps its payload, and still signals if it did.
    pub fn widen(self, bits: u64) -> f64 {
        if self == Format::F64 {
            return f64::from_bits(bits);
        }
        let magnitude = bits & (self.sign() - 1);
        let is_negative = bits & self.sign() != 0;
        let fraction = magnitude & !self.exponent_mask();
        let exponent = (magnitude >> self.fraction_bits) as i32;
        let value = if self.specials == Specials::NegativeZero && is_negative && magnitude == 0 {
            f64::NAN
        } else if magnitude > self.largest_bits() {
            f64::from_bits(f64::INFINITY.to_bits() | fraction << (52 - self.fraction_bits))
        } else {
            let significand = fraction | u64::from(exponent > 0) << self.fraction_bits;
            significand as f64 * power_of_two(exponent.max(1) - self.bias() - self.fraction_bits())
        };
        f64::from_bits(value.to_bits() | u64::from(is_negative) << 63)
    }

    /// A NaN comes out quiet.
    pub fn narrow(self, value: f64, rounding: Rounding) -> u64 {
        let is_negative = value.is_sign_negative();
        if value.is_finite() {
            let (significand, exponent) = parts(value);
            return self.round(is_negative, significand.into(), exponent, rounding);
        }
        let mut magnitude = self.largest_bits() + 1;
        if value.is_nan() && self.specials == Specials::Ieee {
            let payload = (value.to_bits() & ((1 << 52) - 1)) >> (52 - self.fraction_bits);
            magnitude |= payload | 1 << (self.fraction_bits - 1);
        }
        self.signed(is_negative, magnitude)
    }

    /// The bits for `significand` × 2^`exponent`.
    pub fn round(
        self,
        is_negative: bool,
        significand: u128,
        exponent: i32,
        rounding: Rounding,
    ) -> u64 {
        if significand == 0 {
            return self.signed(is_negative, 0);
        }
        let lowest = 1 - self.bias();
        let top = (significand.ilog2() as i32 + exponent).max(lowest);
        let dropped = top - self.fraction_bits() - exponent;
        let (kept, rest) = match dropped {
            ..=0 => (significand << -dropped, 0),
            1..128 => (significand >> dropped, significand << (128 - dropped)),
            _ => (0, 1),
        };
        let is_outward = match rounding {
            Rounding::NearestEven => true,
            Rounding::Up => !is_negative,
            Rounding::Down => is_negative,
            Rounding::TowardZero => false,
        };
        let goes_up = match rounding {
            Rounding::NearestEven => rest | (kept & 1) > 1 << 127,
            _ => is_outward && rest != 0,
        };
        // The leading 1 of `kept`, or a carry out of it, adds to the exponent.
        let magnitude =
            (((top - lowest) as u128) << self.fraction_bits) + kept + u128::from(goes_up);
        let ceiling = self.largest_bits() + u64::from(is_outward);
        self.signed(is_negative, magnitude.min(ceiling.into()) as u64)
    }
}

/// For an exponent of a normal `f64`.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// A finite number's magnitude, as a whole number and a power of two.
pub(super) fn parts(value: f64) -> (u64, i32) {
    let exponent = (value.to_bits() >> 52 & 0x7ff) as i32;
    let fraction = value.to_bits() & ((1 << 52) - 1);
    (fraction | u64::from(exponent > 0) << 52, exponent.max(1) - 1075)
}
