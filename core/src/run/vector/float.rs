//! Operations on floats of any size, and conversions.

use std::f64::consts::TAU;

use super::context::{Context, is_signalling};
use super::division;
use super::integer::unpacked;
use super::row::Quirk::{ChosenByVcc, Dot, Estimate, NoDenormals, Pair, Selects};
use super::row::{Operation, Row, context_loop, real, row, wide};
use crate::number::Rounding::{NearestEven, TowardZero};
use crate::number::Type;
use crate::run::comparison::holds;

/// The third source is the comparison.
pub static COMPARE: Row = row("", real!(|a, b, c, _| f64::from(holds(a, b, c as u32))));
/// It looks at the bits, so that it sees denormals in any mode.
pub static CLASS: Row =
    row("", wide!(|a, b, _, context| b >> class(a, context) & 1)).source(1, Type::U32);

const SAME: Operation = real!(|a, _, _, _| a);
const NORMALIZED: Operation = real!(|a, _, _, context| normalized(a, context));
const DOT: Operation = real!(|a, b, c, context| dot(a, b, c, context));

/// Whatever types the mnemonic names.
#[rustfmt::skip]
pub static CONVERSIONS: &[Row] = &[
    row("cvt_f32_ubyte0 cvt_f32_ubyte1 cvt_f32_ubyte2 cvt_f32_ubyte3", SAME).takes(Type::Unsigned(8)).gives(Type::F32),
    row("cvt_off_f32_i4", real!(|a, _, _, _| a / 16.0)).takes(Type::Signed(4)).gives(Type::F32),
    row("cvt_pk_u8_f32", real!(|a, b, c, _| with_byte(c as u32, b as u32 & 3, a as u8).into())).on_words().source(0, Type::F32),
    row("cvt cvt_hi", SAME),
    row("cvt_rpi cvt_nearest", real!(|a, _, _, _| (a + 0.5).floor())),
    row("cvt_flr cvt_floor", real!(|a, _, _, _| a.floor())),
    row("cvt_norm", NORMALIZED),
    row("cvt_pknorm cvt_pk_norm", NORMALIZED).quirk(Pair),
    row("cvt_pkrtz cvt_pk_rtz", SAME).quirk(Pair).rounds(TowardZero),
    row("cvt_pk", SAME).quirk(Pair).rounds(NearestEven),
    row("pack", SAME).quirk(Pair).gives(Type::F16),
];

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    row("add", real!(|a, b, _, context| context.sum(a, b))),
    row("sub", real!(|a, b, _, context| context.sum(a, -b))),
    row("subrev", real!(|a, b, _, context| context.sum(b, -a))),
    row("mul", real!(|a, b, _, context| context.product(a, b))),
    row("fma fmac fmaak fmamk fma_mix fma_mixlo fma_mixhi", real!(|a, b, c, context| context.fma(a, b, c))),
    row("mad mac madak madmk mad_mix mad_mixlo mad_mixhi mad_legacy_f16", real!(|a, b, c, context| context.mad(a, b, c))).quirk(NoDenormals),
    // For 16 bits, "legacy" is about the other half of the register. For 32, 0 times anything is 0.
    row("fma_legacy_f16", real!(|a, b, c, context| context.fma(a, b, c))),
    row("mul_legacy mul_dx9_zero", real!(|a, b, _, _| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })),
    row("fma_legacy fmac_legacy fma_dx9_zero fmac_dx9_zero", real!(|a, b, c, context| if a == 0.0 || b == 0.0 { c } else { context.fma(a, b, c) })),
    row("mad_legacy mac_legacy", real!(|a, b, c, context| if a == 0.0 || b == 0.0 { c } else { context.mad(a, b, c) })).quirk(NoDenormals),
    row("dot2 dot2c dot2acc", DOT).quirk(Dot(2)),
    row("dot4", DOT).quirk(Dot(4)),

    row("min min_num", real!(|a, b, _, context| min(a, b, context))).quirk(Selects),
    row("max max_num", real!(|a, b, _, context| max(a, b, context))).quirk(Selects),
    row("min3 min3_num", real!(|a, b, c, context| min(min(a, b, context), c, context))).quirk(Selects),
    row("max3 max3_num", real!(|a, b, c, context| max(max(a, b, context), c, context))).quirk(Selects),
    row("minmax minmax_num", real!(|a, b, c, context| max(min(a, b, context), c, context))),
    row("maxmin maxmin_num", real!(|a, b, c, context| min(max(a, b, context), c, context))),
    row("med3 med3_num", real!(|a, b, c, context| median(a, b, c, context))).quirk(Selects),
    row("minimum", real!(|a, b, _, _| minimum(a, b))),
    row("maximum", real!(|a, b, _, _| maximum(a, b))),
    row("minimum3", real!(|a, b, c, _| minimum(minimum(a, b), c))),
    row("maximum3", real!(|a, b, c, _| maximum(maximum(a, b), c))),
    row("minimummaximum", real!(|a, b, c, _| maximum(minimum(a, b), c))),
    row("maximumminimum", real!(|a, b, c, _| minimum(maximum(a, b), c))),

    row("floor", real!(|a, _, _, _| a.floor())),
    row("ceil", real!(|a, _, _, _| a.ceil())),
    row("trunc", real!(|a, _, _, _| a.trunc())),
    row("rndne", real!(|a, _, _, _| a.round_ties_even())),
    row("fract", real!(|a, _, _, context| fraction(a, context))),
    row("frexp_mant", real!(|a, _, _, context| context.ldexp(a, -binary_exponent(a)))),
    row("frexp_exp", real!(|a, _, _, _| binary_exponent(a).into())),
    row("ldexp", real!(|a, b, _, context| context.ldexp(a, b as i32))).of_bits(16).source(1, Type::I16),
    row("ldexp", real!(|a, b, _, context| context.ldexp(a, b as i32))).source(1, Type::I32),

    row("rcp rcp_iflag", real!(|a, _, _, _| 1.0 / a)).quirk(Estimate),
    row("rsq", real!(|a, _, _, _| 1.0 / a.sqrt())).quirk(Estimate),
    row("sqrt", real!(|a, _, _, _| a.sqrt())).quirk(Estimate),
    row("exp exp_legacy", real!(|a, _, _, _| a.exp2())).quirk(Estimate),
    row("log log_legacy", real!(|a, _, _, _| a.log2())).quirk(Estimate),
    row("sin", real!(|a, _, _, _| sine(a))).rounds(NearestEven),
    row("cos", real!(|a, _, _, _| sine(0.25 - (a - a.round_ties_even()).abs()))).rounds(NearestEven),
    row("trig_preop", real!(|a, b, _, context| division::two_over_pi(a, b as u32, context))).source(1, Type::U32).rounds(TowardZero),

    row("div_scale", real!(|a, b, c, context| division::scale(a, b, c, context).0))
        .second(real!(|a, b, c, context| f64::from(division::scale(a, b, c, context).1))),
    row("div_fmas", real!(|a, b, c, context| context.fma(a, b, c))).quirk(ChosenByVcc)
        .second(real!(|a, b, c, context| division::unscaled_fma(a, b, c, context))),
    row("div_fixup div_fixup_legacy", real!(|a, b, c, context| division::fix_up(a, b, c, context))),

    row("cubeid", real!(|x, y, z, _| cube(x, y, z)[0])),
    row("cubesc", real!(|x, y, z, _| cube(x, y, z)[1])),
    row("cubetc", real!(|x, y, z, _| cube(x, y, z)[2])),
    row("cubema", real!(|x, y, z, _| cube(x, y, z)[3])),
];

