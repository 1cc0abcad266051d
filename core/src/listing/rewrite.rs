//! Bringing a text along with a change to its bytes, so that its comments, labels and names stay.

use std::ops::Range;

use super::model::Listing;
use crate::target::Target;
use crate::text;

/// A line of the old text, and the bytes of the new code that it is to stand for.
struct Share {
    line: usize,
    bytes: Range<usize>,
}

/// A text for `bytes`, in which only the lines that must change differ from the listing's.
/// `None` where no such text assembles to them, as after a change to what a directive padded.
pub fn with_bytes(old: &Listing, target: Target, bytes: &[u8]) -> Option<String> {
    let wave_size = old.set.wave_size;
    let printed = Listing::of_bytes(target, wave_size, bytes).ok()?;
    let mut text = rewritten(old, &printed);
    // A branch to a label may have come to mean another distance. It then becomes a number.
    for _ in 0..2 {
        let again = Listing::of_source(target, wave_size, &text).ok()?;
        if again.bytes() == bytes {
            return Some(text);
        }
        text = rewritten(&again, &printed);
    }
    None
}

/// Each line that gives code, with its bytes.
fn lines_of(listing: &Listing) -> Vec<Share> {
    let share = |rows: &[super::model::Row]| Share {
        line: rows[0].line,
        bytes: rows[0].range().start..rows[rows.len() - 1].range().end,
    };
    listing.rows.chunk_by(|a, b| a.line == b.line).map(share).collect()
}

/// Lines at the start and the end that did not change keep their bytes. The rest is dealt out in
/// turn among those between, and the last of them takes what is left over.
fn dealt(old: &Listing, new: &Listing) -> Vec<Share> {
    let mut shares = lines_of(old);
    let (was, is) = (old.bytes(), new.bytes());
    let is_start = |at: usize| {
        at == is.len() || new.row_at(at as u32).is_some_and(|row| row.offset as usize == at)
    };
    let holds = |share: &Share, at: usize| {
        let end = at + share.bytes.len();
        is.get(at..end) == Some(&was[share.bytes.clone()]) && is_start(at) && is_start(end)
    };
    let head = shares.iter().take_while(|share| holds(share, share.bytes.start)).count();
    let mut at = head.checked_sub(1).map_or(0, |last| shares[last].bytes.end);
    let (mut tail, mut end) = (shares.len(), is.len());
    while tail > head {
        let start = end.checked_sub(shares[tail - 1].bytes.len());
        let Some(start) = start.filter(|&start| start >= at && holds(&shares[tail - 1], start))
        else {
            break;
        };
        shares[tail - 1].bytes = start..end;
        (tail, end) = (tail - 1, start);
    }
    for share in &mut shares[head..tail] {
        let next = new.row_at(at as u32).filter(|_| at < end).map_or(at, |row| row.range().end);
        let next = if holds(share, at) { at + share.bytes.len() } else { next }.min(end);
        share.bytes = at..next;
        at = next;
    }
    match tail.checked_sub(1) {
        Some(last) => shares[last].bytes.end = end,
        None => shares.iter_mut().take(1).for_each(|first| first.bytes.start = 0),
    }
    shares
}

fn rewritten(old: &Listing, new: &Listing) -> String {
    if old.rows.is_empty() {
        let above = old.source.trim_end();
        return [above, if above.is_empty() { "" } else { "\n" }, &new.source].concat();
    }
    let printed: Vec<&str> = new.source.lines().collect();
    let mut lines: Vec<String> = old.source.split('\n').map(str::to_owned).collect();
    let mut emptied = Vec::new();
    for (was, is) in lines_of(old).into_iter().zip(dealt(old, new)) {
        let (before, after) = (&old.bytes()[was.bytes], &new.bytes()[is.bytes.clone()]);
        if before == after {
            continue;
        }
        let first = new.rows.partition_point(|row| (row.offset as usize) < is.bytes.start);
        let rows = new.rows[first..].iter().take_while(|row| (row.offset as usize) < is.bytes.end);
        let statement = |row: &super::model::Row| match (row.target, new.decode(row)) {
            // The new listing's labels are not in this text.
            (Some(_), Ok(branch)) => branch.to_string(),
            _ => text::without_comment(printed[row.line]).trim().to_owned(),
        };
        let Some(line) = lines.get_mut(is.line) else { continue };
        *line = with_statements(line, &rows.map(statement).collect::<Vec<_>>());
        emptied.extend(line.is_empty().then_some(is.line));
    }
    let kept = lines.iter().enumerate().filter(|(index, _)| !emptied.contains(index));
    kept.map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n")
}

/// The first takes the place of the line's own statement, between its label and its comment.
fn with_statements(line: &str, statements: &[String]) -> String {
    let code = text::without_comment(line).trim_end();
    let is_label = |name: &str| name.trim().bytes().all(text::is_name_byte);
    let label =
        code.find(':').filter(|&colon| is_label(&code[..colon])).map_or(0, |colon| colon + 1);
    let start = code.len() - code[label..].trim_start().len();
    let indent = &code[..code.len() - code.trim_start().len()];
    let mut new =
        [&code[..start], statements.first().map_or("", String::as_str), &line[code.len()..]]
            .concat();
    new.truncate(new.trim_end().len());
    for statement in statements.iter().skip(1) {
        new.extend(["\n", indent, statement]);
    }
    new
}
