//! The kinds of structure that a document can hold: one module and one line of [`ALL`] each.

pub mod aql;
pub mod buffer;
pub mod config;
pub mod descriptor;
pub mod fault;
pub mod image;
pub mod kernel_code;
pub mod pm4;
pub mod policy;
pub mod program;
mod resource;
pub mod sampler;
pub mod wave;

use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind};
pub use crate::operands::{depctr, dpp, hwreg, operand, swizzle, waitcnt};
use crate::register::{self, Register};
use crate::target::{Gpu, Target};
use crate::text;

#[rustfmt::skip]
pub static ALL: &[&Kind] = &[
    &descriptor::KIND,
    &config::KIND,
    &buffer::KIND,
    &waitcnt::KIND,
    &depctr::KIND,
    &hwreg::KIND,
    &wave::KIND,
    &fault::KIND,
    &swizzle::KIND,
    &dpp::KIND,
    &policy::LOAD,
    &policy::STORE,
    &image::KIND,
    &sampler::KIND,
    &aql::KIND,
    &pm4::KIND,
    &kernel_code::KIND,
];

/// By its key, in any letter case.
pub fn named(key: &str) -> Result<&'static Kind, Diagnostic> {
    let wanted = key.trim().replace('-', "_");
    let found = ALL.iter().find(|kind| kind.key.eq_ignore_ascii_case(&wanted));
    found.copied().ok_or_else(|| {
        let keys: Vec<&str> = ALL.iter().map(|kind| kind.key).collect();
        let help = text::did_you_mean(&wanted, keys.iter().copied())
            .unwrap_or_else(|| format!("use {}", text::list(&keys, "or")));
        Diagnostic::error("unknown-kind", format!("there is no kind {}", text::quote(key)))
            .help(help)
    })
}

/// Every register, and every kind's own words, once each.
pub fn all_words() -> Vec<&'static Register> {
    let mut words: Vec<&Register> = register::all().collect();
    for word in ALL.iter().flat_map(|kind| kind.words()) {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words
}

/// Any of [`all_words`], by name or address.
pub fn find_word(gpu: &Gpu, name_or_address: &str) -> Result<&'static Register, Diagnostic> {
    register::find_among(&all_words(), gpu, name_or_address)
}

/// The first kind that has this word of its own.
pub fn owner(word: &Register) -> Option<&'static Kind> {
    ALL.iter().copied().find(|kind| kind.words().any(|own| own == word))
}

/// A document that holds this word and no other, where there can be one.
pub fn alone(target: Target, word: &'static Register, value: u32) -> Option<Document> {
    if let Some(address) = word.address(target.gpu) {
        return Some(config::stream(target, &[(address, value)]));
    }
    let document = match owner(word)? {
        kind if kind == &wave::KIND => wave::document(target, &[(word, value)]),
        kind if kind == &fault::KIND => fault::document(target, &[(word, value)]),
        kind => Document::from_dwords(kind, target, &[value]),
    };
    document.ok().filter(|document| document.index_of(word).is_some())
}
