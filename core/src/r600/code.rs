//! Machine code as people have it: raw bytes, or hex text.

use crate::diagnostic::Diagnostic;
use crate::limits::r600::SOURCE_BYTES;
use crate::limits::text::exceeded;
use crate::text;

/// The bytes, and how the input was read. Digits are bytes in memory order, unless they come as
/// words: in groups of exactly eight, or after `0x`.
pub fn read_code(input: &[u8]) -> Result<(Vec<u8>, &'static str), Diagnostic> {
    if input.len() > SOURCE_BYTES {
        return Err(exceeded("bytes of R600 code", SOURCE_BYTES));
    }
    if input.starts_with(b"\x7fELF") {
        return Err(Diagnostic::error("bad-code", "this is an ELF file, not bare machine code")
            .help("give its `.text` section: `llvm-readelf -x .text` prints it"));
    }
    if input.starts_with(b"\xff\xfe")
        && input.len() > 8
        && input[3..].iter().step_by(2).all(|&byte| byte == 0)
    {
        return Err(Diagnostic::error("not-text", "this is UTF-16 text").help("save it as UTF-8"));
    }
    // Code has zero bytes in its first instruction, if only at the top of an address.
    let Some(source) = std::str::from_utf8(input).ok().filter(|text| !text.contains('\0')) else {
        return Ok((input.to_vec(), "raw bytes"));
    };
    let groups = groups(source);
    let digits = |group: &'_ str| group.len() - if is_prefixed(group) { 2 } else { 0 };
    let as_words = groups.iter().all(|group| digits(group) == 8)
        && (groups.iter().all(|group| is_prefixed(group)) || !is_memory_dump(source));
    let mut bytes = Vec::new();
    for group in groups {
        let (at, start) = (text::span_in(source, group).start, bytes.len());
        let bad = |why: &str| {
            Diagnostic::error("bad-code", format!("{} {why}", text::quote(group)))
                .help("give bytes in hex, or 32-bit words of eight digits each")
                .within(source, at..at + group.len())
        };
        let decoded = hex::decode(&group[group.len() - digits(group)..]);
        bytes.extend(decoded.map_err(|_| bad("is not a whole number of hex bytes"))?);
        if as_words {
            bytes[start..].reverse();
        } else if is_prefixed(group) && digits(group) != 2 {
            return Err(bad("is neither one byte nor one of a list of 32-bit words"));
        }
    }
    Ok((bytes, if as_words { "32-bit words in hex" } else { "bytes in hex" }))
}

fn is_prefixed(group: &str) -> bool {
    group.starts_with("0x") || group.starts_with("0X")
}

/// `readelf -x` prints groups of eight digits too, but in memory order.
fn is_memory_dump(source: &str) -> bool {
    source.trim_start_matches(['\u{feff}', '\r', '\n']).starts_with("Hex dump of section")
}

fn groups(source: &str) -> Vec<&str> {
    let lines = source.trim_start_matches('\u{feff}').lines();
    if is_memory_dump(source) {
        // An address, 35 columns of digits, and the same bytes as text.
        let data = lines.filter_map(|line| line.trim_start().strip_prefix("0x")?.split_once(' '));
        return data
            .flat_map(|(_, rest)| rest.get(..35).unwrap_or(rest).split_whitespace())
            .collect();
    }
    let code = lines.map(|line| line.split([';', '#']).next().unwrap_or(line));
    let code = code.map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    code.flat_map(|line| line.split(|c: char| c.is_whitespace() || c == ','))
        .filter(|group| !group.is_empty())
        .collect()
}
