//! Registers that a text names, with their values: logs, umr, Mesa's decoder and plain prose.

mod scanner;
mod syntax;

use super::input::{Found, Input, not_used};
use super::labelled;
use super::register_map::programs;
use crate::diagnostic::Diagnostic;

use crate::kinds::config::{self, Pair};
use crate::register::graphics;
use crate::text;
use scanner::{Mention, Scanner, Written};
use syntax::{is_bare_hex, is_decimal, value_of};

pub fn read(input: &Input) -> Found {
    if !input.wants(&config::KIND) {
        return Ok(Vec::new());
    }
    let gpu = input.target.gpu;
    let Scanner { mentions, unknown, .. } = Scanner::scan(input)?;
    // radeonsi prints a pixel shader's inputs above its statistics, which take them along.
    let is_pixel_input = |mention: &Mention| {
        let inputs = [&graphics::PS_INPUT_ENA, &graphics::PS_INPUT_ADDR];
        inputs.iter().any(|register| register.is_at(gpu, mention.address))
    };
    if mentions.is_empty() || mentions.iter().all(is_pixel_input) && labelled::has_counts(input) {
        return Ok(Vec::new());
    }

    let why = format!("since they are no register that this knows on {}", gpu.name);
    let notes: Vec<Diagnostic> = not_used(unknown, &why).into_iter().collect();
    let mut readings = Vec::new();
    for (radix, how) in radixes(&mentions) {
        match pairs(input, &mentions, radix) {
            Ok(pairs) => {
                readings.push(input.reading(how, programs(input, &pairs), notes.clone())?)
            }
            Err(error) if readings.is_empty() => return Err(error),
            Err(_) => {}
        }
    }
    Ok(readings)
}

/// The ways to take digits that do not show their radix, the likelier first.
fn radixes(mentions: &[Mention]) -> Vec<(u32, &'static str)> {
    const AS_HEX: (u32, &str) = (16, "named registers, with values that lack `0x` taken as hex");
    const AS_DECIMAL: (u32, &str) =
        (10, "named registers, with values that lack `0x` taken as decimal");
    let mut open = Vec::new();
    let mut has_bare_hex = false;
    for mention in mentions {
        match mention.value {
            Written::Digits(digits) if is_decimal(digits) && digits.len() > 1 => open.push(digits),
            Written::Digits(digits) => has_bare_hex |= is_bare_hex(digits),
            Written::Word(_) => {}
        }
    }
    // A dump prints every value with eight hex digits, which need not include a letter.
    let is_word_wide = |digits: &&str| digits.len() == 8;
    if open.is_empty() {
        vec![(10, "named registers")]
    } else if has_bare_hex && open.iter().all(is_word_wide) {
        vec![AS_HEX, AS_DECIMAL]
    } else if has_bare_hex || open.iter().any(is_word_wide) {
        vec![AS_DECIMAL, AS_HEX]
    } else {
        vec![AS_DECIMAL]
    }
}

fn pairs(input: &Input, mentions: &[Mention], radix: u32) -> Result<Vec<Pair>, Diagnostic> {
    let pair = |mention: &Mention| match mention.value {
        Written::Word(word) => Ok((mention.address, word)),
        Written::Digits(digits) => match value_of(digits, radix) {
            Some(word) => Ok((mention.address, word)),
            None => {
                let message = format!("{} is not a 32-bit number", text::quote(digits));
                Err(input.about(digits, Diagnostic::error("bad-hex", message)))
            }
        },
    };
    mentions.iter().map(pair).collect()
}
