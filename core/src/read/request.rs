//! Input whose kind the user has named.

use super::{Reading, asm, paste};
use crate::diagnostic::Diagnostic;
use crate::document::{self, Document, Kind, rule};
use crate::kinds::config::{self, Program, gcn};
use crate::kinds::descriptor;
use crate::target::Target;
use crate::text;

/// From 32-bit words as people type them, the first first.
pub fn decode(kind: &'static Kind, target: Target, typed: &str) -> Reading {
    Reading::of_result(
        target,
        dwords(typed).and_then(|words| Document::from_dwords(kind, target, &words)),
    )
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
pub fn encode(kind: &'static Kind, source: &str, options: &asm::Options) -> Reading {
    let target = options.target;
    if let Err(error) = kind.require_on(target) {
        return Reading::refused(Some(target), error);
    }
    if kind == &descriptor::KIND && !is_settings(source) {
        return paste::assemble(source, options);
    }
    if kind == &config::KIND && source.contains('{') {
        return encode_program(target, source);
    }
    let built = match &kind.operand {
        Some(operand) if document::assignments(source).is_none() => (operand.parse)(target, source),
        _ if source.trim().is_empty() => Document::blank(kind, target),
        _ => Document::assigned(kind, target, source),
    };
    Reading::of_result(target, built)
}

/// The stream for a program in JSON, and where LLVM 22 is wrong about it.
pub fn encode_program(target: Target, json: &str) -> Reading {
    let program = match Program::from_json(json) {
        Ok(program) => program,
        Err(error) => return Reading::refused(Some(target), error),
    };
    let mut reading = Reading::of_result(target, config::encode(target, &program));
    if reading.error().is_none() {
        let faults = rule::apply(gcn::LLVM_FAULTS, &(target.gpu, program));
        reading.remarks.extend(faults.into_iter().map(|fault| fault.diagnostic));
    }
    reading
}

/// Assembly can hold `NAME=VALUE` too, but has a directive that opens a block or a file.
fn is_settings(source: &str) -> bool {
    const MOST_BYTES: usize = 64 << 10;
    let has_directive =
        || [".amdhsa_kernel", ".include"].iter().any(|it| source.to_ascii_lowercase().contains(it));
    source.len() <= MOST_BYTES
        && !has_directive()
        && (source.trim().is_empty() || document::assignments(source).is_some())
}
