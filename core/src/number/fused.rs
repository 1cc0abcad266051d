//! A multiply-add in whole numbers, for the roundings that the host does not have.

use super::format::{Format, Rounding, parts};

/// A term with its leading 1 near the top, which leaves room for a carry.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Term {
    exponent: i32,
    significand: u128,
    is_negative: bool,
}

impl Term {
    fn new(is_negative: bool, significand: u128, exponent: i32) -> Term {
        const FAR_BELOW_ALL: i32 = -10_000;
        if significand == 0 {
            return Term { exponent: FAR_BELOW_ALL, significand, is_negative };
        }
        let shift = significand.leading_zeros() - 2;
        Term { exponent: exponent - shift as i32, significand: significand << shift, is_negative }
    }

    /// Its significand at a higher exponent. The lowest bit stands for all that fell off.
    fn aligned(self, exponent: i32) -> u128 {
        let shift = (exponent - self.exponent).min(127);
        let kept = self.significand >> shift;
        kept | u128::from(kept << shift != self.significand)
    }
}

/// (a × b + c) × 2^`scale`, rounded once to `format`.
pub fn fused([a, b, c]: [f64; 3], scale: i32, format: Format, rounding: Rounding) -> f64 {
    if !(a.is_finite() && b.is_finite()) {
        return a * b + c;
    }
    if !c.is_finite() {
        return c;
    }
    let [(a_whole, a_power), (b_whole, b_power), (c_whole, c_power)] = [a, b, c].map(parts);
    let is_negative = a.is_sign_negative() != b.is_sign_negative();
    let whole = u128::from(a_whole) * u128::from(b_whole);
    let product = Term::new(is_negative, whole, a_power + b_power);
    let addend = Term::new(c.is_sign_negative(), c_whole.into(), c_power);
    let (large, small) = if product > addend { (product, addend) } else { (addend, product) };
    let cancels = large.is_negative != small.is_negative;
    let sum = match cancels {
        true => large.significand - small.aligned(large.exponent),
        false => large.significand + small.aligned(large.exponent),
    };
    let is_negative =
        if cancels && sum == 0 { rounding == Rounding::Down } else { large.is_negative };
    format.widen(format.round(is_negative, sum, large.exponent + scale, rounding))
}
