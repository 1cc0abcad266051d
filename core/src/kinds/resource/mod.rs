//! What buffer and image resources share: formats, and the choice of channels.

pub mod formats;

use crate::bits::{Field, field};
use crate::diagnostic::Diagnostic;
use crate::document::{Amount, Document, Hit, Rule};
use crate::register::{Handle, Register};
use crate::target::{Cap, Gpu};
use crate::text;

const SOURCES: &[&str] = &["zero", "one", "", "", "X", "Y", "Z", "W"];
/// A letter for each value of a selector. The two that are reserved have a question mark.
const LETTERS: &str = "01??XYZW";

pub const fn selectors(on: Cap) -> [Field; 4] {
    const MEANING: &str = "What a formatted load puts in this channel of its result: a constant, \
        or a channel of the data. Plain loads and stores ignore it.";
    [
        field("DST_SEL_X", 2, 0, "Result X", MEANING).values(SOURCES).on(on),
        field("DST_SEL_Y", 5, 3, "Result Y", MEANING).values(SOURCES).on(on),
        field("DST_SEL_Z", 8, 6, "Result Z", MEANING).values(SOURCES).on(on),
        field("DST_SEL_W", 11, 9, "Result W", MEANING).values(SOURCES).on(on),
    ]
}

pub const SWIZZLE_MEANING: &str =
    "Where each of a formatted load's four results comes from: X, Y, Z, W, or the constant 0 or 1.";

/// Such as `XYZ1`.
pub fn read_swizzle(document: &Document, selectors: &[Handle]) -> Option<Amount> {
    let letter = |&selector: &Handle| LETTERS.chars().nth(document.bits(selector)? as usize);
    selectors.iter().map(letter).collect::<Option<String>>().map(Amount::Text)
}

pub fn write_swizzle(
    document: &mut Document,
    selectors: &[Handle],
    typed: &str,
) -> Result<(), Diagnostic> {
    let number = |letter: char| LETTERS.find(letter.to_ascii_uppercase()).filter(|_| letter != '?');
    let numbers: Option<Vec<usize>> = typed.chars().map(number).collect();
    let Some(numbers) = numbers.filter(|numbers| numbers.len() == selectors.len()) else {
        let message = format!("swizzle cannot be {}", text::quote(typed));
        let help = "give four of X, Y, Z, W, 0 and 1, as in `XYZ1`";
        return Err(Diagnostic::error("out-of-range", message).help(help));
    };
    for (&selector, number) in selectors.iter().zip(numbers) {
        document.put(selector, number as u32);
    }
    Ok(())
}

/// Each format's name, with its bits. Before GFX10 the number format is below the data format.
pub fn format_names(gpu: &Gpu, register: &Register) -> Vec<(String, u64)> {
    let named = |field: &'static Field| {
        let numbered = field.values.iter().copied().zip(0u64..);
        numbered.filter(|(name, _)| !name.is_empty())
    };
    if let Some(unified) = register.field(gpu, "FORMAT") {
        return named(unified).map(|(name, bits)| (name.to_owned(), bits)).collect();
    }
    let both = register.field(gpu, "DATA_FORMAT").zip(register.field(gpu, "NUM_FORMAT"));
    let Some((data, number)) = both else { return Vec::new() };
    let mut names = vec![("INVALID".to_owned(), 0)];
    for (layout, high) in named(data).skip(1) {
        for (reading, low) in named(number) {
            names.push((format!("{layout}_{reading}"), high << number.width() | low));
        }
    }
    names
}

pub const FORMAT_MEANING: &str = "The width of each channel, from the top bit down, and how its \
    bits are read as a number.";

/// Drivers bind all zeros on purpose.
pub fn is_null(document: &Document) -> bool {
    document.bytes().iter().all(|&byte| byte == 0)
}

pub const NULL_RESOURCE: Rule = Rule::note("null-resource", |document| {
    let message = "every word is 0, as drivers write for a binding that holds nothing";
    is_null(document).then(|| Hit::new(message))
});
