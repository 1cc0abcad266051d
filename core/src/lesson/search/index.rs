//! Everything that search can find.

use crate::document::{Document, Kind};
use crate::kinds::descriptor::WORDS;
use crate::kinds::descriptor::directive::{self, PREFIX, Spec};
use crate::lesson::glossary::{TERMS, Term};
use crate::lesson::stage::Spot;
use crate::register::{Register, compute, fields};
use crate::target::{self, Cap, cap};
use crate::{kinds, r600};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Bits(Spot),
    Kind(&'static Kind),
    Term(&'static Term),
    /// The R600 language's reference.
    R600,
    /// By its mnemonic.
    Instruction(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: &'static str,
    pub name: String,
    /// Its register, its address and the GPUs that have it.
    pub context: String,
    pub meaning: &'static str,
    pub place: Place,
    /// Whether the given document has it.
    pub is_here: bool,
    pub(super) lower: Lower,
    /// A register's addresses, in bytes and in dwords.
    pub(super) numbers: Vec<u32>,
}

/// An entry's texts in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Lower {
    pub name: String,
    pub aliases: Vec<String>,
    pub context: String,
    pub meaning: String,
}

impl Entry {
    pub(super) fn new(
        kind: &'static str,
        name: &str,
        meaning: &'static str,
        place: Place,
    ) -> Entry {
        Entry {
            kind,
            name: name.to_owned(),
            context: String::new(),
            meaning,
            place,
            is_here: false,
            lower: Lower {
                name: name.to_lowercase(),
                meaning: meaning.to_lowercase(),
                ..Lower::default()
            },
            numbers: Vec::new(),
        }
    }

    fn also(mut self, aliases: &[&str]) -> Entry {
        self.lower.aliases = aliases.iter().map(|alias| alias.to_lowercase()).collect();
        self
    }

    /// Says where its bits are.
    fn at(mut self, spot: Spot, on: Cap, document: Option<&Document>) -> Entry {
        let register = spot.register;
        let on = on.and(register.on);
        let here = document.filter(|it| it.gpu().has(on) && it.index_of(register).is_some());
        let first_address = register.addresses.first().map(|&(_, address)| address);
        let address = document.and_then(|it| register.address(it.gpu())).or(first_address);
        let parts = [
            spot.field.map(|_| register.name.to_owned()),
            address.map(|address| format!("{address:#x}")),
            Some(target::describe(on)),
        ];
        self.context = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        self.is_here = here.is_some();
        self
    }
}

pub fn index(document: Option<&Document>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = kinds::ALL.iter().copied().map(of_kind).collect();
    for register in kinds::all_words() {
        entries.push(of_register(register, document));
        entries.extend(of_fields(register, document));
    }
    for spec in directive::all() {
        let entry = of_directive(spec, document);
        if entries.iter().all(|known| known.name != entry.name) {
            entries.push(entry);
        }
    }
    entries.extend(TERMS.iter().map(of_term));
    entries.extend(r600::opcodes().into_iter().map(of_opcode));
    for entry in &mut entries {
        entry.lower.context = entry.context.to_lowercase();
    }
    entries
}

fn of_kind(kind: &'static Kind) -> Entry {
    let mut aliases: Vec<&str> = kind.values.iter().map(|value| value.name).collect();
    aliases.push(kind.title);
    let entry = Entry::new("kind", kind.key, kind.about, Place::Kind(kind)).also(&aliases);
    Entry { context: format!("{} · {}", kind.title, target::describe(kind.on)), ..entry }
}

fn of_register(register: &'static Register, document: Option<&Document>) -> Entry {
    let spot = Spot { register, field: None };
    let entry = Entry::new("register", register.name, register.title, Place::Bits(spot));
    let addresses = register.addresses.iter().flat_map(|&(_, address)| [address, address / 4]);
    Entry { numbers: addresses.collect(), ..entry.at(spot, register.on, document) }
}

/// A field that moves has several rows, and one entry.
fn of_fields(register: &'static Register, document: Option<&Document>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for field in register.rows() {
        let rows = register.rows().filter(|row| row.name == field.name);
        let on = rows.fold(field.on, |on, row| on.or(row.on));
        if on.and(register.on) == cap::NONE || entries.iter().any(|it| it.name == field.name) {
            continue;
        }
        let spot = Spot { register, field: Some(field.name) };
        let entry = Entry::new("field", field.name, field.meaning, Place::Bits(spot));
        entries.push(entry.also(&[field.alias, field.label]).at(spot, on, document));
    }
    entries
}

fn of_directive(spec: Spec, document: Option<&Document>) -> Entry {
    let same = directive::all().filter(|other| other.directive.name == spec.directive.name);
    let on = same.map(|other| other.on()).fold(spec.on(), Cap::or);
    let (register, field, meaning) = match spec.place {
        Some((word, field)) => (WORDS[word].0, field.name, field.meaning),
        None => {
            let meaning = "It has no bits of its own, and bears on the SGPR count.";
            (&compute::RSRC1, fields::SGPRS.name, meaning)
        }
    };
    let spot = Spot { register, field: Some(field) };
    let name = [PREFIX, spec.directive.name].concat();
    Entry::new("directive", &name, meaning, Place::Bits(spot)).also(&[field]).at(spot, on, document)
}

fn of_term(term: &'static Term) -> Entry {
    let aliases = [term.also, &[term.in_cuda]].concat();
    Entry::new("term", term.name, term.definition, Place::Term(term)).also(&aliases)
}

fn of_opcode(name: &'static str) -> Entry {
    let (meaning, on) = r600::describe_opcode(name);
    Entry { context: target::describe(on), ..Entry::new("opcode", name, meaning, Place::R600) }
}
