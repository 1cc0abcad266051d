//! Dumps with an address column: objdump, readelf, xxd, hexdump, od and debuggers.

use super::numbers::{Candidates, is_hex, without_0x};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, DUMP_BYTES};
use crate::text;

struct Row<'a> {
    address: &'a str,
    has_colon: bool,
    groups: Vec<&'a str>,
    /// A `*` line came before: the row above repeats up to here.
    after_star: bool,
}

fn rows(source: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let mut after_star = false;
    for line in source.lines().map(|line| line.trim_start_matches('\u{feff}').trim()) {
        after_star |= line == "*";
        let (address, rest) =
            line.split_at(line.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(line.len()));
        if !is_hex(address) || !address.bytes().any(|byte| byte.is_ascii_digit()) {
            continue;
        }
        let after_symbol = rest
            .trim_start()
            .strip_prefix('<')
            .and_then(|symbol| symbol.rfind(">:").map(|end| &symbol[end + 1..]));
        let rest = after_symbol.unwrap_or(rest);
        let mut tokens = rest.trim_start_matches(':').split_whitespace().peekable();
        let width = tokens.peek().map_or(0, |token| token.len());
        let groups = tokens
            .take_while(|token| is_hex(token) && token.len() == width && width % 2 == 0)
            .collect();
        rows.push(Row {
            address,
            has_colon: rest.starts_with(':'),
            groups,
            after_star: std::mem::take(&mut after_star),
        });
    }
    rows
}

/// `None` when the first column does not count the bytes after it.
pub fn read(source: &str) -> Result<Option<Candidates>, Diagnostic> {
    let mut rows = rows(source);
    // hexdump and od end with the address alone. Other such lines are headings.
    let last = rows.len().saturating_sub(1);
    let mut index = 0..;
    rows.retain(|row| index.next() == Some(last) && row.after_star || !row.groups.is_empty());
    let Some(first) = rows.first().filter(|row| !row.groups.is_empty()) else { return Ok(None) };
    let width = without_0x(first.groups[0]).len() / 2;
    let row_bytes = (width * first.groups.len()) as u64;
    let address = |row: &Row, radix: u32| u64::from_str_radix(without_0x(row.address), radix).ok();
    let stride_in = |radix: u32| {
        let stride = address(rows.get(1)?, radix)?.checked_sub(address(first, radix)?)?;
        let stride = if rows[1].after_star { row_bytes } else { stride };
        // The text column can begin with something that looks like one more group.
        (stride >= 8 && (stride == row_bytes || stride + width as u64 == row_bytes))
            .then_some((radix, stride))
    };
    let lone = (first.has_colon && first.groups.len() > 1
        || first.address.len() != first.groups[0].len()
            && rows.len() == 1
            && source.contains("ection"))
    .then_some((16, row_bytes));
    let Some((radix, stride)) = stride_in(16).or(stride_in(8)).or(lone) else { return Ok(None) };

    let mut bytes: Vec<u8> = Vec::new();
    let start = address(first, radix).unwrap_or(0);
    for row in &rows {
        let offset = address(row, radix).and_then(|address| address.checked_sub(start));
        if offset > Some(DUMP_BYTES as u64) && row.after_star {
            return Err(limits::exceeded("bytes in a dump", DUMP_BYTES));
        }
        while row.after_star
            && offset > Some(bytes.len() as u64)
            && bytes.len() as u64 >= stride
            && stride > 0
        {
            bytes.extend_from_within(bytes.len() - stride as usize..);
        }
        if offset != Some(bytes.len() as u64) {
            let message = format!(
                "the dump jumps to {} after {} bytes",
                text::quote(row.address),
                bytes.len()
            );
            let error = Diagnostic::error("bad-dump", message)
                .help("the line above is damaged, or one is missing; paste one unbroken run");
            return Err(error.within(source, text::span_in(source, row.address)));
        }
        let digits: String = row.groups.iter().map(|group| without_0x(group)).collect();
        bytes.extend(hex::decode(digits).unwrap_or_default().into_iter().take(stride as usize));
    }

    let prefixed = without_0x(first.groups[0]) != first.groups[0];
    let (form, words_first, settled) = if prefixed {
        ("a gdb dump", true, true)
    } else if source.contains("Contents of section") {
        ("an objdump dump", false, true)
    } else if source.contains("Hex dump of section") {
        ("a readelf dump", false, true)
    } else if first.has_colon {
        ("an xxd dump", false, false)
    } else {
        // hexdump and od print words, after an address of seven digits.
        ("a hex dump", first.address.len() == 7, false)
    };
    Ok(Some(Candidates::of_groups(form, bytes, width, words_first, settled)))
}
