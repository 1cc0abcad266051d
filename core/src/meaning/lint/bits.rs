//! Rules on bits that should not be set at all.

use super::{Hit, Rule};
use crate::bits::Field;
use crate::document::{Body, Document, Word};
use crate::kinds::descriptor::block::Block;
use crate::kinds::descriptor::{SIZE, print, word_at};
use crate::text;

pub static RULES: &[Rule] = &[
    Rule::warning("reserved-bits", reserved_bits).fix(|document| {
        for word in document.clone().words() {
            document
                .set_word(word.index, word.value & !word.register.reserved_mask(document.gpu()));
        }
        if let Body::Descriptor(descriptor) = &mut document.body {
            (0..SIZE)
                .filter(|&byte| word_at(byte).is_none())
                .for_each(|byte| descriptor.bytes[byte] = 0);
        }
    }),
    Rule::warning("filled-at-launch", filled_at_launch).fix(|document| {
        for (word, field) in launch_fields(&document.clone()) {
            document.set_bits(word.index, field, 0);
        }
    }),
    Rule::note(print::INEXPRESSIBLE, |document| {
        let descriptor = document.descriptor()?;
        let message = Block::of(document, descriptor).inexpressible(descriptor)?.message;
        Some(Hit { field: None, message, help: None })
    }),
];

fn reserved_bits(document: &Document) -> Option<Hit> {
    let mut places = Vec::new();
    for word in document.words().filter(|word| word.value != 0).take(64) {
        let set = word.value & word.register.reserved_mask(document.gpu());
        if set != 0 {
            places.push(format!("{set:#x} of {}", word.register.name));
        }
    }
    if let Some(descriptor) = document.descriptor() {
        let byte = (0..SIZE).find(|&byte| descriptor.bytes[byte] != 0 && word_at(byte).is_none());
        places.extend(byte.map(|byte| format!("byte {byte}")));
    }
    (!places.is_empty()).then(|| Hit {
        field: None,
        message: format!("reserved bits are set ({}); the bytes may be damaged, or meant for another GPU than {}", places.join(", "), document.gpu().name),
        help: Some("clear them".to_owned()),
    })
}

/// The fields of a descriptor that are set though they belong to the command processor.
fn launch_fields(document: &Document) -> impl Iterator<Item = (Word, &'static Field)> {
    // Compilers for code object v2 set some of them themselves.
    let applies = document.descriptor().is_some_and(|descriptor| descriptor.cov > 2);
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
    Some(Hit::new((word.register, first.name), message).help("set to 0"))
}
