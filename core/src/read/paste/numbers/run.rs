//! A run of numbers, and how one number is written.

use crate::text;

/// One way to turn a text into bytes.
pub struct Data {
    pub how: String,
    pub bytes: Vec<u8>,
}

/// A run of numbers, and the ways to read it with the conventional one first.
pub struct Run {
    pub ways: Vec<Data>,
    /// The text names its own form, so the first way stands even if another looks better.
    pub is_settled: bool,
    /// The text holds nothing but these numbers.
    pub is_bare: bool,
}

impl Run {
    pub fn one(how: &str, bytes: Vec<u8>) -> Run {
        Run { ways: vec![Data { how: how.to_owned(), bytes }], is_settled: true, is_bare: false }
    }

    /// Groups of `width` bytes are either in memory order, or numbers to be byte-swapped.
    pub fn of_groups(form: &str, bytes: Vec<u8>, width: usize, words_first: bool) -> Run {
        if ![2, 4, 8].contains(&width) {
            return Run::one(form, bytes);
        }
        let swapped = bytes.chunks(width).flat_map(|group| group.iter().rev().copied()).collect();
        let as_words = format!("{form} of {}-bit words, so each group is byte-swapped", 8 * width);
        let mut ways = vec![
            Data { how: format!("{form} of bytes, in the order written"), bytes },
            Data { how: as_words, bytes: swapped },
        ];
        ways.rotate_left(words_first.into());
        Run { ways, is_settled: false, is_bare: false }
    }
}

pub fn without_0x(token: &str) -> &str {
    token.strip_prefix("0x").or(token.strip_prefix("0X")).unwrap_or(token)
}

pub fn is_hex(token: &str) -> bool {
    let digits = without_0x(token);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A literal of C, Rust or Python.
pub fn literal(token: &str) -> Option<u64> {
    let lower = token.to_ascii_lowercase().replace('_', "");
    let (bare, suffix) = lower.split_at(lower.find(['u', 'l', 'i']).unwrap_or(lower.len()));
    if !suffix.trim_end_matches(|c: char| c.is_ascii_digit()).chars().all(|c| "uli".contains(c)) {
        return None;
    }
    match (bare.strip_prefix("0x"), bare.strip_prefix('-')) {
        (Some(digits), _) => u64::from_str_radix(digits, 16).ok(),
        (_, Some(_)) => text::assembly_word(bare).map(u64::from),
        _ => bare.parse().ok(),
    }
}

pub fn little_endian(values: &[u64], width: usize) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(width)).collect()
}
