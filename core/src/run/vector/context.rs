//! What an operation knows beside its sources, and arithmetic that rounds once.

use crate::number::{Format, Rounding, Type, fused};

#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// Of the result, or where that is whole, of the first source.
    pub format: Format,
    pub rounding: Rounding,
    /// A signalling NaN is not passed over by a minimum or maximum.
    pub is_ieee: bool,
    /// The types that the mnemonic names last, which are those packed in a dot product's sources.
    pub packed: [Type; 2],
    /// A truth table.
    pub immediate: u32,
}

impl Context {
    /// For an operation on whole numbers.
    pub fn whole(packed: [Type; 2], immediate: u32) -> Context {
        let rounding = Rounding::NearestEven;
        Context { format: Format::F32, rounding, is_ieee: false, packed, immediate }
    }
}

// For a narrow format these give a number that is not yet rounded, but that rounds as the exact
// result does in any mode: it is exact, or else its last bit is odd.
impl Context {
    #[inline(always)]
    pub fn sum(&self, a: f64, b: f64) -> f64 {
        if self.format == Format::F64 {
            return if self.is_nearest() { a + b } else { self.scaled_fma([a, 1.0, b], 0) };
        }
        let sum = if self.rounding == Rounding::Down { -(-a - b) } else { a + b };
        let from_b = sum - a;
        let error = (a - (sum - from_b)) + (b - from_b);
        let is_inexact = error.abs() > 0.0;
        let is_too_large = is_inexact && (error < 0.0) != (sum < 0.0);
        f64::from_bits((sum.to_bits() - u64::from(is_too_large)) | u64::from(is_inexact))
    }

    #[inline(always)]
    pub fn product(&self, a: f64, b: f64) -> f64 {
        if self.format != Format::F64 || self.is_nearest() {
            return a * b;
        }
        self.scaled_fma([a, b, 0.0_f64.copysign(a * b)], 0)
    }

    #[inline(always)]
    pub fn fma(&self, a: f64, b: f64, c: f64) -> f64 {
        match self.format {
            Format::F64 if self.is_nearest() => a.mul_add(b, c),
            Format::F64 => self.scaled_fma([a, b, c], 0),
            _ => self.sum(a * b, c),
        }
    }

    /// The product is rounded, and flushed, before the sum.
    pub fn mad(&self, a: f64, b: f64, c: f64) -> f64 {
        let product = self.format.widen(self.format.narrow(a * b, self.rounding));
        self.sum(flushed(product, self.format.smallest_normal()), c)
    }

    pub fn scaled_fma(&self, sources: [f64; 3], scale: i32) -> f64 {
        fused(sources, scale, self.format, self.rounding)
    }

    /// `value` × 2^`scale`.
    pub fn ldexp(&self, value: f64, scale: i32) -> f64 {
        const PAST_ANY_RANGE: i32 = 4096;
        let scale = scale.clamp(-PAST_ANY_RANGE, PAST_ANY_RANGE);
        self.scaled_fma([value, 1.0, 0.0_f64.copysign(value)], scale)
    }

    /// The exponent's field of a number of the format.
    pub fn exponent(&self, value: f64) -> i32 {
        let bits = self.format.narrow(value, Rounding::NearestEven);
        ((bits & self.format.exponent_mask()) >> self.format.fraction_bits()) as i32
    }

    pub fn is_denormal(&self, value: f64) -> bool {
        value != 0.0 && value.abs() < self.format.smallest_normal()
    }

    fn is_nearest(&self) -> bool {
        self.rounding == Rounding::NearestEven
    }
}

#[inline(always)]
pub fn flushed(value: f64, smallest_normal: f64) -> f64 {
    if value.abs() < smallest_normal { 0.0_f64.copysign(value) } else { value }
}

const QUIET: u64 = 1 << 51;

pub fn is_signalling(value: f64) -> bool {
    value.is_nan() && value.to_bits() & QUIET == 0
}

/// What an invalid operation gives.
pub const INVALID: f64 = f64::from_bits(0xfff8 << 48);
