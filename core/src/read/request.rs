//! Input whose kind the user has named.

use super::asm;
use super::outcome::Outcome;
use crate::diagnostic::Diagnostic;
use crate::document::{self, Document, Kind};
use crate::kinds::config::{self, Program, gcn};
use crate::kinds::descriptor;
use crate::target::Target;
use crate::text;

/// From 32-bit words as people type them, the first first.
pub fn decode(kind: &'static Kind, target: Target, typed: &str) -> Outcome {
    Outcome::of(target, dwords(typed).and_then(|words| Document::from_dwords(kind, target, &words)))
}

/// Numbers as C writes them, or a row of a dump: words of eight hex digits with no `0x`.
pub fn dwords(typed: &str) -> Result<Vec<u32>, Diagnostic> {
    let items = text::items(typed);
    let is_padded_hex = |item: &&str| item.len() == 8 && !item.contains(['x', 'X']);
    let cannot_be_decimal =
        |item: &&str| item.starts_with('0') || item.contains(|c: char| c.is_ascii_alphabetic());
    let is_dump = items.iter().all(is_padded_hex) && items.iter().any(cannot_be_decimal);
    let read = |item: &str| {
        let word = if is_dump { text::hex_number(item) } else { text::assembly_word(item) };
        word.ok_or_else(|| {
            Diagnostic::error("bad-hex", format!("{} is not a 32-bit number", text::quote(item)))
                .help("write hex with `0x` in front")
        })
    };
    items.into_iter().map(read).collect()
}

/// From `NAME=VALUE` settings, or from the text in which the kind is usually written.
pub fn encode(kind: &'static Kind, target: Target, source: &str) -> Outcome {
    if let Err(error) = kind.require_on(target) {
        return Outcome::refused(Some(target), error);
    }
    if kind == &descriptor::KIND && source.contains(".amdhsa_kernel") {
        return asm::assemble(source, &asm::Options { target, ..asm::Options::default() });
    }
    if kind == &config::KIND && source.contains('{') {
        return encode_program(target, source);
    }
    let built = match &kind.operand {
        Some(operand) if document::assignments(source).is_none() => (operand.parse)(target, source),
        _ if source.trim().is_empty() => Document::blank(kind, target),
        _ => Document::assigned(kind, target, source),
    };
    Outcome::of(target, built)
}

/// The stream for a program in JSON, with what lint says and where LLVM 22 is wrong about it.
pub fn encode_program(target: Target, json: &str) -> Outcome {
    let program = match Program::from_json(json) {
        Ok(program) => program,
        Err(error) => return Outcome::refused(Some(target), error),
    };
    let mut outcome = Outcome::of(target, config::encode(target, &program));
    if !outcome.documents.is_empty() {
        outcome.diagnostics.splice(0..0, gcn::llvm_faults(target.gpu, &program));
    }
    outcome
}
