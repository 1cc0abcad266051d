//! Bytes as instructions. Most words are one, so little but a sound whole is evidence.

use super::meaning::{Bytes, Evidence, Meaning, Meanings};
use super::streams;
use crate::diagnostic::Severity;
use crate::isa::{Class, Instruction};
use crate::read::paste::code;
use crate::read::paste::input::Input;

/// Longer lists must end a wave somewhere.
const FEW_BYTES: usize = 32;

fn is_only_a_list(source: &str) -> bool {
    let inside = source.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.is_some_and(|inside| inside.trim_start().starts_with("0x"))
}

fn as_code(bytes: &Bytes, input: &Input) -> Option<Meaning> {
    // A run of plain digits is as likely a hash or an id.
    let most = if input.lower().contains("0x") { FEW_BYTES } else { 8 };
    let is_few = (bytes.is_bare || is_only_a_list(input.text)) && bytes.data.len() <= most;
    let is_sound = |code: &[Instruction]| {
        let has_blank = code.iter().any(|instruction| instruction.words() == [0]);
        let ends = code.iter().any(|instruction| instruction.is(Class::END));
        !has_blank && (ends || is_few)
    };
    let target = code::likeliest(bytes.data, input, is_sound).filter(|_| !bytes.data.is_empty())?;
    let what = if bytes.data.len() == 4 { "an instruction" } else { "machine code" };
    Some(Meaning {
        evidence: Evidence::Guess,
        reading: code::of_bytes(bytes.data, input, target, what).ok()?,
    })
}

/// A bare word or two are taken for registers only where that gives no warning.
pub fn or_registers(bytes: &Bytes, input: &Input) -> Meanings {
    let mut meanings = streams::bare_words(bytes, input)?;
    let Some(mut code) = as_code(bytes, input) else { return Ok(meanings) };
    for meaning in &mut meanings {
        match meaning.reading.diagnostics().iter().any(|said| said.severity == Severity::Warning) {
            true => meaning.evidence = Evidence::Offer,
            false => code.evidence = Evidence::Offer,
        }
    }
    meanings.push(code);
    Ok(meanings)
}
