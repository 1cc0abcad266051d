//! Mesa's annotated PM4 dumps. A word is eight hex digits that start a line; all else is commentary.

use super::input::{Found, Input};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::pm4::{self, opcodes, words};
use crate::text;

/// A line's indentation, its word, and the commentary after that.
fn word_of(line: &str) -> Option<(usize, u32, &str)> {
    let code = line.trim_start();
    let (digits, rest) = code.split_at_checked(8)?;
    let stands_alone = rest.chars().next().is_none_or(char::is_whitespace);
    let is_word = stands_alone && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_word.then_some((line.len() - code.len(), text::hex_number(digits)?, rest.trim()))
}

/// A header with its own name after it, which is the evidence for this form.
fn is_named_header(word: u32, commentary: &str) -> bool {
    let name = commentary.split(['(', ':', ' ']).next().unwrap_or_default();
    let opcode = opcodes::find(words::OPCODE.get(word) as u8);
    words::TYPE.get(word) == 3
        && opcode.is_some_and(|opcode| opcode.name.eq_ignore_ascii_case(name))
}

pub fn read(input: &Input) -> Found {
    if !input.wants(&pm4::KIND) {
        return Ok(Vec::new());
    }
    let lines = || input.text.lines().filter_map(word_of);
    let first_header =
        lines().enumerate().find(|&(_, (_, word, rest))| is_named_header(word, rest));
    let Some((skipped, (indent, ..))) = first_header else { return Ok(Vec::new()) };
    // Commentary is indented past a word, and may itself begin with hex digits.
    let own_lines = lines().skip(skipped).filter(|&(depth, ..)| depth < indent + 8);
    let words: Vec<u32> = own_lines.map(|(_, word, _)| word).collect();

    let mut notes = Vec::new();
    if skipped > 0 {
        let words = text::count(skipped as u32, "word");
        notes.push(Diagnostic::note(
            "not-used",
            format!("not used: {words} before the first header"),
        ));
    }
    let buffers = input.text.matches(" begin -").count();
    if buffers > 1 {
        let message = format!("the dump's {buffers} buffers are joined in the order printed");
        notes.push(Diagnostic::note("buffers-joined", message));
    }
    let stream = Document::from_dwords(&pm4::KIND, input.target, &words)?;
    Ok(vec![input.reading("Mesa's dump of a PM4 stream", vec![stream], notes)?])
}
