//! Scalar operations on whole numbers and bits.

use crate::number::Type;
use crate::run::comparison::holds;

/// Sources arrive extended by `of`, the last type of the mnemonic.
#[derive(Clone, Copy, Debug)]
pub struct Sources {
    pub a: u64,
    pub b: u64,
    /// SCC, or a comparison's set.
    pub c: u64,
    pub of: Type,
}

impl Sources {
    /// `b` as a shift, or as the number of a bit.
    fn amount(self) -> u32 {
        self.b as u32 & (self.of.bits() - 1)
    }

    fn holds(self, set: u32) -> bool {
        if self.of.is_signed() {
            holds(self.a as i64, self.b as i64, set)
        } else {
            holds(self.a, self.b, set)
        }
    }

    /// The bits of `a`, from the top of 64.
    fn at_top(self) -> u64 {
        self.a << (64 - self.of.bits())
    }
}

/// What SCC becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scc {
    Kept,
    NonZero,
    /// The exact result does not fit its type: a carry, a borrow, or an overflow.
    Overflow,
    /// Whether the first source has one of these outcomes against the second.
    Compared(u32),
    /// The result, which goes nowhere else.
    Result,
}

/// Where a row finds its sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Operands,
    /// SCC too.
    Scc,
    /// The destination's old value is the second source, and SCC the third.
    Old,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub value: fn(Sources) -> u64,
    pub scc: Scc,
    pub takes: Takes,
}

impl Row {
    /// The result, and the new SCC.
    #[inline]
    pub fn apply(&self, sources: Sources, result: Type) -> (u64, bool) {
        let exact = (self.value)(sources);
        let scc = match self.scc {
            Scc::Kept => false,
            Scc::NonZero | Scc::Result => exact & result.mask() != 0,
            Scc::Overflow => result.extend(exact) != exact,
            Scc::Compared(set) => sources.holds(set),
        };
        (exact & result.mask(), scc)
    }
}

const fn row(scc: Scc, value: fn(Sources) -> u64) -> Row {
    Row { value, scc, takes: Takes::Operands }
}

const fn taking(takes: Takes, scc: Scc, value: fn(Sources) -> u64) -> Row {
    Row { value, scc, takes }
}

pub const COMPARE: Row = row(Scc::Result, |it| it.holds(it.c as u32).into());
const LESS: u32 = 1;
const NOT_LESS: u32 = 6;

use Scc::{Compared, Kept, NonZero, Overflow};

