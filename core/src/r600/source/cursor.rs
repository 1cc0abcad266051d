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
        Cursor { line, rest: text.trim_start(), end: offset + text.len(), taken: offset }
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
        self.rest = rest.trim_start();
        piece
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(is_word)
    }

    /// Takes `text` if it comes next. Spaces in it, and around its punctuation, are free.
    pub fn eat(&mut self, text: &str) -> bool {
        let mut ahead = *self;
        let mut wanted = text.trim_start();
        while let Some(first) = wanted.chars().next() {
            let word = wanted.find(|c| !is_word(c)).unwrap_or(wanted.len());
            let (token, later) = wanted.split_at(if is_word(first) { word } else { 1 });
            if !ahead.rest.get(..token.len()).is_some_and(|next| next.eq_ignore_ascii_case(token)) {
                return false;
            }
            // `X` must not match the start of `XY`, but `CB` must match the start of `CB0`.
            if is_word(first)
                && ahead.rest[token.len()..].starts_with(|c: char| c.is_alphabetic() || c == '_')
            {
                return false;
            }
            ahead.take(token.len());
            wanted = later.trim_start();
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
        let value = text::number(self.word()).map(|magnitude| sign * i64::from(magnitude));
        value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
            let message = format!("{what} must be a number from {least} to {most}");
            self.error_since(before.position(), "out-of-range", message)
        })
    }

    /// An error about everything taken since `start`.
    pub fn error_since(
        &self,
        start: usize,
        code: &'static str,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, message).at(self.line, start..self.taken.max(start))
    }

    /// An error about what comes next.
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

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
