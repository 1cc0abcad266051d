//! What the kinds that are one operand of an instruction share.

pub mod quad;

use crate::bits::Field;
use crate::diagnostic::{self, Diagnostic};
use crate::document::{Document, Hit, Kind, Rule, Text};
use crate::register::Register;
use crate::target::{Cap, Target};
use crate::text::{self, Cursor};

/// The word of a 16-bit operand.
pub const fn immediate(
    name: &'static str,
    title: &'static str,
    on: Cap,
    fields: &'static [&'static [Field]],
) -> Register {
    Register { name, title, on, width: 16, addresses: &[], fields }
}

/// Reads a text that is one operand and nothing else, though it may be broken over lines.
pub fn parse(
    target: Target,
    source: &str,
    read: impl Fn(Target, &mut Cursor) -> Result<Document, Diagnostic>,
) -> Result<Document, Diagnostic> {
    let line = text::without_comment(source).replace(['\n', '\r'], " ");
    let mut cursor = Cursor::new(line.trim_end());
    let whole = read(target, &mut cursor).and_then(|document| cursor.finish().map(|()| document));
    whole.map_err(|mut error| {
        diagnostic::number_lines(std::slice::from_mut(&mut error), source);
        error
    })
}

pub fn from_number(
    kind: &'static Kind,
    target: Target,
    number: u32,
) -> Result<Document, Diagnostic> {
    Document::from_dwords(kind, target, &[number])
}

pub fn number(document: &Document) -> u32 {
    document.dwords()[0]
}

/// A 16-bit operand from its bytes, for a layout that depends on them.
pub fn number_in(bytes: &[u8]) -> u32 {
    u32::from(bytes[0]) | u32::from(bytes[1]) << 8
}

/// The operand as LLVM spells it, for a kind that has one.
pub fn printed(document: &Document) -> String {
    document.operand().unwrap_or_default()
}

/// What the printed operand assembles to, where that is another number.
fn reassembled(document: &Document) -> Option<u32> {
    let parse = document.kind.operand.as_ref()?.parse;
    let again = parse(document.target, &printed(document)).ok()?;
    Some(number(&again)).filter(|&again| again != number(document))
}

/// A spelling that keeps every bit.
pub fn exact(document: &Document) -> String {
    match reassembled(document) {
        Some(_) => format!("{:#x}", number(document)),
        None => printed(document),
    }
}

pub const OPERAND: Text = Text { title: "Operand", write: printed };

pub const INEXPRESSIBLE: Rule = Rule::note("inexpressible-bits", |document| {
    let again = reassembled(document)?;
    let number = number(document);
    let message = format!("LLVM's text for {number:#x} assembles to {again:#x}");
    Some(Hit::new(message).help("write the number to keep every bit"))
});

/// The refusal of a change of GPU, when nothing there does the same.
pub fn no_equivalent(document: &Document, target: Target) -> Diagnostic {
    let message = format!("{} has no equivalent of {}", target.gpu.name, printed(document));
    Diagnostic::error("no-equivalent", message)
}
