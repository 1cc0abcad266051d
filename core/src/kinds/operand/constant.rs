//! Integer expressions with no names in them, such as `(31 << 11) | 4`.

use crate::limits::text::EXPRESSION_DEPTH;

/// The two rank their operators differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Assembly,
    C,
}

struct Operator {
    spelling: &'static str,
    rank_in_assembly: u8,
    rank_in_c: u8,
    apply: fn(i64, i64) -> Option<i64>,
}

const fn operator(
    spelling: &'static str,
    rank_in_assembly: u8,
    rank_in_c: u8,
    apply: fn(i64, i64) -> Option<i64>,
) -> Operator {
    Operator { spelling, rank_in_assembly, rank_in_c, apply }
}

const OPERATORS: &[Operator] = &[
    operator("|", 2, 1, |a, b| Some(a | b)),
    operator("^", 2, 2, |a, b| Some(a ^ b)),
    operator("&", 2, 3, |a, b| Some(a & b)),
    operator("<<", 3, 4, |a, b| a.checked_shl(b.try_into().ok()?)),
    operator(">>", 3, 4, |a, b| a.checked_shr(b.try_into().ok()?)),
    operator("+", 1, 5, i64::checked_add),
    operator("-", 1, 5, i64::checked_sub),
    operator("*", 3, 6, i64::checked_mul),
    operator("/", 3, 6, i64::checked_div),
    operator("%", 3, 6, i64::checked_rem),
];

/// The value of the expression that `text` starts with, and its length.
pub fn leading(text: &str, language: Language) -> Option<(i64, usize)> {
    let mut parser = Parser { rest: text, language };
    let value = parser.binary(1, 0)?;
    Some((value, text.len() - parser.rest.len()))
}

/// The value of a text that is one expression and nothing else.
pub fn whole(text: &str, language: Language) -> Option<i64> {
    let (value, length) = leading(text, language)?;
    text[length..].trim().is_empty().then_some(value)
}

struct Parser<'a> {
    rest: &'a str,
    language: Language,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn rank(&self, operator: &Operator) -> u8 {
        match self.language {
            Language::Assembly => operator.rank_in_assembly,
            Language::C => operator.rank_in_c,
        }
    }

    fn binary(&mut self, weakest: u8, depth: usize) -> Option<i64> {
        let mut left = self.unary(depth)?;
        loop {
            let rest = self.rest.trim_start();
            let next = OPERATORS.iter().find(|operator| rest.starts_with(operator.spelling));
            let Some(operator) = next.filter(|operator| self.rank(operator) >= weakest) else {
                return Some(left);
            };
            self.eat(operator.spelling);
            let right = self.binary(self.rank(operator) + 1, depth + 1)?;
            left = (operator.apply)(left, right)?;
        }
    }

    fn unary(&mut self, depth: usize) -> Option<i64> {
        if depth > EXPRESSION_DEPTH {
            None
        } else if self.eat("-") {
            self.unary(depth + 1)?.checked_neg()
        } else if self.eat("+") {
            self.unary(depth + 1)
        } else if self.eat("~") {
            Some(!self.unary(depth + 1)?)
        } else if self.eat("(") {
            let inner = self.binary(1, depth + 1)?;
            self.eat(")").then_some(inner)
        } else {
            self.literal()
        }
    }

    fn literal(&mut self) -> Option<i64> {
        let start = self.rest.trim_start();
        self.rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let word = start[..start.len() - self.rest.len()].trim_end_matches(['u', 'U', 'l', 'L']);
        let (digits, radix) = match word.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&word[2..], 16),
            [b'0', b'b' | b'B', ..] => (&word[2..], 2),
            [b'0', ..] => (word, 8),
            _ => (word, 10),
        };
        u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
    }
}
