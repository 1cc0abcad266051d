//! Marking a line for colouring. It never fails, so half-typed text keeps its colours.

use super::pieces::is_word;
use crate::r600::program::Keyword;
use crate::view::{Mark, Token};

const OPCODE: u8 = 0;
const NUMBER: u8 = 1;
const KEYWORD: u8 = 3;
const DIRECTIVE: u8 = 5;

pub fn marks(line: &str) -> Vec<Mark> {
    let mark = |range, token, hue| Mark { range, token, hue, keys: String::new() };
    let in_name = |c: char| is_word(c) || c == '.';
    let comment =
        [line.find(';'), line.find("//")].into_iter().flatten().min().unwrap_or(line.len());
    let names = line[..comment].split(|c| !in_name(c)).filter(|name| !name.is_empty());
    let named = names.enumerate().filter_map(|(index, name)| {
        let is_keyword =
            Keyword::ALL.iter().any(|keyword| keyword.name().eq_ignore_ascii_case(name));
        let hue = match index {
            0 if name.starts_with('.') => DIRECTIVE,
            0 if is_keyword => KEYWORD,
            0 => OPCODE,
            _ if name.starts_with(|c: char| c.is_ascii_digit()) => NUMBER,
            _ => return None,
        };
        Some(mark(crate::text::span_in(line, name), Token::Name, Some(hue)))
    });
    named
        .chain((comment < line.len()).then(|| mark(comment..line.len(), Token::Comment, None)))
        .collect()
}
