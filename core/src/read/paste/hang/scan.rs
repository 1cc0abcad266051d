//! Finding numbers and words after the phrases of a log.

/// What follows a phrase, without the spaces between.
pub fn after<'a>(line: &'a str, phrase: &str) -> Option<&'a str> {
    Some(line.split_once(phrase)?.1.trim_start())
}

/// The letters, digits and underscores that a text starts with.
pub fn first_word(text: &str) -> &str {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    &text[..text.len() - text.trim_start_matches(is_in_word).len()]
}

/// The number that a text starts with, in hex with or without `0x`.
pub fn hex(text: &str) -> Option<u64> {
    let word = first_word(text);
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    u64::from_str_radix(digits, 16).ok()
}

pub fn hex_after(line: &str, phrase: &str) -> Option<u64> {
    hex(after(line, phrase)?)
}

pub fn decimal_after(line: &str, phrase: &str) -> Option<u64> {
    first_word(after(line, phrase)?).parse().ok()
}

/// The groups of eight hex digits that a text starts with.
pub fn words(text: &str) -> impl Iterator<Item = u32> {
    let word = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8);
    text.split_whitespace().map_while(word)
}
