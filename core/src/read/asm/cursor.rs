//! Reading assembly text a token at a time.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::text;

#[derive(Clone)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    /// For text that a macro made: the place in the user's file that stands for all of it.
    pub site: Option<Range<usize>>,
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, site: Option<Range<usize>>) -> Cursor<'a> {
        Cursor { text, at: text.len() - text.trim_start_matches('\u{feff}').len(), site }
    }

    fn byte(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_to_line_end(&mut self) {
        self.at += self.rest().find(['\n', '\r']).unwrap_or(self.rest().len());
    }

    /// Passes spaces and comments, and gives the next byte. A line's end gives `None`.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.byte(0)? {
                b' ' | b'\t' => self.at += 1,
                // Web pages turn indentation into no-break spaces.
                0xc2 if self.byte(1) == Some(0xa0) => self.at += 2,
                b'\n' | b'\r' => return None,
                b';' => self.skip_to_line_end(),
                b'/' if self.byte(1) == Some(b'/') => self.skip_to_line_end(),
                b'/' if self.byte(1) == Some(b'*') => {
                    self.at += self.rest()[2..].find("*/").map_or(self.rest().len(), |end| end + 4);
                }
                byte => return Some(byte),
            }
        }
    }

    /// Moves to the start of the next statement. False at the end of the text.
    pub fn next_statement(&mut self) -> bool {
        let mut starts_line = self.at == 0 || self.text[..self.at] == *"\u{feff}";
        loop {
            match self.peek() {
                Some(b'#') if starts_line => self.skip_to_line_end(),
                Some(_) => return true,
                None if self.at == self.text.len() => return false,
                None => {
                    self.at += 1;
                    starts_line = true;
                }
            }
        }
    }

    /// If the next line is just `directive`, a space and a decimal number, gives that number and
    /// where the three are. The cursor stays.
    #[inline]
    pub fn plain_line(&self, directive: &str) -> Option<(u32, Range<usize>)> {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        while let Some(b' ' | b'\t' | b'\n' | b'\r') = bytes.get(at) {
            at += 1;
        }
        let digits = bytes[at..].strip_prefix(directive.as_bytes())?.strip_prefix(b" ")?;
        let (value, length) = match *digits {
            [digit @ b'0'..=b'9', b'\n' | b'\r', ..] => (u32::from(digit - b'0'), 1),
            [b'1'..=b'9', ..] => {
                let length = digits.iter().take(10).position(|byte| !byte.is_ascii_digit())?;
                let add = |value: u32, digit: &u8| 10 * value + u32::from(digit - b'0');
                let ends_line = matches!(digits[length], b'\n' | b'\r');
                ends_line.then(|| (digits[..length].iter().fold(0, add), length))?
            }
            _ => return None,
        };
        Some((value, at..at + directive.len() + 1 + length))
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.peek().is_some() && self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    /// A run of the characters that names and numbers are made of. It may be empty.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !is_name_byte(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// What stands between double quotes.
    pub fn string(&mut self) -> Option<&'a str> {
        if !self.eat("\"") {
            return None;
        }
        let (rest, mut escaped) = (self.rest(), false);
        let ends = |byte: u8| {
            let closes = matches!(byte, b'\n' | b'\r') || (byte == b'"' && !escaped);
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let length = rest.bytes().position(ends).unwrap_or(rest.len());
        self.at += length + usize::from(rest[length..].starts_with('"'));
        Some(&rest[..length])
    }

    /// A symbol, bare or quoted.
    pub fn name(&mut self) -> &'a str {
        self.string().unwrap_or_else(|| self.word())
    }

    pub fn skip_token(&mut self) {
        if self.string().is_none() && self.word().is_empty() && self.peek().is_some() {
            self.at += self.rest().chars().next().map_or(0, char::len_utf8);
        }
    }

    /// The rest of the statement, without the comment after it.
    pub fn tail(&mut self) -> &'a str {
        self.peek();
        let (start, mut end) = (self.at, self.at);
        while self.peek().is_some() {
            let needs_care = |byte: u8| matches!(byte, b'\n' | b'\r' | b';' | b'/' | b'"' | 0xc2);
            match self.rest().bytes().position(needs_care).unwrap_or(self.rest().len()) {
                0 => self.skip_token(),
                plain => self.at += self.rest()[..plain].trim_end_matches([' ', '\t']).len(),
            }
            end = self.at;
        }
        &self.text[start..end]
    }

    /// In the user's file, the text from `start` to here.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        let length = self.text[start..self.at].trim_end().len();
        self.site.clone().unwrap_or(start..start + length)
    }

    /// An error at the next token.
    pub fn unexpected(&mut self, wanted: &str) -> Diagnostic {
        self.peek();
        let start = self.at;
        self.skip_token();
        let found = match &self.text[start..self.at] {
            "" if start == self.text.len() => "the end of the text".to_owned(),
            "" => "the end of the line".to_owned(),
            token => text::quote(token),
        };
        Diagnostic::error("syntax", format!("expected {wanted}, found {found}"))
            .spanning(self.span_from(start))
    }
}
