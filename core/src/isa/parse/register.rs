//! Reading the names of registers.

use crate::diagnostic::Diagnostic;
use crate::isa::codes::{NAMED_FILES, NUMBERED_FILES, SUPPLIED};
use crate::isa::operand::{File, Half, Registers, Source};
use crate::text::Cursor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Registers(Registers, Option<Half>),
    Null,
    Source(Source),
}

/// The sizes that LLVM has registers of.
fn is_size(count: i64) -> bool {
    matches!(count, 1..=12 | 16 | 32)
}

fn split_half(word: &str) -> (&str, Option<Half>) {
    match word.split_at_checked(word.len().wrapping_sub(2)) {
        Some((rest, ".l")) => (rest, Some(Half::Low)),
        Some((rest, ".h")) => (rest, Some(Half::High)),
        _ => (word, None),
    }
}

fn numbered_file(prefix: &str) -> Option<File> {
    // The two that nearly every operand has.
    let prefix = match prefix.as_bytes() {
        b"v" => return Some(File::Vgpr),
        b"s" => return Some(File::Sgpr),
        b"acc" => "a",
        _ => prefix,
    };
    NUMBERED_FILES.iter().find(|known| known.1 == prefix).map(|known| known.0)
}

fn one_word(word: &str) -> Option<Named> {
    let (name, half) = split_half(word);
    let (prefix, digits) =
        name.split_at(name.bytes().position(|byte| byte.is_ascii_digit()).unwrap_or(0));
    if let (Some(file), Ok(first)) = (numbered_file(prefix), digits.parse::<u32>()) {
        let first = u16::try_from(first).unwrap_or(u16::MAX / 2).min(u16::MAX / 2);
        return Some(Named::Registers(Registers { file, first, count: 1 }, half));
    }
    for (file, name) in NAMED_FILES {
        let (first, count) = match (word.strip_prefix(name), file) {
            (Some(""), File::M0) => (0, 1),
            (_, File::M0) => continue,
            (Some(""), _) => (0, 2),
            (Some("_lo"), _) => (0, 1),
            (Some("_hi"), _) => (1, 1),
            _ => continue,
        };
        return Some(Named::Registers(Registers { file, first, count }, None));
    }
    let bare = word.strip_prefix("src_").unwrap_or(word);
    let supplied = SUPPLIED.iter().find(|known| known.name == bare);
    supplied.map(|known| Named::Source(known.source)).or((word == "null").then_some(Named::Null))
}

pub fn is_next(cursor: &Cursor) -> bool {
    !matches!(read(&mut cursor.clone()), Ok(None))
}

/// `None`, with the cursor where it was, if no register comes next.
pub fn read(cursor: &mut Cursor) -> Result<Option<Named>, Diagnostic> {
    let start = cursor.position();
    if cursor.peek().is_none_or(|first| first != b'[' && !first.is_ascii_lowercase()) {
        return Ok(None);
    }
    let named = match cursor.eat("[") {
        true => list(cursor, start)?,
        false => unlisted(cursor)?,
    };
    if named.is_none() {
        cursor.at = start;
    }
    Ok(named)
}

pub fn unlisted(cursor: &mut Cursor) -> Result<Option<Named>, Diagnostic> {
    let start = cursor.position();
    let word = cursor.word();
    match numbered_file(word) {
        Some(file) if cursor.eat("[") => range(cursor, start, file).map(Some),
        _ => Ok(one_word(word)),
    }
}

fn range(cursor: &mut Cursor, start: usize, file: File) -> Result<Named, Diagnostic> {
    let first = cursor.integer()?;
    let last = if cursor.eat(":") { cursor.integer()? } else { first };
    cursor.expect("]")?;
    let (_, half) = split_half(cursor.rest().get(..2).unwrap_or_default());
    if half.is_some() {
        cursor.take(2);
    }
    let refuse = |message: String| Err(cursor.error_since(start, "out-of-range", message));
    if !(0..1024).contains(&first) || !(0..1024).contains(&last) {
        return refuse(format!(
            "there is no register {}",
            if (0..1024).contains(&first) { last } else { first }
        ));
    }
    let count = last - first + 1;
    if count < 1 {
        return refuse(format!("the range runs backwards, from {first} to {last}"));
    } else if !is_size(count) {
        return refuse(format!("no operand is {count} registers wide"));
    }
    Ok(Named::Registers(Registers { file, first: first as u16, count: count as u8 }, half))
}

/// `[s0, s1]`.
fn list(cursor: &mut Cursor, start: usize) -> Result<Option<Named>, Diagnostic> {
    let first = unlisted(cursor)?;
    let Some(Named::Registers(mut all, None)) = first else {
        return if first.is_some() { cursor.expect("]").map(|()| first) } else { Ok(None) };
    };
    let mut is_row = all.count == 1;
    while is_row && cursor.eat(",") {
        let next = Registers { first: all.first + u16::from(all.count), count: 1, ..all };
        is_row = unlisted(cursor)? == Some(Named::Registers(next, None)) && all.count < 32;
        all.count += 1;
    }
    if !is_row {
        let message = "a list must be of single registers that follow each other";
        return Err(cursor.error_since(start, "syntax", message));
    }
    cursor.expect("]")?;
    Ok(Some(Named::Registers(all, None)))
}
