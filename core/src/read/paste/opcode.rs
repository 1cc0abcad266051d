//! A PM4 packet that is only named: `opcode 0x58`, `PKT3_ACQUIRE_MEM`.

use super::input::{Found, Input};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::pm4::{self, opcodes};
use crate::text;

const PREFIXES: [&str; 3] = ["pkt3_", "packet3_", "it_"];

fn number_in(text: &str) -> Option<u32> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let words: Vec<&str> =
        text.split(|c| !is_in_word(c)).filter(|it| !it.is_empty()).take(7).collect();
    let named = |word: &&str| {
        let name = PREFIXES.iter().find_map(|prefix| word.strip_prefix(prefix))?;
        opcodes::NAMES
            .iter()
            .position(|known| !known.is_empty() && known.eq_ignore_ascii_case(name))
    };
    let numbered = |pair: &[&str]| {
        text::number(pair[1]).filter(|_| matches!(pair[0], "opcode" | "it_opcode" | "pkt3"))
    };
    // In a longer text, it is more likely an instruction's opcode, or the lesser part.
    let words = Some(words).filter(|words| words.len() < 7)?;
    words
        .iter()
        .find_map(named)
        .map(|number| number as u32)
        .or_else(|| words.windows(2).find_map(numbered))
}

pub fn read(input: &Input) -> Found {
    let Some(number) = number_in(input.lower()).filter(|_| input.wants(&pm4::KIND)) else {
        return Ok(Vec::new());
    };
    let Some(opcode) = u8::try_from(number).ok().and_then(opcodes::find) else {
        let message = format!("no PM4 packet that this knows has the opcode {number:#x}");
        return Err(Diagnostic::error("unreadable-paste", message));
    };
    let header = Document::from_dwords(&pm4::KIND, input.target, &[3 << 30 | number << 8])?;
    let how = format!(
        "the PM4 opcode {number:#04x}, {}, in a header whose other fields are 0",
        opcode.name
    );
    Ok(vec![input.reading(how, vec![header], Vec::new())?])
}
