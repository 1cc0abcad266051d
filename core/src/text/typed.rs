//! Numbers, hex and lines, as people type and save them.

use super::wording::quote;
use crate::diagnostic::Diagnostic;

/// A decimal, `0x` or `0b` number, as typed in a form, a flag or a link.
pub fn number(text: &str) -> Option<u32> {
    let mut digits = text.trim().to_ascii_lowercase();
    digits.retain(|c| c != '_');
    match digits.split_at_checked(2) {
        Some(("0x", rest)) => u32::from_str_radix(rest, 16).ok(),
        Some(("0b", rest)) => u32::from_str_radix(rest, 2).ok(),
        _ => digits.parse().ok(),
    }
}

/// A hexadecimal number, with or without `0x`.
pub fn hex_number(text: &str) -> Option<u32> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    u32::from_str_radix(digits, 16).ok()
}

/// A word as assembly writes it, where compilers print the top half of the range as negative.
pub fn assembly_word(text: &str) -> Option<u32> {
    match text.strip_prefix('-') {
        Some(digits) => number(digits).map(u32::wrapping_neg),
        None => number(text),
    }
}

pub fn without_comment(line: &str) -> &str {
    let bytes = line.as_bytes();
    let end = (0..bytes.len())
        .find(|&at| matches!(bytes[at..], [b';' | b'#', ..] | [b'/', b'/' | b'*', ..]));
    &line[..end.unwrap_or(line.len())]
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn span_in(whole: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Names the cause when text was saved in an encoding that we do not read.
pub fn unreadable_encoding(text: &str) -> Option<&'static str> {
    text.contains('\0')
        .then_some("it has NUL bytes, as UTF-16 and binary files do; save it as UTF-8 text")
}

/// Hex digits as bytes. Spaces, and an offset with a colon at the start of a line, are passed over.
pub fn hex_bytes(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let data = text.lines().map(|line| line.split_once(':').map_or(line, |(_, data)| data));
    let digits: String = data.flat_map(str::split_whitespace).collect();
    let cause = match digits.chars().find(|c| !c.is_ascii_hexdigit()) {
        Some(stray) => format!("{} is not a hex digit", quote(&stray.to_string())),
        None => "a byte has only one of its two digits".to_owned(),
    };
    hex::decode(digits).map_err(|_| Diagnostic::error("bad-hex", cause))
}

/// Several times faster than `hex::encode`, which goes through a `char` at a time.
pub fn hex_digits(bytes: &[u8]) -> String {
    let mut digits = vec![0; 2 * bytes.len()];
    hex::encode_to_slice(bytes, &mut digits).expect("a byte has two digits");
    String::from_utf8(digits).expect("digits are ASCII")
}

/// As `{value:0least_digits$x}`, for texts with thousands of numbers, where formatting is slow.
#[inline]
pub fn push_hex_digits(text: &mut String, value: impl Into<u64>, least_digits: u32) {
    let value = value.into();
    let needed = (u64::BITS - value.leading_zeros()).div_ceil(4);
    for place in (0..needed.max(least_digits)).rev() {
        let digit = (value >> (4 * place)) & 0xf;
        text.push(char::from(b"0123456789abcdef"[digit as usize]));
    }
}

/// Old Mac line ends as line feeds. Every byte keeps its place, so spans still hold.
pub fn with_line_feeds(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains('\n') { text.into() } else { text.replace('\r', "\n").into() }
}
