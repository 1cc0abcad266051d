//! Parsing an expression into a value.

use super::cursor::Cursor;
use super::operator::{BINARY, FUNCTIONS, Function, INST_PREF_SIZE, UNARY};
use super::symbols::{Symbols, Value};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, EXPRESSION_DEPTH};
use crate::text;

pub fn parse(cursor: &mut Cursor, symbols: &mut Symbols) -> Result<Value, Diagnostic> {
    Parser { cursor, symbols, depth: 0 }.binary(1)
}

struct Parser<'a, 'text> {
    cursor: &'a mut Cursor<'text>,
    symbols: &'a mut Symbols,
    depth: usize,
}

impl Parser<'_, '_> {
    fn binary(&mut self, weakest: u8) -> Result<Value, Diagnostic> {
        let mut left = self.operand()?;
        while self.cursor.peek().is_some() {
            let next =
                BINARY.iter().find(|(spelling, ..)| self.cursor.rest().starts_with(spelling));
            let Some(&(spelling, precedence, operator)) = next.filter(|found| found.1 >= weakest)
            else {
                break;
            };
            self.cursor.eat(spelling);
            let right = self.binary(precedence + 1)?;
            left = self.symbols.apply(operator, &[left, right]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Value, Diagnostic> {
        self.symbols.check_limits()?;
        if self.depth == EXPRESSION_DEPTH {
            let error = limits::exceeded("levels in an expression", EXPRESSION_DEPTH);
            return Err(error.spanning(self.cursor.span_from(self.cursor.at)));
        }
        self.depth += 1;
        let value = match self.cursor.peek() {
            Some(b'0'..=b'9') => self.number().map(Value::Known),
            Some(b'\'') => self.character().map(Value::Known),
            Some(b'(') => self.bracketed("(", ")"),
            Some(b'[') => self.bracketed("[", "]"),
            _ => match UNARY.iter().find(|(spelling, _)| self.cursor.eat(spelling)) {
                Some(&(_, operator)) => {
                    self.operand().map(|inner| self.symbols.apply(operator, &[inner]))
                }
                None => self.named(),
            },
        };
        self.depth -= 1;
        value
    }

    fn bracketed(&mut self, open: &str, close: &str) -> Result<Value, Diagnostic> {
        self.cursor.eat(open);
        let inner = self.binary(1)?;
        self.cursor.expect(close)?;
        Ok(inner)
    }

    fn number(&mut self) -> Result<i64, Diagnostic> {
        let start = self.cursor.at;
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
            Diagnostic::error("syntax", format!("{} is not a number", text::quote(word)))
                .help(help)
                .spanning(self.cursor.span_from(start))
        })
    }

    fn character(&mut self) -> Result<i64, Diagnostic> {
        let (value, length) = match *self.cursor.rest().as_bytes() {
            [_, b'\\', escape @ b' '..=b'~', b'\'', ..] => {
                let control = [(b'b', 8), (b't', 9), (b'n', 10), (b'f', 12), (b'r', 13)];
                (
                    control
                        .iter()
                        .find(|(letter, _)| *letter == escape)
                        .map_or(escape, |&(_, code)| code),
                    4,
                )
            }
            [_, plain @ b' '..=b'~', b'\'', ..] => (plain, 3),
            _ => return Err(self.cursor.unexpected("one character between single quotes")),
        };
        self.cursor.at += length;
        Ok(value.into())
    }

    fn named(&mut self) -> Result<Value, Diagnostic> {
        let start = self.cursor.at;
        let name = self.cursor.name();
        if name.is_empty() {
            return Err(self.cursor.unexpected("a value"));
        }
        if !self.cursor.eat("(") {
            return Ok(self.symbols.read(name));
        }
        match FUNCTIONS.iter().find(|function| function.name == name) {
            Some(function) => self.call(function, start),
            None => {
                let message = format!("there is no function {}", text::quote(name));
                let known = text::list(&FUNCTIONS.map(|function| function.name), "and");
                let error = Diagnostic::error("syntax", message).help(format!("there are {known}"));
                Err(error.spanning(self.cursor.span_from(start)))
            }
        }
    }

    fn call(&mut self, function: &Function, start: usize) -> Result<Value, Diagnostic> {
        let mut arguments = vec![self.binary(1)?];
        while !self.cursor.eat(")") {
            if !self.cursor.eat(",") {
                return Err(self.cursor.unexpected("`,` or `)`"));
            }
            arguments.push(self.binary(1)?);
        }
        let Function { name, arities, operator } = *function;
        if !arities.is_empty() && !arities.contains(&arguments.len()) {
            let counts: Vec<String> = arities.iter().map(usize::to_string).collect();
            let message = format!("`{name}` takes {} arguments", text::list(&counts, "or"));
            return Err(Diagnostic::error("syntax", message).spanning(self.cursor.span_from(start)));
        }
        if name == INST_PREF_SIZE && self.symbols.resolve(arguments[0]).is_err() {
            self.symbols.lacks_code_size = true;
            return Ok(Value::Known(0));
        }
        Ok(self.symbols.apply(operator, &arguments))
    }
}
