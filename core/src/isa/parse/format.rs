//! Reading the format of a typed buffer access, in each of its spellings.

use super::immediate;
use crate::diagnostic::Diagnostic;
use crate::isa::slot::Slot;
use crate::text::Cursor;

const DATA: &str = "BUF_DATA_FORMAT_";
const NUMBER: &str = "BUF_NUM_FORMAT_";
/// LLVM prints no name for it, so the rows have none.
const DEFAULTS: [&str; 3] = ["BUF_FMT_8_UNORM", "BUF_DATA_FORMAT_8", "BUF_NUM_FORMAT_UNORM"];

/// From GFX10 one number stands for both parts.
fn is_unified(slot: &Slot) -> bool {
    slot.name_of(0).is_some_and(|name| name.starts_with("BUF_FMT_"))
}

/// What follows `format:`.
pub fn read(slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let start = cursor.position();
    if !cursor.eat("[") {
        return immediate::number(slot, cursor);
    }
    let mut names = vec![cursor.expect_name("a format")?];
    if cursor.eat(",") {
        names.push(cursor.expect_name("a format")?);
    }
    cursor.expect("]")?;
    let part = |prefix: &str| names.iter().copied().find(|name| name.starts_with(prefix));
    let (data, number) = (part(DATA), part(NUMBER));
    let is_split = usize::from(data.is_some()) + usize::from(number.is_some()) == names.len();
    let (data, number) = (data.unwrap_or(DEFAULTS[1]), number.unwrap_or(DEFAULTS[2]));
    let spelt = match (is_split, is_unified(slot)) {
        (false, _) => names.join(","),
        (true, true) => format!("BUF_FMT_{}_{}", &data[DATA.len()..], &number[NUMBER.len()..]),
        (true, false) => {
            Vec::from_iter([data, number].into_iter().filter(|name| !DEFAULTS.contains(name)))
                .join(",")
        }
    };
    let is_default = spelt.is_empty() || (spelt == DEFAULTS[0] && is_unified(slot));
    let value = if is_default { Some(slot.default) } else { slot.value_of(&spelt) };
    value.ok_or_else(|| cursor.error_since(start, "syntax", "this GPU has no such buffer format"))
}

/// `dfmt:N, nfmt:N,` or `format:N,` before the scalar offset, as LLVM once printed it.
pub fn read_early(slot: &Slot, cursor: &mut Cursor) -> Result<Option<u32>, Diagnostic> {
    let parts: &[(&str, u32, u32)] = match is_unified(slot) {
        true => &[("format", 0, 127)],
        false => &[("dfmt", 0, 15), ("nfmt", 4, 7)],
    };
    let (mut value, mut seen) = (slot.default, Vec::new());
    while let Some(&(name, shift, largest)) =
        parts.iter().find(|part| !seen.contains(&part.0) && cursor.eat_name(part.0))
    {
        cursor.expect(":")?;
        value = value & !(largest << shift) | cursor.number(name, 0..=largest)? << shift;
        seen.push(name);
        cursor.eat(",");
    }
    Ok((!seen.is_empty()).then_some(value))
}
