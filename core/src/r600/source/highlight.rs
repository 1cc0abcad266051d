//! Splitting a line for colouring. It never fails, so half-typed text keeps its colours.

use super::comment_start;
use super::cursor::is_word;
use crate::r600::program::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Plain,
    Comment,
    Directive,
    Keyword,
    Opcode,
    Number,
}

/// Pieces that together are the whole line.
pub fn highlight(line: &str) -> Vec<(Token, &str)> {
    let (mut code, comment) = line.split_at(comment_start(line));
    let mut pieces: Vec<(Token, std::ops::Range<usize>)> = Vec::new();
    let (mut offset, mut first_word) = (0, true);
    let in_name = |c: char| is_word(c) || c == '.';
    while let Some(first) = code.chars().next() {
        let length = code.find(|c| in_name(c) != in_name(first)).unwrap_or(code.len());
        let (piece, rest) = code.split_at(length);
        let is_keyword =
            || Keyword::ALL.iter().any(|keyword| keyword.name().eq_ignore_ascii_case(piece));
        let token = match first {
            _ if !in_name(first) => Token::Plain,
            '.' if first_word => Token::Directive,
            _ if first_word && is_keyword() => Token::Keyword,
            _ if first_word => Token::Opcode,
            '0'..='9' => Token::Number,
            _ => Token::Plain,
        };
        first_word &= !in_name(first);
        match pieces.last_mut() {
            Some((last, range)) if *last == token => range.end += length,
            _ => pieces.push((token, offset..offset + length)),
        }
        (code, offset) = (rest, offset + length);
    }
    let comment = (!comment.is_empty()).then_some((Token::Comment, comment));
    pieces.into_iter().map(|(token, range)| (token, &line[range])).chain(comment).collect()
}
