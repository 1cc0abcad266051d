//! What gdb prints that is not hex: `x/16dw`, and arrays of bytes as strings.

use super::run::{Run, little_endian};
use crate::diagnostic::Diagnostic;
use crate::limits::text::DUMP_BYTES;
use crate::text;

/// `0x2b0 <k.kd+48>: 11272257 -1`. A hex dump has no number of another length, or with a sign.
fn row(line: &str) -> Option<(&str, u64, Vec<&str>)> {
    let (place, cells) = line.trim().rsplit_once(':')?;
    let digits = place.strip_prefix("0x")?.split(' ').next()?;
    let cells: Vec<&str> = cells.split_whitespace().collect();
    let is_decimal = |cell: &&str| cell.parse::<i128>().is_ok_and(|it| it.to_string() == *cell);
    let address = u64::from_str_radix(digits, 16).ok()?;
    (!cells.is_empty() && cells.iter().all(is_decimal)).then_some((digits, address, cells))
}

pub fn decimal_dump(source: &str) -> Result<Option<Run>, Diagnostic> {
    let lines = source.lines().filter(|line| line.trim_start().starts_with("0x"));
    let rows: Vec<_> = lines.map(row).collect::<Option<_>>().unwrap_or_default();
    let Some((_, start, first)) = rows.first() else { return Ok(None) };
    let cells = || rows.iter().flat_map(|(.., cells)| cells);
    if first[0].len().is_multiple_of(2) && cells().all(|cell| cell.len() == first[0].len()) {
        return Ok(None);
    }
    let asked = source.split_once("x/").and_then(|(_, rest)| rest.split(' ').next());
    let lettered = [('b', 1), ('h', 2), ('g', 8)]
        .into_iter()
        .find(|it| asked.is_some_and(|asked| asked.contains(it.0)));
    let stride = rows.get(1).and_then(|(_, next, _)| next.checked_sub(*start));
    let counted =
        stride.map(|stride| stride / first.len() as u64).filter(|it| [1, 2, 4, 8].contains(it));
    let width = counted.or(lettered.map(|(_, width)| width)).unwrap_or(4) as usize;
    let mut bytes = Vec::new();
    for (digits, address, cells) in &rows {
        let fits = |value: &i128| (-1 << (8 * width - 1)..1 << (8 * width)).contains(value);
        let values = cells.iter().map(|cell| cell.parse().ok().filter(fits).map(|it| it as u64));
        match values.collect::<Option<Vec<u64>>>() {
            Some(values) if address.checked_sub(*start) == Some(bytes.len() as u64) => {
                bytes.extend(little_endian(&values, width));
            }
            _ => {
                let message =
                    format!("this line does not follow {} bytes of the dump", bytes.len());
                let error = Diagnostic::error("bad-dump", message).help("paste one unbroken run");
                return Err(error.spanning(text::span_in(source, digits)));
            }
        }
    }
    Ok(Some(Run::one("a gdb dump in decimal", bytes)))
}

/// Parts `0 <repeats 26 times>` into the element and its count, which is 1 for any other.
pub fn repeated(element: &str) -> (&str, usize) {
    let count = |rest: &str| rest.strip_suffix(" times>")?.parse().ok();
    let parts = element.split_once(" <repeats ").and_then(|(own, rest)| Some((own, count(rest)?)));
    parts.unwrap_or((element, 1))
}

/// `$1 = "\000\004", '\000' <repeats 26 times>, "A"`
pub fn string(source: &str) -> Option<Run> {
    let (_, line) = source.split_once("= ").filter(|_| source.contains("\\0"))?;
    let mut rest = line.lines().next()?.trim_end();
    let mut bytes = Vec::new();
    while !rest.is_empty() {
        let (piece, after) = quoted(rest)?;
        let (suffix, next) = after.split_once(", ").unwrap_or((after, ""));
        let (unread, count) = repeated(suffix);
        if !unread.is_empty()
            || bytes.len() + piece.len().saturating_mul(count.min(DUMP_BYTES)) > DUMP_BYTES
        {
            return None;
        }
        bytes.extend(piece.repeat(count));
        rest = next;
    }
    // gdb takes a last zero for the string's end, and leaves it out.
    if bytes.len() % 4 == 3 {
        bytes.push(0);
    }
    Some(Run::one("gdb's string of bytes", bytes))
}

/// The bytes between the quotes that a text starts with, and what follows.
fn quoted(text: &str) -> Option<(Vec<u8>, &str)> {
    const ESCAPES: [(u8, u8); 8] = [
        (b'a', 7),
        (b'b', 8),
        (b't', 9),
        (b'n', 10),
        (b'v', 11),
        (b'f', 12),
        (b'r', 13),
        (b'e', 27),
    ];
    let quote = text.bytes().next().filter(|quote| b"\"'".contains(quote))?;
    let mut bytes = Vec::new();
    let mut at = 1;
    loop {
        let (byte, length) = match text.as_bytes()[at..] {
            [end, ..] if end == quote => return Some((bytes, &text[at + 1..])),
            [b'\\', b'0'..=b'3', ..] => (u8::from_str_radix(text.get(at + 1..at + 4)?, 8).ok()?, 4),
            [b'\\', letter, ..] => {
                (ESCAPES.iter().find(|it| it.0 == letter).map_or(letter, |it| it.1), 2)
            }
            [literal, ..] => (literal, 1),
            [] => return None,
        };
        bytes.push(byte);
        at += length;
    }
}
