//! Reads the tokens of one operand, and points at the one that is wrong.

use std::ops::RangeInclusive;

use super::constant::{self, Language};
use crate::diagnostic::Diagnostic;
use crate::text;

pub struct Scanner<'a> {
    source: &'a str,
    rest: &'a str,
    /// The last name or number, which a refusal is about.
    last: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str) -> Scanner<'a> {
        let rest = text::without_comment(source).trim();
        Scanner { source, rest, last: rest }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    fn advance(&mut self, length: usize) {
        self.last = &self.rest[..length];
        self.rest = self.rest[length..].trim_start();
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest.starts_with(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    /// The name that comes next, or nothing.
    pub fn peek_name(&self) -> &'a str {
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return &self.rest[..0];
        }
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        &self.rest[..self.rest.len() - after.len()]
    }

    pub fn eat_name(&mut self, name: &str) -> bool {
        self.peek_name() == name && self.eat(name)
    }

    pub fn name(&mut self, what: &str) -> Result<&'a str, Diagnostic> {
        let name = self.peek_name();
        if name.is_empty() {
            return Err(self.unexpected(what));
        }
        self.advance(name.len());
        Ok(name)
    }

    /// The text between double quotes.
    pub fn quoted(&mut self) -> Result<&'a str, Diagnostic> {
        let inner = self.rest.strip_prefix('"').and_then(|after| after.split_once('"'));
        let (inner, _) = inner.ok_or_else(|| self.unexpected("text between double quotes"))?;
        self.advance(inner.len() + 2);
        Ok(inner)
    }

    pub fn any_number(&mut self) -> Result<i64, Diagnostic> {
        let found = constant::leading(self.rest, Language::Assembly);
        let (number, length) = found.ok_or_else(|| self.unexpected("a number"))?;
        self.advance(length);
        Ok(number)
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32, Diagnostic> {
        let number = self.any_number()?;
        let fitting = u32::try_from(number).ok().filter(|number| range.contains(number));
        fitting.ok_or_else(|| {
            self.refuse("out-of-range", format!("{what} cannot be {number}")).help(format!(
                "use {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    /// Sixteen bits, which may be written as a negative number.
    pub fn signed_immediate(&mut self) -> Result<u32, Diagnostic> {
        match self.any_number()? {
            number @ -0x8000..=0xffff => Ok(number as u32 & 0xffff),
            number => Err(self.refuse("out-of-range", format!("{number} does not fit in 16 bits"))),
        }
    }

    pub fn finish(&self) -> Result<(), Diagnostic> {
        if self.is_done() { Ok(()) } else { Err(self.unexpected("the end of the operand")) }
    }

    /// An error about the token just read.
    pub fn refuse(&self, code: &'static str, message: String) -> Diagnostic {
        Diagnostic::error(code, message).within(self.source, text::span_in(self.source, self.last))
    }

    /// An error about the name just read, which is none of `known`.
    pub fn unknown<S: AsRef<str>>(&self, what: &str, known: &[S]) -> Diagnostic {
        let help = text::did_you_mean(self.last, known.iter().map(AsRef::as_ref))
            .unwrap_or_else(|| format!("use {}", text::list(known, "or")));
        self.refuse("syntax", format!("{} is not {what}", text::quote(self.last))).help(help)
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let message = match self.rest {
            "" => format!("expected {wanted}, but the text ends"),
            rest => format!("expected {wanted} at {}", text::quote(rest)),
        };
        let span = text::span_in(self.source, self.rest);
        Diagnostic::error("syntax", message).within(self.source, span)
    }
}
