//! How people write a name, a number, and what stands between them.

use crate::text;

/// A word must hold one of these to be taken for a register's name.
const NAME_PARTS: [&str; 7] = ["RSRC", "TMPRING", "PS_INPUT", "SQ_", "DB_", "SPI_", "COMPUTE_"];
/// What may stand between a name and its value.
const SIGNS: [&str; 8] = ["=>", "<-", "->", ":=", "==", "=", ":", "|"];
const FILLERS: [&str; 6] = ["is", "was", "of", "to", "value", "set"];

pub fn is_decimal(digits: &str) -> bool {
    let is_padded = digits.len() > 1 && digits.starts_with('0');
    !is_padded && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_bare_hex(digits: &str) -> bool {
    !is_decimal(digits)
        && !digits.starts_with("0b")
        && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// `radix` is for digits that do not show their own.
pub fn value_of(digits: &str, radix: u32) -> Option<u32> {
    let bare = digits.trim_end_matches(['u', 'U', 'l', 'L']);
    if is_decimal(bare) {
        u32::from_str_radix(bare, radix).ok()
    } else if bare.len() == 8 && text::hex_number(bare).is_some() || is_bare_hex(bare) {
        text::hex_number(bare)
    } else if let Some(hex) = bare.strip_suffix(['h', 'H']) {
        text::hex_number(hex)
    } else if let Some(negative) = bare.strip_prefix('-') {
        text::number(negative).filter(|&size| size <= 1 << 31).map(u32::wrapping_neg)
    } else {
        text::number(bare)
    }
}

pub fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()))
}

pub fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\r', '\'', '"', '`', '*'])
}

/// The number at the start of `text`, and what follows it.
pub fn split_number(text: &str) -> Option<(&str, &str)> {
    let sign = usize::from(text.starts_with('-'));
    let (word, rest) = split_word(&text[sign..]);
    let is_hex_word = (6..=8).contains(&word.len())
        && text::hex_number(word).is_some()
        && (word.len() == 8 || word.contains(|c: char| c.is_ascii_digit()));
    let is_number = word.starts_with(|c: char| c.is_ascii_digit()) || is_hex_word;
    is_number.then(|| (&text[..sign + word.len()], rest))
}

/// Passes signs and filler words, and says whether there was a sign.
pub fn skip_to_value(mut text: &str) -> (&str, bool) {
    let mut has_sign = false;
    loop {
        text = skip_spaces(text);
        let (word, after_word) = split_word(text);
        let sign = SIGNS.iter().find(|sign| text.starts_with(**sign) && !text.starts_with("|="));
        if let Some(sign) = sign {
            has_sign = true;
            text = &text[sign.len()..];
        } else if FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word)) {
            text = after_word;
        } else {
            return (text.trim_start_matches([',', '(', '[', '{', ' ', '\t']), has_sign);
        }
    }
}

/// Passes `(0x2e12)` or `[0xb848]` before a sign.
pub fn after_aside(text: &str) -> Option<&str> {
    let inner = skip_spaces(text).strip_prefix(['(', '[', '@'])?;
    let (_, rest) = split_number(inner.trim_start())?;
    let rest = rest.strip_prefix([')', ']']).unwrap_or(rest);
    (split_number(skip_to_value(rest).0).is_some()).then_some(rest)
}

/// Whether a number goes on as `3 | (5 << 6)` or `1.5` does.
pub fn continues(rest: &str) -> bool {
    let operators = ["<<", ">>", "->", "=>", "|", "+", "*", "&"];
    let operand = operators.iter().find_map(|sign| rest.trim_start_matches(' ').strip_prefix(sign));
    let starts_operand = |operand: &str| {
        let (word, after) = split_word(operand.trim_start_matches(' '));
        word.starts_with(|c: char| c.is_ascii_digit()) || after.starts_with(['(', '~', ';'])
    };
    operand.is_some_and(starts_operand)
        || rest
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn looks_like_register(word: &str) -> bool {
    const LONGEST: usize = 64;
    let upper = || word.to_ascii_uppercase();
    word.len() < LONGEST && word.len() > 4 && NAME_PARTS.iter().any(|part| upper().contains(part))
}

/// Mesa's decoder starts a line with the word, and puts an arrow after the name.
pub fn decoded_word(before: &str, after: &str) -> Option<u32> {
    let word = before.split_whitespace().next_back().filter(|word| word.len() == 8)?;
    text::hex_number(word).filter(|_| skip_spaces(after).starts_with("<-"))
}

pub fn after_joint(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\t', ',', '/', '|']);
    text.strip_prefix("and ").unwrap_or(text)
}

/// The names that follow one another from `first`, and what comes after the last.
pub fn list_of_names<'a>(first: &'a str, mut after: &'a str) -> (Vec<&'a str>, &'a str) {
    let mut names = vec![first];
    loop {
        let (next, rest) = split_word(after_joint(after));
        if !looks_like_register(next) {
            return (names, after);
        }
        names.push(next);
        after = rest;
    }
}

/// The next lines, for as long as they hold nothing but numbers.
pub fn rows_below(below: &str) -> impl Iterator<Item = &str> {
    let is_number = |word: &str| split_number(word).is_some_and(|(_, rest)| rest.is_empty());
    let is_row = move |line: &&str| {
        let mut words = line.split([' ', '\t', ',', '|']).filter(|word| !word.is_empty());
        !line.is_empty() && words.all(is_number)
    };
    below.lines().skip(1).map(str::trim).take_while(is_row)
}
