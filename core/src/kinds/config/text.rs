//! A stream as text: hex pairs and `.long` lines.

use std::fmt::Write;

use super::Pair;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::limits::text::{self as limits, PAIRS};
use crate::text;

const SECTION: &str = ".AMDGPU.config";

/// One `address value ; NAME` line for each pair.
pub fn hex_pairs(document: &Document) -> String {
    let mut lines = String::new();
    for ((address, value), name) in named_pairs(document) {
        text::push_hex_digits(&mut lines, address, 8);
        lines.push(' ');
        text::push_hex_digits(&mut lines, value, 8);
        lines.extend([" ; ", name, "\n"]);
    }
    lines
}

/// As llc prints an `.AMDGPU.config` section.
pub fn long_lines(document: &Document) -> String {
    let mut lines = String::new();
    for ((address, value), name) in named_pairs(document) {
        _ = writeln!(lines, ".long {address} ; {name}\n.long {value}");
    }
    lines
}

fn named_pairs(document: &Document) -> impl Iterator<Item = (Pair, &'static str)> {
    document.words().filter_map(|word| Some(((word.address?, word.value), word.register.name)))
}

/// Reads what [`hex_pairs`] and [`long_lines`] write: numbers after `.long`
/// are as in assembly, and all others are hex.
pub fn parse(source: &str) -> Result<Vec<Pair>, Diagnostic> {
    let mut words = Vec::new();
    let mut last = 0..0;
    // Assembly that names the section may hold others.
    let mut is_in_config =
        !source.lines().any(|line| text::without_comment(line).contains(SECTION));
    for line in source.lines() {
        let code = text::without_comment(line);
        if matches!(
            code.split_whitespace().next(),
            Some(".section" | ".text" | ".data" | ".rodata")
        ) {
            is_in_config = code.contains(SECTION);
            continue;
        }
        if !is_in_config {
            continue;
        }
        let mut tokens = code
            .split([' ', '\t', ',', ':', '=', '\u{feff}'])
            .filter(|token| !token.is_empty())
            .peekable();
        let is_long = tokens.next_if(|token| token.eq_ignore_ascii_case(".long")).is_some();
        for token in tokens {
            last = text::span_in(source, token);
            let word = if is_long { text::assembly_word(token) } else { text::hex_number(token) };
            let unreadable = || {
                let kind = if is_long { "number" } else { "hex number" };
                let message = format!("{} is not a 32-bit {kind}", text::quote(token));
                Diagnostic::error("bad-pairs", message).within(source, last.clone())
            };
            words.push(word.ok_or_else(unreadable)?);
            if words.len() > 2 * PAIRS {
                return Err(limits::exceeded("pairs", PAIRS));
            }
        }
    }
    paired(&words).map_err(|error| error.within(source, last))
}

pub fn paired(words: &[u32]) -> Result<Vec<Pair>, Diagnostic> {
    match words.as_chunks::<2>() {
        (pairs, _) if pairs.len() > PAIRS => Err(limits::exceeded("pairs", PAIRS)),
        (pairs, []) => Ok(pairs.iter().map(|&[address, value]| (address, value)).collect()),
        (_, [address, ..]) => {
            let message = format!("the last address, {address:#x}, has no value after it");
            Err(Diagnostic::error("bad-pairs", message).help("a stream is pairs of 32-bit words"))
        }
    }
}
