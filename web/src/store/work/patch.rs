//! Carries an edit of the bits into typed text, and leaves the rest of that text alone.
//!
//! Each function takes the text, and the document as printed before and after the edit. It gives
//! `None` when it cannot find the place.

use wavebits::text::{span_in, without_comment};

const BLOCK_START: &str = ".amdhsa_kernel";
const BLOCK_END: &str = ".end_amdhsa_kernel";

fn code_of(line: &str) -> &str {
    without_comment(line).trim()
}

/// A line's first word, and the rest of its code.
fn statement(line: &str) -> (&str, &str) {
    let code = code_of(line);
    let (word, rest) = code.split_once([' ', '\t']).unwrap_or((code, ""));
    (word, rest.trim())
}

/// The line with other code between its indentation and its comment.
fn with_code(line: &str, code: &str) -> String {
    let mut changed = line.to_owned();
    changed.replace_range(span_in(line, code_of(line)), code);
    changed
}

pub fn has_comments(text: &str) -> bool {
    text.lines().any(|line| without_comment(line).len() < line.len())
}

/// For text that has the printed lines, in their order.
pub fn lines(text: &str, before: &str, after: &str) -> Option<String> {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let with_a_value: Vec<&mut String> =
        lines.iter_mut().filter(|line| !code_of(line).is_empty()).collect();
    let count = with_a_value.len();
    if before.lines().count() != count || after.lines().count() != count {
        return None;
    }
    for (line, (old, new)) in with_a_value.into_iter().zip(before.lines().zip(after.lines())) {
        if code_of(old) != code_of(new) {
            *line = with_code(line, code_of(new));
        }
    }
    Some(lines.join("\n"))
}

/// For assembly with the kernel's block somewhere in it.
pub fn directives(text: &str, before: &str, after: &str) -> Option<String> {
    let before: Vec<(&str, &str)> = before.lines().map(statement).collect();
    let after: Vec<(&str, &str)> = after.lines().map(statement).collect();
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let (_, name) = before.iter().find(|(word, _)| *word == BLOCK_START)?;
    let start = block_start(&lines, name)?;
    let length = lines[start..].iter().position(|line| statement(line).0 == BLOCK_END)?;
    let mut tail = lines.split_off(start + length);
    let mut block = lines.split_off(start + 1);

    let is_dropped = |word: &str| {
        let is_in = |printed: &[(&str, &str)]| printed.iter().any(|(known, _)| *known == word);
        is_in(&before) && !is_in(&after)
    };
    block.retain_mut(|line| {
        if statement(line).0.is_empty() || !is_dropped(statement(line).0) {
            return true;
        }
        // Its comment is the user's.
        *line = with_code(line, "");
        !line.trim().is_empty()
    });
    for (word, value) in after.iter().filter(|changed| !before.contains(changed)) {
        if !word.is_empty() && *word != BLOCK_START {
            set_directive(&mut block, word, value);
        }
    }
    lines.append(&mut block);
    lines.append(&mut tail);
    Some(lines.join("\n"))
}

/// The line that opens the named kernel's block, or the text's only block.
fn block_start(lines: &[String], name: &str) -> Option<usize> {
    let starts: Vec<usize> =
        (0..lines.len()).filter(|&row| statement(&lines[row]).0 == BLOCK_START).collect();
    if let [only] = starts[..] {
        return Some(only);
    }
    let is_named =
        |row: &usize| statement(&lines[*row]).1.trim_matches('"') == name.trim_matches('"');
    starts.into_iter().find(is_named)
}

fn set_directive(block: &mut Vec<String>, word: &str, value: &str) {
    let code = format!("{word} {value}");
    if let Some(line) = block.iter_mut().find(|line| statement(line).0 == word) {
        *line = with_code(line, &code);
        return;
    }
    let last = block.last().map_or("", String::as_str);
    let indentation = &last[..last.len() - last.trim_start().len()];
    block.push(format!("{indentation}{code}"));
}
