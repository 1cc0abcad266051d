//! Reading assembly text a token at a time. Nothing is allocated but errors.

use std::ops::Range;

use super::wording::quote;
use crate::diagnostic::Diagnostic;

#[derive(Clone)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    /// For text that a macro made: the place in the user's file that stands for all of it.
    pub site: Option<Range<usize>>,
    /// The values of the names in an operand.
    pub symbols: &'a dyn Fn(&str) -> Option<i64>,
    /// The last token taken.
    pub(super) last: Range<usize>,
}

#[inline]
pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

/// False may be wrong: the byte needs a closer look.
#[inline]
fn starts_token(byte: u8) -> bool {
    byte.is_ascii_graphic() && byte != b';' && byte != b'/'
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        let at = text.len() - text.trim_start_matches('\u{feff}').len();
        Cursor { text, at, site: None, symbols: &|_| None, last: at..at }
    }

    pub fn made_at(text: &'a str, site: Range<usize>) -> Cursor<'a> {
        Cursor { site: Some(site), ..Cursor::new(text) }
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
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        match self.byte(0)? {
            byte if starts_token(byte) => Some(byte),
            b' ' if self.byte(1).is_some_and(starts_token) => {
                self.at += 1;
                self.byte(0)
            }
            _ => self.pass_blanks(),
        }
    }

    fn pass_blanks(&mut self) -> Option<u8> {
        loop {
            match self.byte(0)? {
                b' ' | b'\t' | 0x0b | 0x0c => self.at += 1,
                // Web pages turn indentation into no-break spaces.
                0x80.. if self.rest().starts_with(char::is_whitespace) => {
                    self.at += self.rest().chars().next().map_or(0, char::len_utf8);
                }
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

    /// Where the next token starts.
    #[inline]
    pub fn position(&mut self) -> usize {
        self.peek();
        self.at
    }

    /// The text from the next token on.
    #[inline]
    pub fn upcoming(&mut self) -> &'a str {
        &self.text[self.position()..]
    }

    /// Whether the statement has ended.
    pub fn is_done(&mut self) -> bool {
        self.peek().is_none()
    }

    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        if self.is_done() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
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

    #[inline]
    pub fn take(&mut self, bytes: usize) -> &'a str {
        self.last = self.at..self.at + bytes;
        self.at += bytes;
        &self.text[self.last.clone()]
    }

    #[inline]
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.upcoming();
        let ascii = rest.bytes().take_while(|&byte| byte.is_ascii() && wanted(byte.into())).count();
        let more = rest[ascii..].find(|c| !wanted(c));
        self.take(more.map_or(rest.len(), |more| ascii + more))
    }

    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.upcoming().starts_with(token);
        if found {
            self.take(token.len());
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    /// A run of the characters that names and numbers are made of. It may be empty.
    pub fn word(&mut self) -> &'a str {
        let rest = self.upcoming();
        self.take(rest.bytes().position(|byte| !is_name_byte(byte)).unwrap_or(rest.len()))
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
        self.take(length + usize::from(rest[length..].starts_with('"')));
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
        let (start, mut end) = (self.position(), self.at);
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

    /// In the user's file, the tokens that were taken since `start`.
    pub fn taken_since(&self, start: usize) -> Range<usize> {
        self.site.clone().unwrap_or(start..self.last.end.max(start))
    }

    /// An error about all that was taken since `start`.
    #[cold]
    pub fn error_since(
        &self,
        start: usize,
        code: &'static str,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, message).spanning(self.taken_since(start))
    }

    /// An error at the next token.
    #[cold]
    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let mut ahead = self.clone();
        let start = ahead.position();
        ahead.skip_token();
        let found = match &self.text[start..ahead.at] {
            "" => "the end of the line".to_owned(),
            token => quote(token),
        };
        Diagnostic::error("syntax", format!("expected {wanted}, found {found}"))
            .spanning(ahead.span_from(start))
    }
}