/// The number of its bit in the mask of `v_cmp_class`.
fn class(bits: u64, context: &Context) -> u32 {
    let value = context.format.widen(bits);
    if value.is_nan() {
        return u32::from(!is_signalling(value));
    }
    let size = match value.abs() {
        0.0 => 0,
        f64::INFINITY => 3,
        finite => 2 - u32::from(context.is_denormal(finite)),
    };
    if value.is_sign_negative() { 5 - size } else { 6 + size }
}

/// -0 is below +0, and a NaN wins.
fn minimum(a: f64, b: f64) -> f64 {
    if a.is_nan() || (!b.is_nan() && a.total_cmp(&b).is_lt()) { a } else { b }
}

fn maximum(a: f64, b: f64) -> f64 {
    -minimum(-a, -b)
}

/// A number wins over a NaN.
fn min(a: f64, b: f64, context: &Context) -> f64 {
    let loses = |value: f64| value.is_nan() && !(context.is_ieee && is_signalling(value));
    match (loses(a), loses(b)) {
        (_, true) => a,
        (true, _) => b,
        _ => f64::from_bits(minimum(a, b).to_bits() | u64::from(a.is_nan() || b.is_nan()) << 51),
    }
}

fn max(a: f64, b: f64, context: &Context) -> f64 {
    -min(-a, -b, context)
}

