//! Search over every kind, register, field, directive, R600 opcode and term.

mod index;
mod instructions;

pub use index::{Entry, Place, index};
pub use instructions::{example_of, instructions};

use index::Lower;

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
    let words: Vec<Word> = words_of(&query).into_iter().map(Word::new).collect();
    let total = |entry: &Entry| words.iter().map(|word| word.distance(entry)).sum::<usize>();
    let has_all = |entry: &&Entry| words.iter().all(|word| word.distance(entry) != MISSING);
    let has_some =
        |entry: &&Entry| words.iter().any(|word| word.names(entry) || word.distance(entry) == 0);
    let mut found: Vec<&Entry> = index.iter().filter(has_all).collect();
    if found.is_empty() {
        found = index.iter().filter(has_some).collect();
    }
    // What the document has comes ahead of a match that is one step closer.
    let rank = |entry: &Entry| 2 * total(entry) + if entry.is_here { 0 } else { 3 };
    found.sort_by_key(|entry| (rank(entry), !entry.is_here));
    found
}

fn words_of(query: &str) -> Vec<&str> {
    let is_between = |letter: char| letter.is_whitespace() || ".,?!:;=`\"()".contains(letter);
    let all: Vec<&str> = query.split(is_between).filter(|word| !word.is_empty()).collect();
    let is_telling = |word: &&str| !FILLERS.split(' ').any(|filler| filler == *word);
    let telling: Vec<&str> = all.iter().copied().filter(is_telling).collect();
    if telling.is_empty() { all } else { telling }
}

/// A word of the query.
struct Word<'a> {
    text: &'a str,
    /// Without the `s` of a plural.
    stem: &'a str,
    /// What it could be as an address: `0xb84c`, `0000b84c`, `47180` or Mesa's `R_00B84C_NAME`.
    numbers: [Option<u32>; 2],
}

impl Word<'_> {
    fn new(text: &str) -> Word<'_> {
        let of_mesa = text.strip_prefix("r_").and_then(|rest| rest.split('_').next());
        let bare = Some(text).filter(|text| text.len() >= 4);
        let digits = of_mesa.or(text.strip_prefix("0x")).or(bare);
        let in_hex = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let stem = text.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(text);
        Word { text, stem, numbers: [in_hex, text.parse().ok()] }
    }

    /// From 0, for the entry's own name or address.
    fn distance(&self, entry: &Entry) -> usize {
        let Lower { name, aliases, context, meaning } = &entry.lower;
        let bare_names = [name.strip_prefix(PREFIX), name.strip_prefix('.'), Some(name.as_str())];
        let is_at = self.numbers.iter().flatten().any(|number| entry.numbers.contains(number));
        // An operand goes by the name of its instruction too, as in `s_waitcnt`.
        let is_instruction = self.text.strip_prefix("s_") == Some(name);
        if is_at || is_instruction || bare_names.contains(&Some(self.text)) {
            0
        } else if name.contains(self.stem) || aliases.iter().any(|alias| alias == self.stem) {
            1
        } else if aliases.iter().any(|alias| alias.contains(self.stem)) {
            2
        } else if context.contains(self.stem) {
            3
        } else if meaning.contains(self.stem) {
            4
        } else {
            MISSING
        }
    }

    /// Whether it is a whole part of one of the entry's names.
    fn names(&self, entry: &Entry) -> bool {
        let names = entry.lower.aliases.iter().chain([&entry.lower.name]);
        let mut parts = names.flat_map(|name| name.split([' ', '_', '.']));
        self.text.len() > 2 && parts.any(|part| part == self.text)
    }
}
