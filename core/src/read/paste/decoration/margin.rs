//! Decoration at the ends of lines: fences, quotation marks, time stamps, line numbers and a
//! patch's signs. They come in any order, so each is tried again until none is found.

use super::Editor;
use crate::limits::text::STATEMENTS;
use crate::text::span_in;

const MOST_LAYERS: usize = 8;
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

struct Line<'a> {
    whole: &'a str,
    /// What is left of it so far.
    rest: &'a str,
}

impl Line<'_> {
    fn blank(&mut self) {
        self.rest = &self.rest[self.rest.len()..];
    }
}

/// Gives the number of lines that a patch removes.
pub fn remove(editor: &mut Editor) -> usize {
    let source = editor.source;
    if !source.lines().any(may_be_decorated) {
        return 0;
    }
    let lines = source.lines().filter(|line| !line.trim().is_empty()).take(STATEMENTS);
    let mut lines: Vec<Line> = lines.map(|whole| Line { whole, rest: whole }).collect();
    let mut removed = 0;
    for _ in 0..MOST_LAYERS {
        let size = |lines: &[Line]| lines.iter().map(|line| line.rest.len()).sum::<usize>();
        let before = size(&lines);
        for line in &mut lines {
            line.rest = without_own_marks(line.rest);
        }
        remove_line_numbers(&mut lines);
        removed += apply_patch(&mut lines);
        if size(&lines) == before {
            break;
        }
    }
    for Line { whole, rest } in lines {
        let whole = span_in(source, whole);
        let rest = span_in(source, rest);
        for cut in [whole.start..rest.start, rest.end..whole.end] {
            if !cut.is_empty() {
                editor.replace(cut, "");
            }
        }
    }
    removed
}

/// Spares the work for a compiler's output, which can be very long.
fn may_be_decorated(line: &str) -> bool {
    let trimmed = line.trim_start();
    let is_yaml = trimmed.starts_with("- ") && trimmed.len() < line.len() || line == "---";
    !trimmed.is_empty() && !trimmed.starts_with(['.', ';']) && !is_yaml && {
        let starts_oddly = !trimmed.starts_with(|c: char| c.is_ascii_lowercase() || c == '_');
        starts_oddly
            || line.ends_with('`')
            || after_location(line).is_some()
            || after_job(line).is_some()
    }
}

/// Without the marks that can be told from the line alone.
fn without_own_marks(mut line: &str) -> &str {
    let marks = [after_quote, after_time, after_job, after_device, after_location, inside_fence];
    for _ in 0..MOST_LAYERS {
        match marks.iter().find_map(|mark| mark(line)) {
            Some(rest) => line = rest,
            None => break,
        }
    }
    line
}

fn after_space(text: &str) -> &str {
    text.strip_prefix([' ', '\t']).unwrap_or(text)
}

fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

/// What follows a start of this shape, in which `9` is any digit and `f` any hex digit.
fn after_shape<'a>(text: &'a str, shape: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(shape.len())?;
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'9' => byte.is_ascii_digit(),
        b'f' => byte.is_ascii_hexdigit(),
        _ => byte == wanted,
    };
    start.bytes().zip(shape.bytes()).all(fits).then_some(rest)
}

fn after_quote(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('>').map(after_space)
}

fn inside_fence(line: &str) -> Option<&str> {
    let trimmed = line.trim();
    if let Some(rest) = trimmed.strip_prefix("```").or(trimmed.strip_prefix("~~~")) {
        let rest = rest.trim_start_matches(['`', '~']);
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "+-".contains(c);
        let names_language = rest.len() < 16
            && rest.starts_with(char::is_alphabetic)
            && rest.chars().all(is_in_name);
        return Some(if names_language { &rest[rest.len()..] } else { rest });
    }
    let inner = trimmed.trim_matches('`');
    (inner.len() < trimmed.len()).then_some(inner)
}

/// A clock, with or without a date and brackets, or the kernel log's seconds. Tags may follow it.
fn after_time(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mut rest = match line.strip_prefix('[') {
        Some(inner) => after_clock(inner).or_else(|| after_seconds(inner))?.strip_prefix(']')?,
        None => after_clock(line)
            .filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', ':']))?,
    };
    if rest.starts_with(':') {
        // Bytes between colons can start as a clock does.
        rest = rest.strip_prefix(": ")?;
    }
    if MONTHS.iter().any(|month| line.starts_with(month)) {
        // The system log goes on with the host and the program.
        rest = rest.split_once(": ").map_or(rest, |(_, message)| message);
    }
    while let Some(after) = after_tag(rest.trim_start()) {
        rest = after;
    }
    Some(after_space(rest))
}

fn after_clock(text: &str) -> Option<&str> {
    let text = after_date(text).unwrap_or(text);
    let mut rest = after_shape(text, "99:99:99")?;
    if let Some(fraction) = rest.strip_prefix(['.', ',']) {
        rest = after_digits(fraction)?;
    }
    let zones = ["Z", "+99:99", "-99:99", "+9999", "-9999", " UTC"];
    Some(zones.iter().find_map(|zone| after_shape(rest, zone)).unwrap_or(rest))
}

fn after_date(text: &str) -> Option<&str> {
    let shapes = ["9999-99-99T", "9999-99-99 ", "9999/99/99 "];
    shapes.iter().find_map(|shape| after_shape(text, shape)).or_else(|| {
        let day = MONTHS.iter().find_map(|month| text.strip_prefix(month))?;
        after_digits(day.trim_start())?.strip_prefix(' ')
    })
}

fn after_seconds(text: &str) -> Option<&str> {
    after_digits(after_digits(text.trim_start())?.strip_prefix('.')?)
}

