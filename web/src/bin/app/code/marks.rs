//! Colours in a line of assembly.

use wavebits::isa::Field;
use wavebits::text::{span_in, without_comment};
use wavebits::view::{HUES, Mark, Token};

/// A mnemonic has the colour of the unit that runs it. The first prefix that fits counts.
const UNITS: [(&[&str], u8); 6] = [
    (&["s_branch", "s_cbranch", "s_endpgm", "s_setpc", "s_swappc", "s_call"], 3),
    (&["s_wait", "s_barrier", "s_nop", "s_delay"], 6),
    (&["s_load", "s_buffer", "global_", "flat_", "scratch_", "buffer_", "tbuffer_", "image_"], 1),
    (&["ds_"], 5),
    (&["s_"], 2),
    (&["v_"], 0),
];

pub fn key(field: &Field) -> String {
    format!("INSTRUCTION.{}", field.name)
}

/// Of the field at this place among an instruction's.
pub fn hue(index: usize, field: &Field) -> Option<u8> {
    field.is_used.then_some((index % HUES) as u8)
}

/// `fields` are those of the chosen instruction, on its line alone.
pub fn of_line(line: &str, fields: &[Field]) -> Vec<Mark> {
    let code = without_comment(line);
    let mut marks = Vec::new();
    let mut words = code.split([' ', '\t', ',']).filter(|word| !word.is_empty()).peekable();
    while let Some(label) = words.next_if(|word| word.ends_with(':')) {
        marks.push(Mark::plain(span_in(line, label), Token::Number));
    }
    if let Some(mnemonic) = words.next() {
        let unit =
            UNITS.iter().find(|(starts, _)| starts.iter().any(|it| mnemonic.starts_with(it)));
        let keys = fields.iter().find(|field| field.name == "OP").map(key).unwrap_or_default();
        let hue = unit.map(|unit| unit.1);
        marks.push(Mark { range: span_in(line, mnemonic), token: Token::Name, hue, keys });
    }
    let operands: Vec<&str> = words.collect();
    for (place, word) in operands.iter().enumerate() {
        // With one register in two fields, the first mention is the result.
        let mut holders: Vec<_> =
            fields.iter().enumerate().filter(|(_, it)| it.reading == *word).collect();
        holders.sort_by_key(|(_, field)| !field.name.ends_with("DST"));
        let earlier = operands[..place].iter().filter(|other| *other == word).count();
        let range = span_in(line, word);
        // Every operand has a mark, so that choosing a line changes no text, which would flash.
        marks.push(match holders.get(earlier) {
            Some(&(index, field)) => {
                Mark { range, token: Token::Number, hue: hue(index, field), keys: key(field) }
            }
            None => Mark::plain(range, Token::Name),
        });
    }
    if code.len() < line.len() {
        marks.push(Mark::plain(code.len()..line.len(), Token::Comment));
    }
    marks
}
