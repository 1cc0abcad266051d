//! The kinds of structure that a document can hold: one module and one line of [`ALL`] each.

pub mod config;
pub mod descriptor;
pub mod kernel_code;

use crate::diagnostic::Diagnostic;
use crate::document::{Kind, Layout};
use crate::register::Register;
use crate::text;

#[rustfmt::skip]
pub static ALL: &[&Kind] = &[
    &descriptor::KIND,
    &config::KIND,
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

/// Every register, and every word of a fixed layout, once each.
pub fn all_words() -> Vec<&'static Register> {
    let mut words: Vec<&Register> = crate::register::all().collect();
    for kind in ALL {
        let Layout::Fixed(own) = kind.layout else { continue };
        for &(register, _) in own {
            if !words.contains(&register) {
                words.push(register);
            }
        }
    }
    words
}
