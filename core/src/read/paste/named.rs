//! Registers that a text names: words in logs, umr output and PAL register maps.

use crate::diagnostic::Diagnostic;
use crate::kinds::config::Pair;
use crate::limits::text::{self as limits, PAIRS};
use crate::register::{self, Register, pseudo};
use crate::target::Gpu;
use crate::text;

pub struct Named {
    pub pairs: Vec<Pair>,
    pub how: &'static str,
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// `'0x2e12 (COMPUTE_PGM_RSRC1)': 0xaf0000`, or `11794: 11468800`.
fn map_entry(line: &str) -> Option<Pair> {
    let (key, value) = text::without_comment(line).split_once([':', '='])?;
    let key = key.split('(').next()?.trim_matches([' ', '\t', '\'', '"', '-', '\u{feff}']);
    text::number(key).zip(text::number(value.trim().trim_end_matches(',')))
}

fn register_map(source: &str, gpu: &Gpu) -> Option<Named> {
    let entries: Vec<Pair> = source.lines().filter_map(map_entry).take(PAIRS + 1).collect();
    let known_at = |scale: u32| {
        entries.iter().any(|&(key, _)| {
            key > pseudo::HIGHEST_ADDRESS
                && register::at_address(gpu, key.wrapping_mul(scale)).is_some()
        })
    };
    let (scale, how) = [
        (1, "a register map with byte addresses"),
        (4, "a PAL register map, whose addresses count dwords"),
    ]
    .into_iter()
    .find(|&(scale, _)| known_at(scale))?;
    Some(Named {
        pairs: entries.into_iter().map(|(key, value)| (key.wrapping_mul(scale), value)).collect(),
        how,
    })
}

fn mentioned(gpu: &Gpu, word: &str) -> Option<&'static Register> {
    let upper = word.to_ascii_uppercase();
    let likely = word.len() < 48
        && ["RSRC", "TMPRING", "PS_INPUT", "SQ_", "DB_"].iter().any(|part| upper.contains(part));
    likely.then(|| register::named(gpu, word)).flatten()
}

pub fn read(source: &str, gpu: &Gpu) -> Result<Option<Named>, Diagnostic> {
    let found = match register_map(source, gpu) {
        Some(map) => map,
        None => named_words(source, gpu)?,
    };
    if found.pairs.len() > PAIRS {
        return Err(limits::exceeded("pairs", PAIRS));
    }
    Ok((!found.pairs.is_empty()).then_some(found))
}

fn named_words(source: &str, gpu: &Gpu) -> Result<Named, Diagnostic> {
    let mut found = Named { pairs: Vec::new(), how: "named registers" };
    for line in source.lines() {
        let mut words = line.split(|c| !is_word(c)).filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next().filter(|_| found.pairs.len() <= PAIRS) {
            let Some(address) = mentioned(gpu, word).and_then(|register| register.address(gpu))
            else {
                continue;
            };
            while words
                .next_if(|word| {
                    ["is", "was", "of", "to", "value"].contains(&word.to_ascii_lowercase().as_str())
                })
                .is_some()
            {}
            let Some(token) = words.next_if(|word| {
                word.starts_with(|c: char| c.is_ascii_digit())
                    || (word.len() == 8 && text::hex_number(word).is_some())
            }) else {
                continue;
            };
            let padded = token.starts_with('0') && token.len() > 1;
            let value = text::number(token)
                .filter(|_| !padded)
                .or_else(|| text::hex_number(token))
                .ok_or_else(|| {
                    Diagnostic::error(
                        "bad-hex",
                        format!("{} is not a 32-bit number", text::quote(token)),
                    )
                    .within(source, text::span_in(source, token))
                })?;
            if !padded && value > 9 && token.bytes().all(|byte| byte.is_ascii_digit()) {
                found.how = "named registers, with values that lack `0x` taken as decimal";
            }
            found.pairs.push((address, value));
        }
    }
    Ok(found)
}
