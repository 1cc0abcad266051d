//! The number after a label, with its unit.

use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Blocks,
}

/// The number that `value` starts with, unless it goes on as an expression or to another number.
pub fn read(value: &str) -> Option<(u32, Unit)> {
    let value = value.trim_start();
    let mut length = value.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let is_digits = |bytes: &[u8]| bytes.iter().all(u8::is_ascii_digit);
    while let [b',', group @ ..] = &value.as_bytes()[length..]
        && group.get(..3).is_some_and(is_digits)
        && !group.get(3).is_some_and(u8::is_ascii_digit)
    {
        length += 4;
    }
    let (digits, rest) = value.split_at(length);
    let rest = rest.strip_prefix(".0").map_or(rest, |rest| rest.trim_start_matches('0'));
    let after = rest.trim_start_matches(' ');
    let is_fraction = rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
    if is_fraction
        || ["+", "*", "->", "=>", "→"].iter().any(|sign| after.starts_with(sign))
            && !after.starts_with("**")
    {
        return None;
    }
    let number = text::amount(digits)?;
    let unit = &after[..after.bytes().take_while(u8::is_ascii_alphabetic).count()];
    match unit.to_ascii_lowercase().as_str() {
        "block" | "blocks" => Some((number, Unit::Blocks)),
        "kb" | "kib" => Some((number.checked_mul(1024)?, Unit::Plain)),
        _ => Some((number, Unit::Plain)),
    }
}
