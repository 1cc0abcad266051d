//! What an atomic leaves in memory.

use crate::number::{Rounding, Type, fused};
use crate::run::binder::row_named;
use crate::run::state::Held;
use crate::run::trial;
use crate::target::Gpu;

/// Each is extended by `of`.
#[derive(Clone, Copy)]
struct Values {
    old: u64,
    data: u64,
    /// The instruction's second value.
    other: u64,
    of: Type,
}

impl Values {
    fn is_below(self, a: u64, b: u64) -> bool {
        match self.of {
            Type::Float(format) => format.widen(a) < format.widen(b),
            Type::Signed(_) => (a as i64) < b as i64,
            Type::Unsigned(_) => a < b,
        }
    }

    /// `data` where it wins, and a number over a NaN.
    fn winner(self, wins: bool) -> u64 {
        if wins || self.of.value(self.old).is_nan() { self.data } else { self.old }
    }

    fn is_old(self, bits: u64) -> bool {
        if self.of.is_float() {
            self.of.value(bits) == self.of.value(self.old)
        } else {
            bits == self.old
        }
    }

    fn sum(self) -> u64 {
        let Type::Float(format) = self.of else { return self.old.wrapping_add(self.data) };
        let terms = [format.widen(self.old), 1.0, format.widen(self.data)];
        format.narrow(fused(terms, 0, format, Rounding::NearestEven), Rounding::NearestEven)
    }
}

type Change = fn(Values) -> u64;

#[rustfmt::skip]
static ROWS: &[(&str, Change)] = &[
    ("swap wrxchg wrxchg2 wrxchg2st64 storexchg storexchg_2addr storexchg_2addr_stride64", |it| it.data),
    ("cmpswap fcmpswap cmpstore", |it| if it.is_old(it.other) { it.data } else { it.old }),
    ("cmpst", |it| if it.is_old(it.data) { it.other } else { it.old }),
    ("add pk_add", Values::sum),
    ("sub", |it| it.old.wrapping_sub(it.data)),
    ("rsub", |it| it.data.wrapping_sub(it.old)),
    ("csub sub_clamp", |it| it.old.saturating_sub(it.data)),
    ("cond_sub", |it| it.old.checked_sub(it.data).unwrap_or(it.old)),
    ("wrap", |it| it.old.checked_sub(it.data).unwrap_or(it.old + it.other)),
    ("inc", |it| if it.old >= it.data { 0 } else { it.old + 1 }),
    ("dec", |it| if it.old == 0 || it.old > it.data { it.data } else { it.old - 1 }),
    ("min smin umin fmin min_num", |it| it.winner(it.is_below(it.data, it.old))),
    ("max smax umax fmax max_num", |it| it.winner(it.is_below(it.old, it.data))),
    ("and", |it| it.old & it.data),
    ("or", |it| it.old | it.data),
    ("xor", |it| it.old ^ it.data),
    ("mskor", |it| it.old & !it.data | it.other),
];

#[derive(Clone, Copy, Debug)]
pub struct Atomic {
    change: Change,
    /// A 16-bit type comes in pairs.
    of: Type,
}

impl Atomic {
    /// `name` is such as `add_rtn_u32`, or in the older spelling `smin_x2`.
    pub fn named(name: &str, gpu: &Gpu) -> Option<Atomic> {
        let (stem, of) =
            Type::split(name, gpu).map_or_else(|| untyped(name), |(stem, _, of)| (stem, of));
        let change = *row_named(ROWS, stem.strip_suffix("_rtn").unwrap_or(stem))?;
        Some(Atomic { change, of })
    }

    pub fn words(self) -> u8 {
        self.of.bits().div_ceil(32) as u8
    }

    pub fn result(self, old: Held, data: Held, other: Held) -> Held {
        let sources = [old, data, other];
        let mut result = Held::set(self.apply(sources.map(|held| held.bits)));
        if let Some(doubt) = sources.iter().find(|held| held.unset != 0) {
            result.origin = doubt.origin;
            for flips in trial::flips([0, 1, 2]) {
                result.unset |= result.bits ^ self.apply(trial::tried(sources, flips));
            }
        }
        result
    }

    fn apply(self, sources: [u64; 3]) -> u64 {
        let of = self.of;
        let element = |lsb: u32| {
            let [old, data, other] = sources.map(|bits| of.extend(bits >> lsb));
            ((self.change)(Values { old, data, other, of }) & of.mask()) << lsb
        };
        if of.bits() == 16 { element(0) | element(16) } else { element(0) }
    }
}

fn untyped(name: &str) -> (&str, Type) {
    let (stem, is_wide) = name.strip_suffix("_x2").map_or((name, false), |stem| (stem, true));
    let sizes = match stem {
        "smin" | "smax" => [Type::I32, Type::I64],
        "fmin" | "fmax" | "fcmpswap" => [Type::F32, Type::F64],
        _ => [Type::U32, Type::U64],
    };
    (stem, sizes[usize::from(is_wide)])
}
