//! A place in code that holds an operand or a resource.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind};
use crate::kinds::buffer;
use crate::target::Target;
use crate::text;

/// A place in the text that holds a structure of some kind.
pub struct Mention<'a> {
    pub kind: &'static Kind,
    pub text: &'a str,
    pub holds: Holds<'a>,
    /// What else is there that bears on it, and is not shown.
    pub remark: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Holds<'a> {
    Operand(&'a str),
    Words(Vec<u32>),
    /// The arguments of `make_buffer_rsrc`, where they are constants.
    Resource {
        base: Option<u64>,
        stride: u32,
        records: Option<u64>,
        flags: u32,
    },
    /// An argument that is no constant.
    Unknown(&'a str),
    /// An instruction with a plain count, and what it does.
    NoFields(String),
}

impl<'a> Mention<'a> {
    pub fn new(kind: &'static Kind, text: &'a str, holds: Holds<'a>) -> Mention<'a> {
        Mention { kind, text, holds, remark: None }
    }

    pub fn has_bits(&self) -> bool {
        !matches!(self.holds, Holds::Unknown(_) | Holds::NoFields(_))
    }

    pub fn build(&self, source: &str, target: Target) -> Result<Document, Diagnostic> {
        let place = text::span_in(source, self.text);
        let built = match (&self.holds, &self.kind.operand) {
            (Holds::Operand(operand), Some(syntax)) => {
                let start = text::span_in(source, operand).start;
                return (syntax.parse)(target, operand)
                    .map_err(|error| placed(error, start, place));
            }
            (Holds::Words(words), _) => Document::from_dwords(self.kind, target, words),
            (&Holds::Resource { base, stride, records, flags }, _) => {
                buffer::from_builtin(target, base.zip(records), stride, flags)
            }
            (Holds::NoFields(meaning), _) => {
                let message =
                    format!("{} has no fields to show: it {meaning}", text::quote(self.text));
                Err(Diagnostic::error("unreadable-paste", message))
            }
            (Holds::Operand(unknown) | Holds::Unknown(unknown), _) => {
                let message = format!("{} is not a constant", text::quote(unknown));
                Err(Diagnostic::error("not-a-constant", message).help("put its number there"))
            }
        };
        built.map_err(|error| error.spanning(place))
    }
}

/// An error about an operand that starts at `start`, as one about the whole text.
fn placed(error: Diagnostic, start: usize, otherwise: Range<usize>) -> Diagnostic {
    let shifted = |span: &Range<u32>| start + span.start as usize..start + span.end as usize;
    let span = error.span.as_ref().map_or(otherwise, shifted);
    error.spanning(span)
}
