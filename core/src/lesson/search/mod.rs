//! Search over every kind, register, field, directive, R600 opcode and term.

mod index;

pub use index::{Entry, Place, index};

use crate::kinds::descriptor::directive::PREFIX;

/// Words of a question that say nothing of its subject.
const FILLERS: &str = "a an and are can do does for get how i in is it many me mean means much my \
    of on set the this to what what's when where which why with";

/// A word that an entry lacks costs more than any match.
const MISSING: usize = 8;

/// The entries that have every word of `query`, best first. If none does, those that are named by
/// some of its words.
pub fn find<'a>(index: &'a [Entry], query: &str) -> Vec<&'a Entry> {
    let query = query.to_lowercase();
    let words = words_of(&query);
    let mut complete = Vec::new();
    let mut partial = Vec::new();
    for entry in index {
        let distances: Vec<usize> = words.iter().map(|word| distance(entry, word)).collect();
        let total: usize = distances.iter().sum();
        if !distances.contains(&MISSING) {
            complete.push((total, entry));
        } else if words.iter().any(|word| is_named_by(entry, word)) {
            partial.push((total, entry));
        }
    }
    let mut found = if complete.is_empty() { partial } else { complete };
    // What the document has comes ahead of a match that is one step closer.
    let rank = |total: usize, entry: &Entry| 2 * total + if entry.is_here { 0 } else { 3 };
    found.sort_by_key(|&(total, entry)| (rank(total, entry), !entry.is_here));
    found.into_iter().map(|(_, entry)| entry).collect()
}

fn words_of(query: &str) -> Vec<&str> {
    let is_between = |letter: char| letter.is_whitespace() || ".,?!:;=`\"()".contains(letter);
    let all: Vec<&str> = query.split(is_between).filter(|word| !word.is_empty()).collect();
    let is_telling = |word: &&str| !FILLERS.split(' ').any(|filler| filler == *word);
    let telling: Vec<&str> = all.iter().copied().filter(is_telling).collect();
    if telling.is_empty() { all } else { telling }
}

/// What a word could be as an address: `0xb84c`, `0000b84c`, `47180` or Mesa's `R_00B84C_NAME`.
fn numbers_in(word: &str) -> [Option<u32>; 2] {
    let of_mesa = word.strip_prefix("r_").and_then(|rest| rest.split('_').next());
    let bare = Some(word).filter(|word| word.len() >= 4);
    let digits = of_mesa.or(word.strip_prefix("0x")).or(bare);
    [digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()), word.parse().ok()]
}

/// From 0, for the entry's own name or address.
fn distance(entry: &Entry, word: &str) -> usize {
    let name = entry.name.to_lowercase();
    let is_at = |number: u32| entry.numbers.contains(&number);
    let is_name = name.trim_start_matches(PREFIX) == word || name.trim_start_matches('.') == word;
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word);
    if is_name || numbers_in(word).into_iter().flatten().any(is_at) {
        0
    } else if name.contains(stem) {
        1
    } else if entry.aliases.contains(stem) {
        2
    } else if entry.context.to_lowercase().contains(stem) {
        3
    } else if entry.meaning.to_lowercase().contains(stem) {
        4
    } else {
        MISSING
    }
}

/// Whether a word is the entry's address, or a whole part of one of its names.
fn is_named_by(entry: &Entry, word: &str) -> bool {
    let names = format!("{} {}", entry.name.to_lowercase(), entry.aliases);
    let is_part = word.len() > 2 && names.split([' ', '_', '.']).any(|part| part == word);
    is_part || distance(entry, word) == 0
}