/// `[drm]` or `INFO`.
fn after_tag(text: &str) -> Option<&str> {
    let is_in_tag = |c: char| c.is_ascii_alphabetic();
    if let Some(inner) = text.strip_prefix('[') {
        return inner.trim_start_matches(is_in_tag).strip_prefix(']');
    }
    let levels = ["DEBUG", "INFO", "WARNING", "WARN", "ERROR", "TRACE"];
    let rest = levels.iter().find_map(|level| text.strip_prefix(level))?;
    rest.strip_prefix(':').or(rest.starts_with(' ').then_some(rest))
}

/// A CI log names the job and the step before the time.
fn after_job(line: &str) -> Option<&str> {
    let rest = line.splitn(3, '\t').nth(2)?;
    after_shape(rest, "9999-99-99T").map(|_| rest)
}

/// The kernel's driver names itself around the device's address.
fn after_device(line: &str) -> Option<&str> {
    let address = line.trim_start().strip_prefix("amdgpu ")?;
    let rest = after_shape(address, "ffff:ff:ff.f: ")?;
    Some(rest.strip_prefix("amdgpu: ").unwrap_or(rest))
}

/// grep's `k.s:12:` or `12-`, which need not be consecutive, before a directive or a comment.
fn after_location(line: &str) -> Option<&str> {
    let (first, rest) = line.split_once([':', ' ', '\t']).filter(|(first, _)| !first.is_empty())?;
    let names_file = line[first.len()..].starts_with(':') && first.rfind('.') > Some(0);
    let number = if names_file { rest } else { line };
    let rest = after_digits(number)?.strip_prefix([':', '-'])?;
    (names_file && !rest.starts_with(|c: char| c.is_ascii_digit())
        || rest.trim_start().starts_with(['.', ';']))
    .then_some(rest)
}

struct Numbered<'a> {
    number: u32,
    rest: &'a str,
    /// Whether the line shows by itself that this is its number.
    is_evident: bool,
}

fn numbered(line: &str) -> Option<Numbered<'_>> {
    let from_number = line.trim_start();
    let after = after_digits(from_number)?;
    let number: u32 = from_number[..from_number.len() - after.len()].parse().ok()?;
    let marks = [" | ", " |", "| ", "|", "→", ": ", ":", ". ", ") ", "-", "\t", " "];
    let mark = marks.into_iter().find(|mark| after.starts_with(mark));
    let rest = if after.is_empty() { after } else { &after[mark?.len()..] };
    // A register map counts up too.
    let is_register = matches!(number, 0x2c00..0x3000 | 0xa000..0xb000)
        && rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    if from_number.starts_with('0') || is_register {
        return None;
    }
    let is_from_cat = line.len() - after.len() == 6 && line.starts_with(' ') && mark == Some("\t");
    let is_evident = is_from_cat || matches!(mark, Some(" | " | "→"));
    Some(Numbered { number, rest, is_evident })
}

fn columns(line: &str) -> usize {
    match ['|', '\t'].into_iter().find(|&sign| line.contains(sign)) {
        Some(sign) => line.split(sign).count(),
        None => line.split_whitespace().count(),
    }
}

fn is_only_numbers(cells: &str) -> bool {
    cells.chars().all(|c| c.is_ascii_digit() || " \t|.,\r\n".contains(c))
}

/// A number at the start of a line is the line's if a neighbour's differs by 1, unless it is in a
/// table's first column.
fn remove_line_numbers(lines: &mut [Line]) {
    let mut previous: Option<u32> = None;
    let mut headings = 0;
    for index in 0..lines.len() {
        let Some(own) = numbered(lines[index].rest) else {
            headings = columns(lines[index].rest);
            previous = previous.filter(|_| lines[index].rest.is_empty());
            continue;
        };
        if headings > 1 && columns(lines[index].rest) == headings && is_only_numbers(own.rest) {
            continue;
        }
        let next = lines.get(index + 1).and_then(|line| numbered(line.rest));
        let follows = previous.is_some_and(|earlier| own.number.wrapping_sub(earlier) == 1);
        let leads = next.is_some_and(|next| {
            next.number.wrapping_sub(own.number) == 1
                && !(own.rest.is_empty() && next.rest.is_empty())
        });
        previous = (own.is_evident || follows || leads).then_some(own.number);
        if previous.is_some() {
            lines[index].rest = own.rest;
        }
    }
}

/// Leaves what the text is after the patch. Gives the number of lines that it removes.
fn apply_patch(lines: &mut [Line]) -> usize {
    let is_added = |line: &Line| line.rest.starts_with('+') && !line.rest.ends_with("-+");
    let has_hunks = lines.iter().any(|line| line.rest.starts_with("@@ "));
    let filled = || lines.iter().filter(|line| !line.rest.trim().is_empty());
    let is_all_removed = filled().count() > 1
        && filled().all(|line| line.rest.starts_with('-'))
        && !filled().any(|line| after_digits(&line.rest[1..]).is_some_and(str::is_empty));
    let mut removed = 0;
    let has_sign = |line: &Line| line.rest.starts_with(['+', '-']);
    for run in lines.chunk_by_mut(|a, b| has_sign(a) && has_sign(b)) {
        let is_change = has_hunks || run.iter().any(is_added);
        for line in run {
            let headings = ["@@ ", "+++ ", "--- ", "diff -", "index "];
            if has_hunks && headings.iter().any(|heading| line.rest.starts_with(heading)) {
                line.blank();
            } else if is_added(line) || is_all_removed {
                line.rest = line.rest.get(1..).unwrap_or(line.rest);
            } else if is_change && line.rest.starts_with('-') {
                removed += 1;
                line.blank();
            } else if has_hunks {
                // Where the sign would be, which matters to YAML.
                line.rest = line.rest.strip_prefix(' ').unwrap_or(line.rest);
            }
        }
    }
    removed
}
