//! Names that a number follows, as debuggers print registers.

use crate::text;

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

/// A name, in capitals, that a number follows.
pub struct NamedValue {
    pub name: String,
    pub value: u64,
    /// It is written as debuggers do: in hex, with `0x` or as 8 or 16 digits.
    pub is_hex: bool,
    /// `NAME[value]`, which umr puts above a list of fields.
    pub is_heading: bool,
}

pub fn named_values(line: &str) -> Vec<NamedValue> {
    const LONGEST_NAME: usize = 64;
    let mut found = Vec::new();
    // A header defines such a name as the register's address.
    let words =
        line.split(|c| !is_in_word(c)).filter(|word| !word.is_empty() && !line.starts_with('#'));
    let pairs = words.clone().zip(words.skip(1));
    for (name, digits) in pairs.filter(|(name, _)| name.starts_with(char::is_alphabetic)) {
        let between = &line[text::span_in(line, name).end..text::span_in(line, digits).start];
        let digits = digits.trim_end_matches('.');
        let unprefixed = digits.strip_prefix("0x").or(digits.strip_prefix("0X"));
        let is_hex = unprefixed.is_some() || [8, 16].contains(&digits.len());
        let value = match is_hex {
            true => u64::from_str_radix(unprefixed.unwrap_or(digits), 16).ok(),
            false => text::number(digits).map(u64::from),
        };
        let is_pair = name.len() < LONGEST_NAME && !between.contains([',', '(', ')', '|', '&']);
        if let Some(value) = value.filter(|_| is_pair) {
            let is_heading = between.starts_with('[');
            found.push(NamedValue { name: name.to_ascii_uppercase(), value, is_hex, is_heading });
        }
    }
    found
}
