//! Operations on whole numbers and bits. Of two rows with one name, the first that fits counts.

use std::cmp::{max, min};

use super::context::Context;
use super::row::{Operation, Quirk, Row, context_loop, either, row, wide, word, word_loop};
use crate::number::Type;
use crate::run::comparison::holds;
use crate::run::state::lanes::Block;

pub const MOVE: Operation = either!(|a, _, _| a);
/// The third source of these two is the comparison.
pub static COMPARE: [Row; 2] = [
    row(
        "",
        Operation::Either(
            word_loop!(|a, b, c| holds(a as i32, b as i32, c).into()),
            context_loop!(|a, b, c, _| holds(a as i64, b as i64, c as u32).into()),
        ),
    ),
    row(
        "",
        Operation::Either(
            word_loop!(|a, b, c| holds(a, b, c).into()),
            context_loop!(|a, b, c, _| holds(a, b, c as u32).into()),
        ),
    ),
];

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    row("mov accvgpr_read accvgpr_write accvgpr_mov swap movrels movreld movrelsd movrelsd_2", MOVE),
    row("cndmask", word!(|a, b, c| if c != 0 { b } else { a })),

    // A carry in is the third source, which is otherwise 0.
    row("add add_nc add_co addc addc_co add_co_ci add3", either!(|a, b, c| a.wrapping_add(b).wrapping_add(c)))
        .second(word!(|a, b, c| (a & b | (a | b) & !a.wrapping_add(b).wrapping_add(c)) >> 31)),
    row("sub sub_nc sub_co subb subb_co sub_co_ci", either!(|a, b, c| a.wrapping_sub(b).wrapping_sub(c)))
        .second(word!(|a, b, c| borrow(a, b, c))),
    row("subrev subrev_nc subrev_co subbrev subbrev_co subrev_co_ci", either!(|a, b, c| b.wrapping_sub(a).wrapping_sub(c)))
        .second(word!(|a, b, c| borrow(b, a, c))),
    row("mul mul_lo", either!(|a, b, _| a.wrapping_mul(b))),
    row("mul_hi", word!(|a, b, _| ((i64::from(a as i32) * i64::from(b as i32)) >> 32) as u32)).signed(),
    row("mul_hi", word!(|a, b, _| ((u64::from(a) * u64::from(b)) >> 32) as u32)),
    row("mad mad_co mad_legacy", either!(|a, b, c| a.wrapping_mul(b).wrapping_add(c))).signed().quirk(Quirk::Upward)
        .second(wide!(|a, b, c, _| u64::from(i128::from(a.wrapping_mul(b) as i64) + i128::from(c as i64) < 0))),
    row("mad mad_co mad_legacy", either!(|a, b, c| a.wrapping_mul(b).wrapping_add(c))).quirk(Quirk::Upward)
        .second(wide!(|a, b, c, _| a.wrapping_mul(b).overflowing_add(c).1.into())),
    row("xad", word!(|a, b, c| (a ^ b).wrapping_add(c))),
    row("lshl_add", wide!(|a, b, c, _| (a << (b & 7)).wrapping_add(c))).of_bits(64),
    row("lshl_add", word!(|a, b, c| a.wrapping_shl(b).wrapping_add(c))),
    row("add_lshl", word!(|a, b, c| a.wrapping_add(b).wrapping_shl(c))),

    row("min", word!(|a, b, _| min(a as i32, b as i32) as u32)).signed(),
    row("max", word!(|a, b, _| max(a as i32, b as i32) as u32)).signed(),
    row("min3", word!(|a, b, c| min(min(a as i32, b as i32), c as i32) as u32)).signed(),
    row("max3", word!(|a, b, c| max(max(a as i32, b as i32), c as i32) as u32)).signed(),
    row("minmax", word!(|a, b, c| max(min(a as i32, b as i32), c as i32) as u32)).signed(),
    row("maxmin", word!(|a, b, c| min(max(a as i32, b as i32), c as i32) as u32)).signed(),
    row("med3", word!(|a, b, c| median(a as i32, b as i32, c as i32) as u32)).signed(),
    row("min", word!(|a, b, _| min(a, b))),
    row("max", word!(|a, b, _| max(a, b))),
    row("min3", word!(|a, b, c| min(min(a, b), c))),
    row("max3", word!(|a, b, c| max(max(a, b), c))),
    row("minmax", word!(|a, b, c| max(min(a, b), c))),
    row("maxmin", word!(|a, b, c| min(max(a, b), c))),
    row("med3", word!(|a, b, c| median(a, b, c))),

    row("and", word!(|a, b, _| a & b)),
    row("or or3", word!(|a, b, c| a | b | c)),
    row("xor xor3", word!(|a, b, c| a ^ b ^ c)),
    row("xnor", word!(|a, b, _| !(a ^ b))),
    row("not", word!(|a, _, _| !a)),
    row("and_or", word!(|a, b, c| a & b | c)),
    row("bfi", word!(|a, b, c| a & b | !a & c)),
    row("bitop3", wide!(|a, b, c, context| truth_table([a, b, c], context.immediate))),

    row("lshlrev", word!(|a, b, _| b << (a & 15))).of_bits(16),
    row("lshrrev", word!(|a, b, _| b >> (a & 15))).of_bits(16),
    row("ashrrev", word!(|a, b, _| (b as i32 >> (a & 15)) as u32)).of_bits(16),
    row("lshlrev", wide!(|a, b, _, _| b << (a & 63))).of_bits(64),
    row("lshrrev", wide!(|a, b, _, _| b >> (a & 63))).of_bits(64),
    row("ashrrev", wide!(|a, b, _, _| (b as i64 >> (a & 63)) as u64)).of_bits(64),
    row("lshlrev", Operation::Word(shift_left)),
    row("lshrrev", Operation::Word(shift_right)),
    row("ashrrev", Operation::Word(shift_signed)),
    row("lshl_or", word!(|a, b, c| a.wrapping_shl(b) | c)),
    row("alignbit", word!(|a, b, c| (joined(a, b) >> (c & 31)) as u32)),
    row("alignbyte", word!(|a, b, c| (joined(a, b) >> (8 * (c & 3))) as u32)),
    row("bfe", word!(|a, b, c| signed_field(a, b, c & 31))).signed(),
    row("bfe", word!(|a, b, c| a.wrapping_shr(b) & low_bits(c))),
    row("bfm", word!(|a, b, _| low_bits(a).wrapping_shl(b))),
    row("bfrev", word!(|a, _, _| a.reverse_bits())),
    row("perm", word!(|a, b, c| u32::from_le_bytes(c.to_le_bytes().map(|selector| chosen_byte(joined(a, b), selector))))),

    row("bcnt", word!(|a, b, _| a.count_ones().wrapping_add(b))),
    row("mbcnt_lo", word!(|a, b, c| (a & c).count_ones().wrapping_add(b))).quirk(Quirk::LanesBelow(0)),
    row("mbcnt_hi", word!(|a, b, c| (a & c).count_ones().wrapping_add(b))).quirk(Quirk::LanesBelow(1)),
    row("ffbh cls", word!(|a, _, _| first_one(a ^ (a as i32 >> 31) as u32, u32::leading_zeros))).signed(),
    row("ffbh clz", word!(|a, _, _| first_one(a, u32::leading_zeros))),
    row("ffbl ctz", word!(|a, _, _| first_one(a, u32::trailing_zeros))),
    row("prng", word!(|a, _, _| a << 1 ^ ((a >> 31) * 197))),

    row("lerp", word!(|a, b, c| lerp(a, b, c))).on_words(),
    row("sad", wide!(|a, b, c, context| distance(a, b, context.packed[0]) + c)).on_words(),
    row("sad_hi", wide!(|a, b, c, context| (distance(a, b, context.packed[0]) << 16) + c)).on_words(),
    row("msad", wide!(|a, b, c, _| masked_distance(a, b) + c)).on_words(),
    row("qsad_pk", wide!(|a, b, c, _| four_distances(a, c, |a| distance(a, b, BYTE)))).takes(Type::U64).gives(Type::U64),
    row("mqsad_pk", wide!(|a, b, c, _| four_distances(a, c, |a| masked_distance(a, b)))).takes(Type::U64).gives(Type::U64),
    row("sat_pk", word!(|a, _, _| saturated_bytes([a as i16, (a >> 16) as i16].map(i32::from), 0))).on_words().gives(Type::U16),
    row("ashr_pk_u8_i32", word!(|a, b, c| saturated_bytes([a, b].map(|it| it as i32 >> (c & 31)), 0))).on_words().gives(Type::U16),
    row("ashr_pk_i8_i32", word!(|a, b, c| saturated_bytes([a, b].map(|it| it as i32 >> (c & 31)), -128))).on_words().gives(Type::U16),

    row("dot2 dot2c", wide!(|a, b, c, context| dot(a, b, context).wrapping_add(c))).quirk(Quirk::Dot(2)),
    row("dot4 dot4c", wide!(|a, b, c, context| dot(a, b, context).wrapping_add(c))).quirk(Quirk::Dot(4)),
    row("dot8 dot8c", wide!(|a, b, c, context| dot(a, b, context).wrapping_add(c))).quirk(Quirk::Dot(8)),
];