/// By the mnemonic without its prefix, its types, and any `_saveexec` or `_wrexec`.
#[rustfmt::skip]
pub static ROWS: &[(&str, Row)] = &[
    ("mov movk sext movrels movreld movrelsd_2", row(Kept, |it| it.a)),
    ("cselect", taking(Takes::Scc, Kept, |it| if it.c != 0 { it.a } else { it.b })),
    ("cmov cmovk", taking(Takes::Old, Kept, |it| if it.c != 0 { it.a } else { it.b })),

    ("add add_co", row(Overflow, |it| it.a.wrapping_add(it.b))),
    ("addk addk_co", taking(Takes::Old, Overflow, |it| it.a.wrapping_add(it.b))),
    ("addc add_co_ci", taking(Takes::Scc, Overflow, |it| it.a + it.b + it.c)),
    ("add_nc", row(Kept, |it| it.a.wrapping_add(it.b))),
    ("sub sub_co", row(Overflow, |it| it.a.wrapping_sub(it.b))),
    ("subb sub_co_ci", taking(Takes::Scc, Overflow, |it| it.a.wrapping_sub(it.b + it.c))),
    ("sub_nc", row(Kept, |it| it.a.wrapping_sub(it.b))),
    ("mul", row(Kept, |it| it.a.wrapping_mul(it.b))),
    ("mulk", taking(Takes::Old, Kept, |it| it.a.wrapping_mul(it.b))),
    ("mul_hi", row(Kept, |it| it.a.wrapping_mul(it.b) >> 32)),
    ("lshl1_add", row(Overflow, |it| (it.a << 1) + it.b)),
    ("lshl2_add", row(Overflow, |it| (it.a << 2) + it.b)),
    ("lshl3_add", row(Overflow, |it| (it.a << 3) + it.b)),
    ("lshl4_add", row(Overflow, |it| (it.a << 4) + it.b)),
    ("abs absdiff", row(NonZero, |it| (it.a.wrapping_sub(it.b) as i32).unsigned_abs().into())),
    ("min", row(Compared(LESS), |it| if it.holds(LESS) { it.a } else { it.b })),
    ("max", row(Compared(NOT_LESS), |it| if it.holds(NOT_LESS) { it.a } else { it.b })),

    ("not", row(NonZero, |it| !it.a)),
    ("and", row(NonZero, |it| it.a & it.b)),
    ("or", row(NonZero, |it| it.a | it.b)),
    ("xor", row(NonZero, |it| it.a ^ it.b)),
    ("nand", row(NonZero, |it| !(it.a & it.b))),
    ("nor", row(NonZero, |it| !(it.a | it.b))),
    ("xnor", row(NonZero, |it| !(it.a ^ it.b))),
    ("andn1 and_not0", row(NonZero, |it| !it.a & it.b)),
    ("andn2 and_not1", row(NonZero, |it| it.a & !it.b)),
    ("orn1 or_not0", row(NonZero, |it| !it.a | it.b)),
    ("orn2 or_not1", row(NonZero, |it| it.a | !it.b)),

    ("lshl", row(NonZero, |it| it.a << it.amount())),
    ("lshr", row(NonZero, |it| it.a >> it.amount())),
    ("ashr", row(NonZero, |it| (it.a as i64 >> it.amount()) as u64)),
    ("bfe", row(NonZero, field)),
    ("bfm", row(Kept, |it| ((1 << (it.a as u32 & (it.of.bits() - 1))) - 1) << it.amount())),
    ("brev", row(Kept, |it| it.at_top().reverse_bits())),
    ("bitset0", taking(Takes::Old, Kept, |it| it.b & !(1 << (it.a as u32 & (it.of.bits() - 1))))),
    ("bitset1", taking(Takes::Old, Kept, |it| it.b | 1 << (it.a as u32 & (it.of.bits() - 1)))),
    ("bitcmp0", row(Scc::Result, |it| !it.a >> it.amount() & 1)),
    ("bitcmp1", row(Scc::Result, |it| it.a >> it.amount() & 1)),
    ("bitreplicate", row(Kept, |it| (0..32).map(|bit| ((it.a >> bit & 1) * 3) << (2 * bit)).sum())),
    ("wqm", row(NonZero, |it| busy_quads(it.a).map(|quad| 15 << (4 * quad)).sum())),
    ("quadmask", row(NonZero, |it| busy_quads(it.a).map(|quad| 1 << quad).sum())),
    ("pack_ll", row(Kept, |it| it.a & 0xffff | it.b << 16)),
    ("pack_lh", row(Kept, |it| it.a & 0xffff | it.b & 0xffff_0000)),
    ("pack_hl", row(Kept, |it| it.a >> 16 | it.b << 16)),
    ("pack_hh", row(Kept, |it| it.a >> 16 | it.b & 0xffff_0000)),

    ("bcnt0", row(NonZero, |it| (it.of.bits() - it.a.count_ones()).into())),
    ("bcnt1", row(NonZero, |it| it.a.count_ones().into())),
    ("ff0", row(Kept, |it| first_one(!it.a & it.of.mask(), u64::trailing_zeros))),
    ("ff1 ctz", row(Kept, |it| first_one(it.a, u64::trailing_zeros))),
    ("flbit clz cls", row(Kept, leading)),
];

fn field(sources: Sources) -> u64 {
    let Sources { a, b, of, .. } = sources;
    let width = (b >> 16 & 0x7f).min(of.bits().into()) as u8;
    match of {
        _ if width == 0 => 0,
        Type::Signed(_) => Type::Signed(width).extend((a as i64 >> sources.amount()) as u64),
        _ => Type::Unsigned(width).extend(a >> sources.amount()),
    }
}

fn busy_quads(mask: u64) -> impl Iterator<Item = u64> {
    (0..16).filter(move |quad| mask >> (4 * quad) & 15 != 0)
}

fn first_one(bits: u64, count: fn(u64) -> u32) -> u64 {
    if bits == 0 { u64::MAX } else { count(bits).into() }
}

/// The zeros at the top, or for a signed type the copies of the sign.
fn leading(sources: Sources) -> u64 {
    let is_negative = sources.of.is_signed() && (sources.a as i64) < 0;
    let a = if is_negative { !sources.a } else { sources.a };
    first_one(Sources { a, ..sources }.at_top(), u64::leading_zeros)
}
