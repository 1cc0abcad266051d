//! The operators of an integer expression.

/// `None` is a division by zero, or an overflow.
pub type Operator = fn(i64, i64) -> Option<i64>;

/// The two rank their operators differently.
#[derive(Clone, Copy)]
pub enum Language {
    Assembly,
    C,
}

/// Each takes its operand on the right.
pub const UNARY: [(&str, Operator); 4] = [
    ("-", |_, b| Some(b.wrapping_neg())),
    ("+", |_, b| Some(b)),
    ("~", |_, b| Some(!b)),
    ("!", |_, b| Some((b == 0).into())),
];

pub struct Binary {
    pub spelling: &'static str,
    /// In each [`Language`]; 0 where the row is not that language's.
    ranks: [u8; 2],
    pub apply: Operator,
}

impl Binary {
    pub fn rank(&self, language: Language) -> Option<u8> {
        Some(self.ranks[language as usize]).filter(|&rank| rank > 0)
    }
}

const fn binary(spelling: &'static str, ranks: [u8; 2], apply: Operator) -> Binary {
    Binary { spelling, ranks, apply }
}

/// A comparison that holds gives -1.
fn truth(holds: bool) -> Option<i64> {
    Some(-i64::from(holds))
}

/// Longer spellings come before their prefixes.
pub const BINARY: &[Binary] = &[
    binary("||", [1, 0], |a, b| Some((a != 0 || b != 0).into())),
    binary("&&", [2, 0], |a, b| Some((a != 0 && b != 0).into())),
    binary("<<", [6, 0], |a, b| Some(a.wrapping_shl(b as u32))),
    binary(">>", [6, 0], |a, b| Some((a as u64).wrapping_shr(b as u32) as i64)),
    binary("<<", [0, 4], |a, b| a.checked_shl(b.try_into().ok()?)),
    binary(">>", [0, 4], |a, b| a.checked_shr(b.try_into().ok()?)),
    binary("==", [3, 0], |a, b| truth(a == b)),
    binary("!=", [3, 0], |a, b| truth(a != b)),
    binary("<>", [3, 0], |a, b| truth(a != b)),
    binary("<=", [3, 0], |a, b| truth(a <= b)),
    binary(">=", [3, 0], |a, b| truth(a >= b)),
    binary("<", [3, 0], |a, b| truth(a < b)),
    binary(">", [3, 0], |a, b| truth(a > b)),
    binary("+", [4, 5], |a, b| Some(a.wrapping_add(b))),
    binary("-", [4, 5], |a, b| Some(a.wrapping_sub(b))),
    binary("|", [5, 1], |a, b| Some(a | b)),
    binary("!", [5, 0], |a, b| Some(a | !b)),
    binary("^", [5, 2], |a, b| Some(a ^ b)),
    binary("&", [5, 3], |a, b| Some(a & b)),
    binary("*", [6, 6], |a, b| Some(a.wrapping_mul(b))),
    binary("/", [6, 6], i64::checked_div),
    binary("%", [6, 6], i64::checked_rem),
];
