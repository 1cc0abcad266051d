//! The number after a label, with its unit.

use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Blocks,
    PerWave,
    PerLane,
}

/// The number that `value` starts with, unless it goes on as an expression or to another number.
pub fn read(value: &str) -> Option<(u32, Unit)> {
    let value = value.trim_start();
    let (digits, rest) = value.split_at(length_of_number(value.as_bytes()));
    let rest = rest.strip_prefix(".0").map_or(rest, |rest| rest.trim_start_matches('0'));
    let after = rest.trim_start_matches(' ');
    let is_fraction = rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
    if is_fraction
        || ["+", "*", "->", "=>", "→"].iter().any(|sign| after.starts_with(sign))
            && !after.starts_with("**")
    {
        return None;
    }
    let digits = digits.replace(SEPARATORS.map(char::from), "");
    let number = text::amount(&digits).or_else(|| digits.strip_suffix('B')?.parse().ok())?;
    let mut words = after.split([' ', '/']).take(3).map(|word| {
        word[..word.bytes().take_while(u8::is_ascii_alphabetic).count()].to_ascii_lowercase()
    });
    let words: [String; 3] = std::array::from_fn(|_| words.next().unwrap_or_default());
    let number = match words[0].as_str() {
        "block" | "blocks" => return Some((number, Unit::Blocks)),
        "kb" | "kib" => number.checked_mul(1024)?,
        _ => number,
    };
    let is_for = |names: &[&str]| words[1..].iter().any(|word| names.contains(&word.as_str()));
    match (is_for(&["wave", "subgroup"]), is_for(&["lane", "thread"])) {
        (true, _) if after.contains('/') || after.contains("per ") => Some((number, Unit::PerWave)),
        (_, true) => Some((number, Unit::PerLane)),
        _ => Some((number, Unit::Plain)),
    }
}

/// What people put between thousands.
const SEPARATORS: [u8; 3] = [b',', b' ', b'\''];

fn length_of_number(value: &[u8]) -> usize {
    let mut length = value.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let is_digits = |bytes: &[u8]| bytes.iter().all(u8::is_ascii_digit);
    let may_go_on = (1..=3).contains(&length) && is_digits(&value[..length]) && value[0] != b'0';
    while let [separator, group @ ..] = &value[length..]
        && may_go_on
        && SEPARATORS.contains(separator)
        && group.get(..3).is_some_and(is_digits)
        && !group.get(3).is_some_and(u8::is_ascii_digit)
    {
        length += 4;
    }
    length
}
