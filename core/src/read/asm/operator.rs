//! The assembler's operators and functions. They work on 64-bit signed numbers.

use crate::demand::{llvm_sgpr_waves, share};
use crate::target::{Gpu, cap};

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Unary(fn(i64) -> i64),
    /// `None` is a division by zero.
    Binary(fn(i64, i64) -> Option<i64>),
    Function(fn(&Gpu, &[i64]) -> Option<i64>),
}

impl Operator {
    pub fn apply(self, gpu: &Gpu, operands: &[i64]) -> Option<i64> {
        match (self, operands) {
            (Operator::Unary(apply), &[a]) => Some(apply(a)),
            (Operator::Binary(apply), &[a, b]) => apply(a, b),
            (Operator::Function(apply), _) => apply(gpu, operands),
            _ => None,
        }
    }
}

pub const UNARY: [(&str, Operator); 4] = [
    ("-", Operator::Unary(i64::wrapping_neg)),
    ("+", Operator::Unary(|a| a)),
    ("~", Operator::Unary(|a| !a)),
    ("!", Operator::Unary(|a| (a == 0).into())),
];

/// A comparison that holds gives -1.
fn truth(holds: bool) -> Option<i64> {
    Some(-i64::from(holds))
}

/// With their precedence, which is not C's. Longer spellings come before their prefixes.
pub const BINARY: [(&str, u8, Operator); 20] = [
    ("||", 1, Operator::Binary(|a, b| Some((a != 0 || b != 0).into()))),
    ("&&", 2, Operator::Binary(|a, b| Some((a != 0 && b != 0).into()))),
    ("<<", 6, Operator::Binary(|a, b| Some(a.wrapping_shl(b as u32)))),
    (">>", 6, Operator::Binary(|a, b| Some((a as u64).wrapping_shr(b as u32) as i64))),
    ("==", 3, Operator::Binary(|a, b| truth(a == b))),
    ("!=", 3, Operator::Binary(|a, b| truth(a != b))),
    ("<>", 3, Operator::Binary(|a, b| truth(a != b))),
    ("<=", 3, Operator::Binary(|a, b| truth(a <= b))),
    (">=", 3, Operator::Binary(|a, b| truth(a >= b))),
    ("<", 3, Operator::Binary(|a, b| truth(a < b))),
    (">", 3, Operator::Binary(|a, b| truth(a > b))),
    ("+", 4, Operator::Binary(|a, b| Some(a.wrapping_add(b)))),
    ("-", 4, Operator::Binary(|a, b| Some(a.wrapping_sub(b)))),
    ("|", 5, Operator::Binary(|a, b| Some(a | b))),
    ("!", 5, Operator::Binary(|a, b| Some(a | !b))),
    ("^", 5, Operator::Binary(|a, b| Some(a ^ b))),
    ("&", 5, Operator::Binary(|a, b| Some(a & b))),
    ("*", 6, Operator::Binary(|a, b| Some(a.wrapping_mul(b)))),
    ("/", 6, Operator::Binary(i64::checked_div)),
    ("%", 6, Operator::Binary(i64::checked_rem)),
];

/// With the number of arguments, where that is fixed.
pub const FUNCTIONS: [(&str, Option<usize>, Operator); 6] = [
    ("max", None, Operator::Function(|_, all| all.iter().copied().max())),
    ("or", None, Operator::Function(|_, all| Some(all.iter().fold(0, |a, b| a | b)))),
    (
        "alignto",
        Some(2),
        Operator::Binary(|a, b| Some((a as u64).checked_next_multiple_of(b as u64)? as i64)),
    ),
    (
        "extrasgprs",
        Some(3),
        Operator::Function(|gpu, used| {
            Some(gpu.extra_sgprs(used[0] != 0, used[1] != 0, used[2] != 0).into())
        }),
    ),
    ("totalnumvgprs", Some(2), Operator::Function(total_vgprs)),
    ("occupancy", Some(7), Operator::Function(occupancy)),
];

fn total_vgprs(gpu: &Gpu, counts: &[i64]) -> Option<i64> {
    let (agprs, vgprs) = (counts[0] as u64, counts[1] as u64);
    let stacked = gpu.has(cap::UNIFIED_VGPRS) && agprs > 0;
    Some(if stacked {
        vgprs.checked_next_multiple_of(4)?.wrapping_add(agprs)
    } else {
        vgprs.max(agprs)
    } as i64)
}

fn occupancy(_: &Gpu, arguments: &[i64]) -> Option<i64> {
    // LLVM's own numbers for its generations.
    const VOLCANIC_ISLANDS: u32 = 7;
    const GFX10: u32 = 9;
    let &[slots, step, file, generation, mut waves, sgprs, vgprs] =
        &arguments.iter().map(|&n| n as u32).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    if sgprs > 0 {
        waves = waves.min(if generation >= GFX10 {
            slots
        } else {
            llvm_sgpr_waves(generation >= VOLCANIC_ISLANDS, sgprs)
        });
    }
    if vgprs > 0 {
        let fitting = if vgprs < step {
            slots
        } else {
            share(file, std::num::NonZero::new(step)?.get(), vgprs)
        };
        waves = waves.min(fitting.max(1)).min(slots);
    }
    Some(waves.into())
}
