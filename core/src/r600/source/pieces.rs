//! The pieces of an R600 line. Letter case and spacing never matter.

use crate::diagnostic::Diagnostic;
use crate::target::{self, Cap, Gpu};
use crate::text::{self, Cursor};

pub type Parsed<T> = Result<T, Diagnostic>;

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Takes `text` if it comes next. Spaces in it, and around its punctuation, are free.
#[inline]
pub fn eat(cursor: &mut Cursor, text: &str) -> bool {
    // Most tries fail, and on the first byte.
    let text = text.trim_ascii_start();
    match (text.as_bytes().first(), cursor.peek()) {
        (Some(wanted), Some(next)) => wanted.eq_ignore_ascii_case(&next) && eat_all(cursor, text),
        (wanted, _) => wanted.is_none(),
    }
}

fn eat_all(cursor: &mut Cursor, text: &str) -> bool {
    // Text that ends in punctuation and is typed as it is printed needs no closer look.
    if !text.ends_with(is_word) && cursor.eat(text) {
        return true;
    }
    let (mut ahead, mut wanted) = (cursor.clone(), text.as_bytes());
    while !wanted.is_empty() {
        let word = wanted.iter().take_while(|&&byte| is_word(byte.into())).count();
        let (token, later) = wanted.split_at(word.max(1));
        let Some((next, after)) = ahead.upcoming().as_bytes().split_at_checked(token.len()) else {
            return false;
        };
        // `X` must not match the start of `XY`, but `CB` must match the start of `CB0`.
        let runs_on = after.first().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
        if !next.eq_ignore_ascii_case(token) || (word > 0 && runs_on) {
            return false;
        }
        ahead.take(token.len());
        wanted = later.trim_ascii_start();
    }
    *cursor = ahead;
    true
}

pub fn expect(cursor: &mut Cursor, text: &str) -> Parsed<()> {
    if eat(cursor, text) { Ok(()) } else { Err(cursor.unexpected(&format!("`{}`", text.trim()))) }
}

pub fn finish(cursor: &mut Cursor) -> Parsed<()> {
    // llc's listing ends most lines with a comma.
    cursor.eat(",");
    cursor.finish()
}

/// A whole number from `least` to `most`. It is no expression: `0-32` is a range.
pub fn number(cursor: &mut Cursor, what: &str, least: i64, most: i64) -> Parsed<i64> {
    let (start, before) = (cursor.position(), cursor.clone());
    let sign = if cursor.eat("-") { -1 } else { 1 };
    if !matches!(cursor.peek(), Some(b'0'..=b'9')) {
        return Err(before.unexpected("a number"));
    }
    let digits = cursor.take_while(is_word);
    let magnitude = digits.parse().ok().or_else(|| text::number(digits));
    let value = magnitude.map(|magnitude: u32| sign * i64::from(magnitude));
    value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
        let message = format!("{what} must be a number from {least} to {most}");
        cursor.error_since(start, "out-of-range", message)
    })
}

/// Refuses an opcode or register that the processor lacks.
pub fn available(
    gpu: &Gpu,
    name: impl std::fmt::Display,
    on: Cap,
    cursor: &Cursor,
    start: usize,
) -> Parsed<()> {
    if gpu.has(on) {
        return Ok(());
    }
    Err((cursor.error_since(start, "not-on-this-gpu", format!("{} has no `{name}`", gpu.name)))
        .help(format!("it exists on {}", target::describe(on))))
}