const BYTE: Type = Type::Unsigned(8);

/// Most shifts are by a constant, which SSE2 and wasm SIMD have an instruction for.
#[inline(always)]
fn shift([amounts, values, _]: [&Block; 3], results: &mut Block, by: impl Fn(u32, u32) -> u32) {
    let first = amounts[0];
    if amounts.iter().fold(0, |others, amount| others | amount ^ first) == 0 {
        results.iter_mut().zip(values).for_each(|(result, &value)| *result = by(value, first));
        return;
    }
    for (lane, result) in results.iter_mut().enumerate() {
        *result = by(values[lane], amounts[lane]);
    }
}

fn shift_left(sources: [&Block; 3], results: &mut Block) {
    shift(sources, results, u32::wrapping_shl);
}

fn shift_right(sources: [&Block; 3], results: &mut Block) {
    shift(sources, results, u32::wrapping_shr);
}

fn shift_signed(sources: [&Block; 3], results: &mut Block) {
    shift(sources, results, |value, amount| (value as i32).wrapping_shr(amount) as u32);
}

fn borrow(a: u32, b: u32, borrow_in: u32) -> u32 {
    (!a & b | (!a | b) & a.wrapping_sub(b).wrapping_sub(borrow_in)) >> 31
}

fn median<T: Ord + Copy>(a: T, b: T, c: T) -> T {
    max(min(a, b), min(max(a, b), c))
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn low_bits(count: u32) -> u32 {
    1_u32.wrapping_shl(count) - 1
}

fn signed_field(value: u32, first: u32, width: u32) -> u32 {
    if width == 0 {
        return 0;
    }
    ((value as i32).wrapping_shr(first) << (32 - width) >> (32 - width)) as u32
}

fn first_one(value: u32, count: fn(u32) -> u32) -> u32 {
    if value == 0 { u32::MAX } else { count(value) }
}

fn truth_table(sources: [u64; 3], table: u32) -> u64 {
    let term = |case: u32| {
        let literal = |index: usize| {
            if case >> (2 - index) & 1 != 0 { sources[index] } else { !sources[index] }
        };
        literal(0) & literal(1) & literal(2)
    };
    (0..8).filter(|case| table >> case & 1 != 0).fold(0, |bits, case| bits | term(case))
}

fn chosen_byte(bytes: u64, selector: u8) -> u8 {
    match selector {
        0..8 => (bytes >> (8 * selector)) as u8,
        8..12 => (bytes >> (16 * (selector - 8) + 15) & 1) as u8 * u8::MAX,
        12 => 0,
        _ => u8::MAX,
    }
}

fn lerp(a: u32, b: u32, rounding: u32) -> u32 {
    let mean =
        |lsb: u32| ((a >> lsb & 0xff) + (b >> lsb & 0xff) + (rounding >> lsb & 1)) >> 1 << lsb;
    [0, 8, 16, 24].into_iter().map(mean).sum()
}

/// The elements of a word.
pub fn unpacked(word: u64, of: Type) -> impl Iterator<Item = u64> {
    (0..32).step_by(of.bits() as usize).map(move |lsb| of.extend(word >> lsb))
}

fn distance(a: u64, b: u64, of: Type) -> u64 {
    unpacked(a, of).zip(unpacked(b, of)).map(|(a, b)| a.abs_diff(b)).sum()
}

fn masked_distance(a: u64, reference: u64) -> u64 {
    let pairs = unpacked(a, BYTE).zip(unpacked(reference, BYTE));
    pairs.filter(|&(_, reference)| reference != 0).map(|(a, b)| a.abs_diff(b)).sum()
}

/// For the word at each of four bytes of `window`, added to a 16-bit sum of its own.
fn four_distances(window: u64, sums: u64, distance: impl Fn(u64) -> u64) -> u64 {
    let one = |index: u32| {
        let sum = distance(window >> (8 * index)).wrapping_add(sums >> (16 * index));
        (sum & 0xffff) << (16 * index)
    };
    (0..4).map(one).sum()
}

fn saturated_bytes(values: [i32; 2], least: i32) -> u32 {
    u16::from_le_bytes(values.map(|value| value.clamp(least, least + 255) as u8)).into()
}

fn dot(a: u64, b: u64, context: &Context) -> u64 {
    let pairs = unpacked(a, context.packed[0]).zip(unpacked(b, context.packed[1]));
    pairs.fold(0, |sum, (a, b)| sum.wrapping_add(a.wrapping_mul(b)))
}
