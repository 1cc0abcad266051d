//! Dumps with an address column: objdump, readelf, xxd, hexdump, od and debuggers.

use super::run::{Run, is_hex, without_0x};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, DUMP_BYTES};
use crate::text;

struct Row<'a> {
    address: &'a str,
    has_colon: bool,
    groups: Vec<&'a str>,
    /// A `*` line came before: the row above repeats up to here.
    after_star: bool,
    /// A heading or a prompt came before, so another dump may start here.
    after_words: bool,
}

impl Row<'_> {
    fn address(&self, radix: u32) -> Option<u64> {
        u64::from_str_radix(without_0x(self.address), radix).ok()
    }
}

/// How a dump's rows follow one another.
#[derive(Clone, Copy)]
struct Shape {
    radix: u32,
    stride: u64,
    /// Bytes in a group.
    width: usize,
    /// Each heading starts a section, even where the addresses run on.
    has_sections: bool,
}

fn row(line: &str) -> Option<Row<'_>> {
    let length = line.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(line.len());
    let (address, rest) = line.split_at(length);
    if !is_hex(address) || !address.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let symbol_end = rest.rfind(">:").filter(|_| rest.trim_start().starts_with('<'));
    let rest = symbol_end.map_or(rest, |end| &rest[end + 1..]);
    let mut tokens = rest.trim_start_matches(':').split_whitespace().peekable();
    let width = tokens.peek().map_or(0, |token| token.len());
    let is_group = |token: &&str| is_hex(token) && token.len() == width && width % 2 == 0;
    let groups = tokens.take_while(is_group).collect();
    let has_colon = rest.starts_with(':');
    Some(Row { address, has_colon, groups, after_star: false, after_words: false })
}

fn rows(source: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let mut after_star = false;
    let mut after_words = false;
    for line in source.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match row(line) {
            // hexdump and od end with the address alone. Other such lines are headings.
            Some(row) if after_star || !row.groups.is_empty() => {
                rows.push(Row { after_star, after_words, ..row });
                after_star = false;
                after_words = false;
            }
            _ if line == "*" => after_star = true,
            _ => after_words = true,
        }
    }
    rows
}

/// `None` when the first column does not count the bytes after it.
fn shape(rows: &[Row], has_sections: bool) -> Option<Shape> {
    let first = rows.first()?;
    let width = without_0x(first.groups.first()?).len() / 2;
    let row_bytes = (width * first.groups.len()) as u64;
    let counted_in = |radix: u32| {
        let second = rows.get(1)?;
        let distance = second.address(radix)?.checked_sub(first.address(radix)?)?;
        let stride = if second.after_star { row_bytes } else { distance };
        // The text column can begin with something that looks like one more group.
        let fits = stride == row_bytes || stride.checked_add(width as u64) == Some(row_bytes);
        (stride >= 8 && fits).then_some(Shape { radix, stride, width, has_sections })
    };
    let is_lone_row = first.has_colon && first.groups.len() > 1
        || has_sections
            && (first.address.len() != first.groups[0].len() || first.address.starts_with("0x"));
    let lone = is_lone_row.then_some(Shape { radix: 16, stride: row_bytes, width, has_sections });
    counted_in(16).or_else(|| counted_in(8)).or(lone)
}

/// Each unbroken dump of the text.
pub fn read(source: &str) -> Result<Vec<Run>, Diagnostic> {
    let rows = rows(source);
    let tool = if source.contains("Contents of section") {
        Some("an objdump dump")
    } else {
        source.contains("Hex dump of section").then_some("a readelf dump")
    };
    let mut runs = Vec::new();
    let mut allowance = DUMP_BYTES as u64;
    let mut rest = &rows[..];
    while let Some(first) = rest.first() {
        let Some(shape) = shape(rest, tool.is_some()) else {
            let next = rest[1..].iter().position(|row| row.after_words);
            rest = next.map_or(&[], |next| &rest[next + 1..]);
            continue;
        };
        let (bytes, count) = gather(source, rest, shape, allowance)?;
        allowance = allowance.saturating_sub(bytes.len() as u64);
        rest = &rest[count..];
        let (form, words_first, is_settled) = match tool {
            _ if without_0x(first.groups[0]) != first.groups[0] => ("a gdb dump", true, true),
            Some(tool) => (tool, false, true),
            None if first.has_colon => ("an xxd dump", false, false),
            // hexdump and od print words, after an address of seven digits.
            None => ("a hex dump", first.address.len() == 7, false),
        };
        runs.push(Run { is_settled, ..Run::of_groups(form, bytes, shape.width, words_first) });
    }
    Ok(runs)
}

/// The bytes of the dump that starts with the first row, and how many rows it has.
fn gather(
    source: &str,
    rows: &[Row],
    shape: Shape,
    allowance: u64,
) -> Result<(Vec<u8>, usize), Diagnostic> {
    let stride = shape.stride as usize;
    let start = rows[0].address(shape.radix);
    let mut bytes: Vec<u8> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let offset =
            row.address(shape.radix).zip(start).and_then(|(own, start)| own.checked_sub(start));
        if row.after_star && offset > Some(allowance) {
            return Err(limits::exceeded("bytes in a dump", DUMP_BYTES));
        }
        while row.after_star
            && offset > Some(bytes.len() as u64)
            && bytes.len() >= stride
            && stride > 0
        {
            bytes.extend_from_within(bytes.len() - stride..);
        }
        if index > 0
            && row.after_words
            && (offset != Some(bytes.len() as u64) || shape.has_sections)
        {
            return Ok((bytes, index));
        }
        if offset != Some(bytes.len() as u64) {
            let address = text::quote(row.address);
            let message = format!("the dump jumps to {address} after {} bytes", bytes.len());
            let error = Diagnostic::error("bad-dump", message)
                .help("the line above is damaged, or one is missing; paste one unbroken run");
            return Err(error.spanning(text::span_in(source, row.address)));
        }
        let digits: String = row.groups.iter().map(|group| without_0x(group)).collect();
        bytes.extend(hex::decode(digits).unwrap_or_default().into_iter().take(stride));
    }
    Ok((bytes, rows.len()))
}
