//! The part of a file that is one kernel's code.

use super::model::Listing;
use crate::content::Content;
use crate::text;

/// The lines of `file` that hold this code, as they were written, under the symbols that are set
/// before them. `None` unless those alone assemble to the same bytes.
pub fn excerpt(file: &str, content: &Content) -> Option<String> {
    let (code, wave_size) = content.code()?;
    let (first, last) = (code.lines.first()?.1 as usize, code.lines.last()?.1 as usize);
    let gives_code = |source: &String| {
        let listing = Listing::of_source(content.target(), wave_size, source);
        listing.is_ok_and(|listing| listing.bytes() == code.bytes())
    };
    let whole = content.kernel().is_none().then(|| file.to_owned());
    whole.filter(gives_code).or_else(|| {
        let lines: Vec<&str> = file.lines().take(last).collect();
        let is_aside = |line: &&&str| text::without_comment(line).trim().is_empty();
        let start = first - 1 - lines.get(..first - 1)?.iter().rev().take_while(is_aside).count();
        let symbols = lines[..start].iter().filter(|line| line.trim_start().starts_with(".set "));
        let kept: Vec<&str> = symbols.chain(&lines[start..]).copied().collect();
        Some(kept.join("\n") + "\n").filter(gives_code)
    })
}
