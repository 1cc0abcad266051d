//! The steps with which compilers divide, and reduce a large angle.

use super::context::{Context, INVALID};
use crate::number::Format;

/// The power of two by which a division is moved away from the ends of its range.
fn shift(context: &Context) -> i32 {
    if context.format == Format::F64 { 128 } else { 64 }
}

/// `own` is one of the other two. Also gives whether the quotient must be scaled back.
pub fn scale(own: f64, denominator: f64, numerator: f64, context: &Context) -> (f64, bool) {
    let is_double = context.format == Format::F64;
    let (near_overflow, tiny) = if is_double { (768, 53) } else { (96, 23) };
    let up = context.ldexp(own, shift(context));
    let down = context.ldexp(own, -shift(context));
    let only = |which: f64, scaled: f64| (if own == which { scaled } else { own }, true);
    let smallest = context.format.smallest_normal();
    let gap = context.exponent(numerator) - context.exponent(denominator);
    let may_be_denormal =
        gap <= 1 - context.format.bias() || (numerator / denominator).abs() < smallest;
    let has_tiny_quotient = denominator.is_finite() && may_be_denormal;
    if numerator == 0.0 || denominator == 0.0 {
        (INVALID, gap >= near_overflow || has_tiny_quotient)
    } else if gap >= near_overflow {
        only(denominator, up)
    } else if context.is_denormal(denominator) {
        (up, false)
    } else if context.is_denormal(1.0 / denominator) {
        // The manuals scale this denominator up, which would make it infinite.
        if has_tiny_quotient { only(denominator, down) } else { (down, false) }
    } else if has_tiny_quotient {
        only(numerator, up)
    } else if context.exponent(numerator) <= tiny {
        (up, false)
    } else {
        (own, false)
    }
}

/// The last step, which undoes what [`scale`] did to the quotient.
pub fn unscaled_fma(a: f64, b: f64, quotient: f64, context: &Context) -> f64 {
    let was_huge = context.exponent(quotient) > context.format.bias();
    context.scaled_fma([a, b, quotient], if was_huge { shift(context) } else { -shift(context) })
}

pub fn fix_up(quotient: f64, denominator: f64, numerator: f64, context: &Context) -> f64 {
    let plain = numerator / denominator;
    let is_special = |value: f64| value == 0.0 || !value.is_finite();
    let underflows = -(context.format.bias() + context.format.fraction_bits());
    if numerator.is_nan() {
        numerator
    } else if is_special(denominator) || is_special(numerator) {
        plain
    } else if context.exponent(numerator) - context.exponent(denominator) < underflows {
        0.0_f64.copysign(plain)
    } else if quotient.is_nan() {
        f64::INFINITY.copysign(plain)
    } else {
        quotient.copysign(plain)
    }
}

/// The first 1,201 bits of the fraction of 2/π.
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e4e441529,
    0xfc2757d1f534ddc0,
    0xdb6295993c439041,
    0xfe5163abdebbc561,
    0xb7246e3a424dd2e0,
    0x06492eea09d1921c,
    0xfe1deb1cb129a73e,
    0xe88235f52ebb4484,
    0xe99c7026b45f7e41,
    0x3991d639835339f4,
    0x9c845f8bbdf9283b,
    0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08,
    0x56033046fc7b0000,
];

/// A run of 53 of those bits, at its true weight: the one numbered `segment` of those that matter
/// for `angle`.
pub fn two_over_pi(angle: f64, segment: u32, context: &Context) -> f64 {
    let exponent = context.exponent(angle);
    let skipped = 53 * (segment as i32 & 31) + (exponent - 1077).max(0);
    let word = |index: i32| u128::from(TWO_OVER_PI.get(index as usize).copied().unwrap_or(0));
    let window = word(skipped / 64) << 64 | word(skipped / 64 + 1);
    let bits = (window << (skipped % 64) >> (128 - 53)) as u64;
    context.ldexp(bits as f64, -53 - skipped + if exponent >= 1968 { 128 } else { 0 })
}