fn median(a: f64, b: f64, c: f64, context: &Context) -> f64 {
    if a.is_nan() || b.is_nan() || c.is_nan() {
        return min(min(a, b, context), c, context);
    }
    maximum(minimum(a, b), minimum(maximum(a, b), c))
}

/// It stays below 1, also for a tiny negative number.
fn fraction(value: f64, context: &Context) -> f64 {
    let below_one = context.format.widen(context.format.narrow(1.0, NearestEven) - 1);
    minimum(context.sum(value, -value.floor()), below_one)
}

/// The power of two that takes a number into [0.5, 1), or 0 where there is none.
fn binary_exponent(value: f64) -> i32 {
    if value == 0.0 || !value.is_finite() {
        return 0;
    }
    let magnitude = value.abs().to_bits();
    match (magnitude >> 52) as i32 {
        0 => magnitude.ilog2() as i32 - 1073,
        field => field - 1022,
    }
}

/// The angle counts whole turns. It is folded first, so that half a turn gives exactly 0.
fn sine(turns: f64) -> f64 {
    let near = turns - turns.round_ties_even();
    let folded = if near.abs() > 0.25 { 0.5_f64.copysign(near) - near } else { near };
    if turns == 0.0 { turns } else { (folded * TAU).sin() }
}

/// 1 becomes the largest 16-bit number of the result's type.
fn normalized(value: f64, context: &Context) -> f64 {
    let largest = context.packed[0].range().1 as f64;
    (value.clamp(-1.0, 1.0) * largest).round_ties_even()
}

fn with_byte(word: u32, index: u32, byte: u8) -> u32 {
    let mut bytes = word.to_le_bytes();
    bytes[index as usize] = byte;
    u32::from_le_bytes(bytes)
}

fn dot(a: f64, b: f64, addend: f64, context: &Context) -> f64 {
    let [of_a, of_b] = context.packed;
    let pairs = unpacked(a as u64, of_a).zip(unpacked(b as u64, of_b));
    pairs.fold(addend, |sum, (a, b)| sum + of_a.value(a) * of_b.value(b))
}

/// The face of a cube map that a direction points at, its S and T there, and twice its major axis.
fn cube(x: f64, y: f64, z: f64) -> [f64; 4] {
    if z.abs() >= x.abs() && z.abs() >= y.abs() {
        if z < 0.0 { [5.0, -x, -y, 2.0 * z] } else { [4.0, x, -y, 2.0 * z] }
    } else if y.abs() >= x.abs() {
        if y < 0.0 { [3.0, x, -z, 2.0 * y] } else { [2.0, x, z, 2.0 * y] }
    } else if x < 0.0 {
        [1.0, z, -y, 2.0 * x]
    } else {
        [0.0, -z, -y, 2.0 * x]
    }
}
