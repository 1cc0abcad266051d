//! Search over every register, field, directive and term.

use super::glossary::{TERMS, Term};
use super::stage::Spot;
use crate::document::{Document, Kind};
use crate::kinds::descriptor::directive::{self, PREFIX};
use crate::register::{self, Register, compute};
use crate::target::{self, Cap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Bits(Spot),
    Kind(&'static Kind),
    Term(&'static Term),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: &'static str,
    pub name: String,
    /// Its register and the GPUs that have it.
    pub context: String,
    pub meaning: &'static str,
    pub place: Place,
    /// Whether the given document has it.
    pub is_here: bool,
    /// Further names and addresses, in lower case.
    aliases: String,
}

pub fn index(document: Option<&Document>) -> Vec<Entry> {
    let entry = |kind, name: String, spot: Spot, on: Cap, meaning, aliases: String| {
        let on = on.and(spot.register.on);
        let within = spot.field.map_or(String::new(), |_| format!("{} · ", spot.register.name));
        let holds = |document: &Document| {
            document.gpu().has(on) && document.index_of(spot.register).is_some()
        };
        Entry {
            kind,
            name,
            context: within + &target::describe(on),
            meaning,
            place: Place::Bits(spot),
            is_here: document.is_some_and(holds),
            aliases: aliases.to_lowercase(),
        }
    };
    let mut entries: Vec<Entry> = crate::kinds::ALL.iter().copied().map(kind_entry).collect();
    for register in crate::kinds::all_words() {
        let whole = Spot { register, field: None };
        let (name, title) = (register.name.into(), register.title);
        entries.push(entry("register", name, whole, register.on, title, addresses(register)));
        let mut seen = Vec::new();
        for field in register.rows() {
            let rows = register.rows().filter(|row| row.name == field.name);
            let on = rows.fold(field.on, |on, row| on.or(row.on));
            if !seen.contains(&field.name) && on.and(register.on) != target::cap::NONE {
                seen.push(field.name);
                let spot = Spot { register, field: Some(field.name) };
                let aliases = [field.alias, field.label].join(" ");
                entries.push(entry("field", field.name.into(), spot, on, field.meaning, aliases));
            }
        }
    }
    for spec in directive::all() {
        let name = [PREFIX, spec.directive.name].concat();
        if entries.iter().any(|known| known.name == name) {
            continue;
        }
        let on_of = |spec: directive::Spec| {
            spec.place.map_or(spec.directive.on, |(_, field)| field.on.and(spec.directive.on))
        };
        let same = directive::all().filter(|other| other.directive.name == spec.directive.name);
        let on = same.map(on_of).fold(on_of(spec), Cap::or);
        let (register, field, meaning) = match spec.place {
            Some((word, field)) => {
                (crate::kinds::descriptor::WORDS[word].0, field.name, field.meaning)
            }
            None => (
                &compute::RSRC1,
                register::fields::SGPRS.name,
                "It has no bits of its own, and bears on the SGPR count.",
            ),
        };
        let spot = Spot { register, field: Some(field) };
        entries.push(entry("directive", name, spot, on, meaning, field.into()));
    }
    entries.extend(TERMS.iter().map(|term| Entry {
        kind: "term",
        name: term.name.into(),
        context: String::new(),
        meaning: term.definition,
        place: Place::Term(term),
        is_here: false,
        aliases: term.also.join(" "),
    }));
    entries
}

fn kind_entry(kind: &'static Kind) -> Entry {
    let values: Vec<&str> = kind.values.iter().map(|value| value.name).collect();
    Entry {
        kind: "kind",
        name: kind.key.into(),
        context: format!("{} · {}", kind.title, target::describe(kind.on)),
        meaning: kind.about,
        place: Place::Kind(kind),
        is_here: false,
        aliases: format!("{} {}", kind.title.to_lowercase(), values.join(" ")),
    }
}

/// As bytes and as dwords.
fn addresses(register: &Register) -> String {
    let both = |&(_, address): &(Cap, u32)| format!("{address:#x} {address} {:#x}", address / 4);
    register.addresses.iter().map(both).collect::<Vec<_>>().join(" ")
}

/// The entries that have every word of `query`, best first.
pub fn find<'a>(index: &'a [Entry], query: &str) -> Vec<&'a Entry> {
    let query = query.to_lowercase();
    let words: Vec<&str> = query.split([' ', '.']).filter(|word| !word.is_empty()).collect();
    let distance = |entry: &Entry| {
        let name = entry.name.to_lowercase();
        let of_word = |word: &&str| {
            let tests = [
                name.trim_start_matches(PREFIX) == *word || name.trim_start_matches('.') == *word,
                name.contains(word),
                entry.aliases.contains(word),
                entry.context.to_lowercase().contains(word),
                entry.meaning.to_lowercase().contains(word),
            ];
            tests.iter().position(|&passes| passes)
        };
        words.iter().map(of_word).sum::<Option<usize>>()
    };
    let mut found: Vec<_> = index.iter().filter_map(|each| Some((distance(each)?, each))).collect();
    found.sort_by_key(|&(distance, entry)| {
        (2 * distance + 3 * usize::from(!entry.is_here), !entry.is_here)
    });
    found.into_iter().map(|(_, entry)| entry).collect()
}
