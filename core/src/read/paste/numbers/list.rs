//! Lists in a programming language: arrays, and strings of escaped bytes.

use super::gdb;
use super::run::{Run, literal, little_endian};
use crate::limits::text::{DUMP_BYTES, NUMBER_RUNS};

const PUNCTUATION: [char; 6] = ['{', '}', '[', ']', ',', '='];

fn without_comments(source: &str) -> String {
    let mut pieces = source.split("/*");
    let mut code = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        code += piece.split_once("*/").map_or("", |(_, rest)| rest);
    }
    let mut bare = String::with_capacity(code.len());
    for line in code.lines() {
        let line = line.split_once("//").map_or(line, |(code, _)| code);
        bare += line.split_once('#').map_or(line, |(code, _)| code);
        bare.push('\n');
    }
    bare
}

/// Each bracketed list that holds only numbers, with nested lists run together.
pub fn arrays(source: &str) -> Vec<Run> {
    let code = without_comments(source);
    let mut runs = Vec::new();
    let mut values = Vec::new();
    // Brackets that have opened since anything but a number was seen.
    let mut depth = 0_usize;
    let mut allowance = DUMP_BYTES / 8;
    for piece in code.lines().flat_map(|line| line.split_inclusive(PUNCTUATION)) {
        let token = piece.trim_end_matches(PUNCTUATION).trim();
        let (element, count) = gdb::repeated(token);
        match literal(element) {
            Some(value) if depth > 0 && count <= allowance => {
                allowance -= count - count.min(1);
                values.resize(values.len() + count, value);
            }
            _ if token.is_empty() => {}
            // The numbers around it would be at the wrong offsets.
            _ => {
                values.clear();
                depth = 0;
            }
        }
        depth += usize::from(piece.ends_with(['{', '[']));
        depth = depth.saturating_sub(piece.ends_with(['}', ']']).into());
        if depth == 0 {
            if values.len() > 1 && runs.len() <= NUMBER_RUNS {
                runs.push(array(&values));
            }
            values.clear();
        }
    }
    runs
}

fn array(values: &[u64]) -> Run {
    let (width, form) = match values.iter().max() {
        Some(..0x100) => (1, "an array of bytes"),
        Some(..0x1_0000_0000) => (4, "an array of 32-bit words"),
        _ => (8, "an array of 64-bit words"),
    };
    let mut run = Run::one(form, little_endian(values, width));
    if width == 1 {
        // Small words look like bytes.
        run.ways.extend(Run::one("an array of 32-bit words", little_endian(values, 4)).ways);
        run.is_settled = false;
    }
    run
}

/// A string such as Python's `b'\x00\x04@'`.
pub fn escaped_string(source: &str) -> Option<Run> {
    let first_escape = source.find("\\x")?;
    let open = source[..first_escape].rfind(['\'', '"'])?;
    let (quote, mut rest) = source.as_bytes()[open..].split_first()?;
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [b'\\', b'x', high, low, ..] => (*hex::decode([high, low]).ok()?.first()?, 4),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b'r', ..] => (b'\r', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', literal @ (b'\\' | b'\'' | b'"'), ..] => (literal, 2),
            [end, ..] if end == *quote => {
                return Some(Run::one("a string of escaped bytes", bytes));
            }
            [b'\\' | b'\n', ..] | [] => return None,
            [literal, ..] => (literal, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
