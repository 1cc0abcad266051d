//! A note's text in pieces. None of it is ever markup.

use super::glossary::{self, Term};
use crate::limits::lesson::NOTE_CHARACTERS;
use crate::register::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// What stood between backticks.
    Code(&'a str),
    /// A register's name between backticks.
    Register(&'static Register),
    /// The first use of a term of art, as it was written.
    Term(&'a str, &'static Term),
}

/// The part of `text` that the page shows.
pub fn shown(text: &str) -> &str {
    text.char_indices().nth(NOTE_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}

/// Each line is a paragraph. `known` names terms that need no definition.
pub fn paragraphs<'a>(note: &'a str, known: &[&'static str]) -> Vec<Vec<Piece<'a>>> {
    let mut known = known.to_vec();
    let lines = shown(note).lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| pieces(line, &mut known)).collect()
}

fn pieces<'a>(mut line: &'a str, known: &mut Vec<&'static str>) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = line.split_once('`')
        && let Some((code, after)) = rest.split_once('`')
    {
        prose(before, known, &mut pieces);
        let register = crate::kinds::all_words().into_iter().find(|register| register.name == code);
        pieces.push(register.map_or(Piece::Code(code), Piece::Register));
        line = after;
    }
    prose(line, known, &mut pieces);
    pieces
}

fn prose<'a>(text: &'a str, known: &mut Vec<&'static str>, pieces: &mut Vec<Piece<'a>>) {
    let (mut done, mut next, mut in_word) = (0, 0, false);
    for (at, letter) in text.char_indices() {
        let starts_word = !std::mem::replace(&mut in_word, glossary::is_in_word(letter));
        if starts_word
            && at >= next
            && let Some((term, length)) = glossary::starting(&text[at..])
        {
            next = at + length;
            if !known.contains(&term.name) {
                known.push(term.name);
                pieces.extend([Piece::Text(&text[done..at]), Piece::Term(&text[at..next], term)]);
                done = next;
            }
        }
    }
    pieces.push(Piece::Text(&text[done..]));
}
