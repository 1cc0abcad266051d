//! The terms of art in a note's prose. The page reads its Markdown.

use super::glossary::{self, Term};
use crate::kinds;
use crate::limits::lesson::NOTE_CHARACTERS;
use crate::register::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The first use of a term of art, as it was written.
    Term(&'a str, &'static Term),
}

/// The part of `text` that the page shows.
pub fn shown(text: &str) -> &str {
    text.char_indices().nth(NOTE_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}

/// The register that a piece of code names in full.
pub fn register_named(code: &str) -> Option<&'static Register> {
    kinds::all_words().into_iter().find(|register| register.name == code)
}

/// `known` names terms that need no definition, and gains those that are found.
pub fn pieces<'a>(prose: &'a str, known: &mut Vec<&'static str>) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut written = 0;
    let mut end_of_term = 0;
    for (at, _) in prose.char_indices() {
        if at < end_of_term || prose[..at].ends_with(glossary::is_in_word) {
            continue;
        }
        let Some((term, length)) = glossary::starting(&prose[at..]) else { continue };
        end_of_term = at + length;
        if !known.contains(&term.name) {
            known.push(term.name);
            pieces.push(Piece::Text(&prose[written..at]));
            pieces.push(Piece::Term(&prose[at..end_of_term], term));
            written = end_of_term;
        }
    }
    pieces.push(Piece::Text(&prose[written..]));
    pieces
}
