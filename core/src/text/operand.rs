//! The names and numbers of an instruction's operands, with errors that point at the wrong one.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::cursor::Cursor;
use super::expression;
use super::wording::{did_you_mean, list, quote};
use crate::diagnostic::Diagnostic;

impl<'a> Cursor<'a> {
    /// The name that comes next, or nothing. The cursor stays.
    pub fn peek_name(&mut self) -> &'a str {
        match self.peek() {
            Some(b'0'..=b'9') => "",
            _ => self.clone().word(),
        }
    }

    /// Whether what comes next can only be an expression: a symbol, or no name at all.
    pub fn is_at_value(&mut self) -> bool {
        let name = self.peek_name();
        name.is_empty() || (self.symbols)(name).is_some()
    }

    pub fn eat_name(&mut self, name: &str) -> bool {
        self.peek_name() == name && self.eat(name)
    }

    pub fn expect_name(&mut self, what: &str) -> Result<&'a str, Diagnostic> {
        match self.peek_name() {
            "" => Err(self.unexpected(what)),
            name => Ok(self.take(name.len())),
        }
    }

    /// An expression over the cursor's symbols.
    pub fn integer(&mut self) -> Result<i64, Diagnostic> {
        let (start, mut symbols) = (self.position(), self.symbols);
        let value = expression::parse(self, &mut symbols)?;
        self.last.start = start;
        Ok(value)
    }

    pub fn number(
        &mut self,
        what: impl Display,
        range: RangeInclusive<u32>,
    ) -> Result<u32, Diagnostic> {
        let number = self.integer()?;
        let fitting = u32::try_from(number).ok().filter(|number| range.contains(number));
        fitting.ok_or_else(|| {
            let help = format!("use {} to {}", range.start(), range.end());
            self.refuse("out-of-range", format!("{what} cannot be {number}")).help(help)
        })
    }

    /// Sixteen bits, which may be written as a negative number.
    pub fn signed_immediate(&mut self) -> Result<u32, Diagnostic> {
        match self.integer()? {
            number @ -0x8000..=0xffff => Ok(number as u32 & 0xffff),
            number => Err(self.refuse("out-of-range", format!("{number} does not fit in 16 bits"))),
        }
    }

    /// An error about the token or expression just read.
    pub fn refuse(&self, code: &'static str, message: impl Into<String>) -> Diagnostic {
        self.error_since(self.last.start, code, message)
    }

    /// An error about the name just read, which is none of `known`.
    pub fn unknown<S: AsRef<str>>(&self, what: &str, known: &[S]) -> Diagnostic {
        let name = &self.text[self.last.clone()];
        let help = did_you_mean(name, known.iter().map(AsRef::as_ref))
            .unwrap_or_else(|| format!("use {}", list(known, "or")));
        self.refuse("syntax", format!("{} is not {what}", quote(name))).help(help)
    }
}
