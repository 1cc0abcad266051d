//! Integer expressions, as LLVM's assembler reads them: 64 bits wide, and wrapping.

use super::cursor::Cursor;
use super::operator::{BINARY, Language, Operator, UNARY};
use super::wording::quote;
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, EXPRESSION_DEPTH};

/// What names stand for. A value need not be a number yet: it may wait for a later symbol.
pub trait Values {
    type Value: From<i64>;

    fn symbol(&mut self, name: &str) -> Result<Self::Value, Diagnostic>;

    fn apply(
        &mut self,
        operator: Operator,
        operands: [Self::Value; 2],
    ) -> Result<Self::Value, Diagnostic>;

    fn call(&mut self, name: &str, _: &[Self::Value]) -> Result<Self::Value, Diagnostic> {
        Err(Diagnostic::error("syntax", format!("there is no function {}", quote(name))))
    }
}

/// A look-up of symbols whose values are all known.
impl<F: Fn(&str) -> Option<i64>> Values for F {
    type Value = i64;

    fn symbol(&mut self, name: &str) -> Result<i64, Diagnostic> {
        let message = || format!("expected a number, found {}", quote(name));
        self(name).ok_or_else(|| Diagnostic::error("syntax", message()))
    }

    fn apply(&mut self, operator: Operator, [a, b]: [i64; 2]) -> Result<i64, Diagnostic> {
        operator(a, b).ok_or_else(division_by_zero)
    }
}

pub fn division_by_zero() -> Diagnostic {
    Diagnostic::error("out-of-range", "this divides by zero, or overflows")
}

pub fn parse<V: Values>(cursor: &mut Cursor, values: &mut V) -> Result<V::Value, Diagnostic> {
    Parser { cursor, values, language: Language::Assembly, depth: 0 }.binary(1)
}

/// One term, with no operator after it.
pub fn parse_term<V: Values>(cursor: &mut Cursor, values: &mut V) -> Result<V::Value, Diagnostic> {
    Parser { cursor, values, language: Language::Assembly, depth: 0 }.operand()
}

/// The value of a text that is one C expression with no names in it, such as `(31 << 11) | 4`.
pub fn constant_in_c(text: &str) -> Option<i64> {
    let text = text.replace(['\n', '\r'], " ");
    let (cursor, values) = (&mut Cursor::new(&text), &mut |_: &str| None);
    let value = Parser { cursor, values, language: Language::C, depth: 0 }.binary(1).ok()?;
    cursor.is_done().then_some(value)
}

struct Parser<'a, 'text, V> {
    cursor: &'a mut Cursor<'text>,
    values: &'a mut V,
    language: Language,
    depth: usize,
}

impl<V: Values> Parser<'_, '_, V> {
    fn binary(&mut self, weakest: u8) -> Result<V::Value, Diagnostic> {
        let start = self.cursor.position();
        let mut left = self.operand()?;
        while let Some((spelling, rank, operator)) = self.next_operator() {
            if rank < weakest {
                break;
            }
            self.cursor.eat(spelling);
            let right = self.binary(rank + 1)?;
            let result = self.values.apply(operator, [left, right]);
            left = result.map_err(|error| error.spanning(self.cursor.span_from(start)))?;
        }
        Ok(left)
    }

    fn next_operator(&mut self) -> Option<(&'static str, u8, Operator)> {
        self.cursor.peek().filter(|byte| b"|&<>=!+-^*/%".contains(byte))?;
        let rest = self.cursor.rest();
        let mut spelt = BINARY.iter().filter(|row| rest.starts_with(row.spelling));
        spelt.find_map(|row| Some((row.spelling, row.rank(self.language)?, row.apply)))
    }

    fn operand(&mut self) -> Result<V::Value, Diagnostic> {
        let start = self.cursor.position();
        if self.depth == EXPRESSION_DEPTH {
            let error = limits::exceeded("levels in an expression", EXPRESSION_DEPTH);
            return Err(error.spanning(self.cursor.span_from(start)));
        }
        self.depth += 1;
        let value = match self.cursor.peek() {
            Some(b'0'..=b'9') => self.number().map(V::Value::from),
            Some(b'\'') => self.character().map(V::Value::from),
            Some(b'(') => self.bracketed("(", ")"),
            Some(b'[') => self.bracketed("[", "]"),
            _ => match UNARY.iter().find(|(spelling, _)| self.cursor.eat(spelling)) {
                Some(&(_, operator)) => {
                    self.operand().and_then(|inner| self.values.apply(operator, [0.into(), inner]))
                }
                None => self.named(),
            },
        };
        self.depth -= 1;
        value.map_err(|error| match error.span {
            Some(_) => error,
            None => error.spanning(self.cursor.span_from(start)),
        })
    }

    fn bracketed(&mut self, open: &str, close: &str) -> Result<V::Value, Diagnostic> {
        self.cursor.eat(open);
        let inner = self.binary(1)?;
        self.cursor.expect(close)?;
        Ok(inner)
    }

    fn number(&mut self) -> Result<i64, Diagnostic> {
        let word = self.cursor.word();
        let bare = word.trim_end_matches(['u', 'U', 'l', 'L']);
        let (digits, radix) = match bare.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&bare[2..], 16),
            [b'0', b'b' | b'B', ..] => (&bare[2..], 2),
            [b'0', _, ..] => (bare, 8),
            _ => (bare, 10),
        };
        u64::from_str_radix(digits, radix).map(|value| value as i64).map_err(|error| {
            let help = match error.kind() {
                std::num::IntErrorKind::PosOverflow => "numbers have at most 64 bits",
                _ if radix == 8 => "a leading 0 means octal; leave it out for decimal",
                _ => "write a whole number: 37, 0x25 or 0b100101",
            };
            Diagnostic::error("syntax", format!("{} is not a number", quote(word))).help(help)
        })
    }

    fn character(&mut self) -> Result<i64, Diagnostic> {
        let (value, length) = match *self.cursor.rest().as_bytes() {
            [_, b'\\', escape @ b' '..=b'~', b'\'', ..] => {
                let control = [(b'b', 8), (b't', 9), (b'n', 10), (b'f', 12), (b'r', 13)];
                let found = control.iter().find(|(letter, _)| *letter == escape);
                (found.map_or(escape, |&(_, code)| code), 4)
            }
            [_, plain @ b' '..=b'~', b'\'', ..] => (plain, 3),
            _ => return Err(self.cursor.unexpected("one character between single quotes")),
        };
        self.cursor.take(length);
        Ok(value.into())
    }

    /// `table@rel32@lo`, which is looked up whole.
    fn relocated(&mut self, name: &str) -> Result<V::Value, Diagnostic> {
        let suffix = self.cursor.take_while(|c| c == '@' || c.is_ascii_alphanumeric());
        self.values.symbol(&[name, suffix].concat())
    }

    fn named(&mut self) -> Result<V::Value, Diagnostic> {
        let name = self.cursor.name();
        if name.is_empty() {
            return Err(self.cursor.unexpected("a value"));
        }
        if self.cursor.rest().starts_with('@') {
            return self.relocated(name);
        }
        if !self.cursor.eat("(") {
            return self.values.symbol(name);
        }
        let mut arguments = vec![self.binary(1)?];
        while !self.cursor.eat(")") {
            if !self.cursor.eat(",") {
                return Err(self.cursor.unexpected("`,` or `)`"));
            }
            arguments.push(self.binary(1)?);
        }
        self.values.call(name, &arguments)
    }
}
