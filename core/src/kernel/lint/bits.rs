//! Rules on bits that should not be set at all.

use crate::bits::Field;
use crate::document::{Document, Hit, Rule, Word};
use crate::kinds::pm4;
use crate::text;

pub static RULES: &[Rule] = &[
    Rule::warning("reserved-bits", reserved_bits).fix(|document| {
        for word in document.clone().words() {
            let reserved = word.register.reserved_mask(document.gpu());
            if word.value & reserved != 0 && !pm4::body::is_open_ended(word.register) {
                document.set_word(word.index, word.value & !reserved);
            }
        }
        document.clear_stray_bytes();
    }),
    Rule::warning("filled-at-launch", filled_at_launch).fix(|document| {
        for (word, field) in launch_fields(&document.clone()) {
            document.set_bits(word.index, field, 0);
        }
    }),
];

fn reserved_bits(document: &Document) -> Option<Hit> {
    let mut places = Vec::new();
    for word in document.words().filter(|word| word.value != 0).take(64) {
        let set = word.value & word.register.reserved_mask(document.gpu());
        if set != 0 && !pm4::body::is_open_ended(word.register) {
            places.push(format!("{set:#x} of {}", word.register.name));
        }
    }
    if let Some(byte) = document.stray_bytes().first() {
        places.push(format!("byte {byte}"));
    }
    if places.is_empty() {
        return None;
    }
    let message = format!(
        "reserved bits are set ({}); the bytes may be damaged, or meant for another GPU than {}",
        places.join(", "),
        document.gpu().name
    );
    Some(Hit::new(message).help("clear them"))
}

/// The fields of a descriptor that are set though they belong to the command processor.
fn launch_fields(document: &Document) -> impl Iterator<Item = (Word, &'static Field)> {
    // Compilers for code object v2 set some of them themselves.
    let applies = document.is_kernel() && document.cov > 2;
    let words = document.words().filter(move |word| word.value != 0 && applies);
    words.flat_map(|word| {
        let set = move |field: &&Field| field.filled_at_launch && field.get(word.value) != 0;
        word.register.fields(document.gpu()).filter(set).map(move |field| (word, field))
    })
}

fn filled_at_launch(document: &Document) -> Option<Hit> {
    let (word, first) = launch_fields(document).next()?;
    let names: Vec<&str> = launch_fields(document).map(|(_, field)| field.name).collect();
    let message = format!(
        "{} must be 0 in a descriptor: the command processor fills that in at launch",
        text::list(&names, "and")
    );
    Some(Hit { field: Some((word.register, first.name)), ..Hit::new(message).help("set to 0") })
}
