//! Reading one line, piece by piece. Letter case and spacing never matter.

use crate::diagnostic::Diagnostic;
use crate::r600::program::Origin;
use crate::text;

pub type Parsed<T> = Result<T, Diagnostic>;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    line: u32,
    /// What is left of the line, with no space in front.
    rest: &'a str,
    /// The offset in the source of the line's end, and of the end of the last piece taken.
    end: usize,
    taken: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: u32, offset: usize, text: &'a str) -> Self {
        let text = text.trim_end();
        Cursor { line, rest: without_space(text), end: offset + text.len(), taken: offset }
    }

    pub fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// The rest of the line, as a place in the source.
    pub fn origin(&self) -> Origin {
        Origin { line: self.line, span: self.position()..self.end }
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (piece, rest) = self.rest.split_at(bytes);
        self.taken = self.position() + bytes;
        self.rest = without_space(rest);
        piece
    }

    #[inline]
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let ascii =
            self.rest.bytes().take_while(|&byte| byte.is_ascii() && wanted(byte.into())).count();
        if self.rest.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
            return self.take(ascii);
        }
        let rest = &self.rest[ascii..];
        self.take(ascii + rest.find(|c| !wanted(c)).unwrap_or(rest.len()))
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(is_word)
    }

    /// Takes `text` if it comes next. Spaces in it, and around its punctuation, are free.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        // Most tries fail, and on the first byte.
        let text = text.trim_ascii_start();
        match (text.as_bytes().first(), self.rest.as_bytes().first()) {
            (Some(wanted), Some(next)) => wanted.eq_ignore_ascii_case(next) && self.eat_all(text),
            (wanted, _) => wanted.is_none(),
        }
    }

    fn eat_all(&mut self, text: &str) -> bool {
        // Text that ends in punctuation and is typed as it is printed needs no closer look.
        if !text.ends_with(is_word) && self.rest.starts_with(text) {
            self.take(text.trim_ascii_end().len());
            return true;
        }
        let (mut ahead, mut wanted) = (*self, text.as_bytes());
        while !wanted.is_empty() {
            let word = wanted.iter().take_while(|&&byte| is_word(byte.into())).count();
            let (token, later) = wanted.split_at(word.max(1));
            let Some((next, after)) = ahead.rest.as_bytes().split_at_checked(token.len()) else {
                return false;
            };
            // `X` must not match the start of `XY`, but `CB` must match the start of `CB0`.
            let runs_on =
                after.first().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
            if !next.eq_ignore_ascii_case(token) || (word > 0 && runs_on) {
                return false;
            }
            ahead.take(token.len());
            wanted = later.trim_ascii_start();
        }
        *self = ahead;
        true
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{}`", text.trim()))) }
    }

    pub fn finish(&mut self) -> Parsed<()> {
        // llc's listing ends most lines with a comma.
        self.eat(",");
        if self.is_done() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// A whole number from `least` to `most`. `what` names it in an error.
    pub fn number(&mut self, what: &str, least: i64, most: i64) -> Parsed<i64> {
        let before = *self;
        let sign = if self.eat("-") { -1 } else { 1 };
        if !self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(before.expected("a number"));
        }
        let digits = self.word();
        let magnitude = digits.parse().ok().or_else(|| text::number(digits));
        let value = magnitude.map(|magnitude: u32| sign * i64::from(magnitude));
        value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
            let message = format!("{what} must be a number from {least} to {most}");
            self.error_since(before.position(), "out-of-range", message)
        })
    }

    /// An error about everything taken since `start`.
    #[cold]
    pub fn error_since(
        &self,
        start: usize,
        code: &'static str,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, message).at(self.line, start..self.taken.max(start))
    }

    /// An error about what comes next.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let mut ahead = *self;
        let found = match ahead.rest.chars().next() {
            None => "the end of the line".into(),
            Some(first) if is_word(first) => {
                text::quote(ahead.take_while(|c| is_word(c) || c == '.'))
            }
            Some(first) => text::quote(ahead.take(first.len_utf8())),
        };
        ahead.error_since(self.position(), "syntax", format!("expected {what}, found {found}"))
    }
}

/// Pasted text can hold other spaces than ASCII's, but looking for those is slow.
#[inline]
fn without_space(text: &str) -> &str {
    let text = text.trim_ascii_start();
    if text.as_bytes().first().is_none_or(u8::is_ascii_graphic) { text } else { text.trim_start() }
}

#[inline]
pub fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || (!c.is_ascii() && c.is_alphanumeric())
}
