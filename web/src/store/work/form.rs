//! The texts that a document can be shown and typed as.

use serde::{Deserialize, Serialize};
use wavebits::content::Content;
use wavebits::document::{Document, Notation};
use wavebits::kinds::{config, descriptor};

use wavebits::read::{Reading, asm, request};
use wavebits::{Diagnostic, text, view};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Amdhsa,
    Bytes,
    Pairs,
    Longs,
    Operand,
    Words,
}

impl Form {
    /// A document's forms, the leading one first.
    pub fn of(document: &Document) -> &'static [Form] {
        match document.kind.notation {
            Notation::Directives => &[Form::Amdhsa, Form::Bytes, Form::Pairs],
            Notation::Pairs => &[Form::Pairs, Form::Longs, Form::Bytes],
            _ if document.kind.operand.is_some() => &[Form::Operand, Form::Words, Form::Bytes],
            _ if document.is_kernel() => &[Form::Bytes],
            _ => &[Form::Words, Form::Bytes],
        }
    }

    /// The `data-testid` of its text area.
    pub fn id(self) -> &'static str {
        match self {
            Form::Amdhsa => "amdhsa",
            Form::Bytes => "bytes",
            Form::Pairs => "pairs",
            Form::Longs => "longs",
            Form::Operand => "operand",
            Form::Words => "words",
        }
    }

    pub fn print(self, document: &Document) -> String {
        let printed = match self {
            Form::Amdhsa => descriptor::text(document).unwrap_or_default(),
            Form::Bytes => view::byte_lines(document.bytes()),
            Form::Pairs => config::text::hex_pairs(document),
            Form::Longs => config::text::long_lines(document),
            Form::Operand => document.operand().unwrap_or_default(),
            Form::Words => view::word_lines(document),
        };
        printed.trim_end().to_owned()
    }

    /// What `base` becomes with this text: one document, or one for each kernel.
    pub(super) fn read(self, text: &str, base: &Document) -> Reading {
        let mut document = base.clone();
        let result = match self {
            Form::Amdhsa => return assemble(text, base),
            Form::Bytes => text::hex_bytes(text).and_then(|bytes| document.set_bytes(&bytes)),
            Form::Operand => {
                read_operand(text, base).and_then(|new| document.set_bytes(new.bytes()))
            }
            Form::Words => read_words(text, base).and_then(|new| document.set_bytes(new.bytes())),
            Form::Pairs | Form::Longs => config::text::parse(text)
                .and_then(|pairs| config::adopt_pairs(&mut document, &pairs)),
        };
        Reading::of_result(base.target, result.map(|()| document))
    }
}

fn read_operand(text: &str, base: &Document) -> Result<Document, Diagnostic> {
    match &base.kind.operand {
        Some(operand) => (operand.parse)(base.target, text),
        None => Ok(base.clone()),
    }
}

fn read_words(text: &str, base: &Document) -> Result<Document, Diagnostic> {
    let code: Vec<&str> = text.lines().map(text::without_comment).collect();
    Document::from_dwords(base.kind, base.target, &request::dwords(&code.join("\n"))?)
}

fn assemble(text: &str, base: &Document) -> Reading {
    let options = asm::Options {
        target: base.target,
        target_is_assumed: true,
        cov: Some(base.cov),
        ..asm::Options::default()
    };
    let mut reading = asm::assemble(text, &options);
    for document in reading.contents.iter_mut().filter_map(Content::document_mut) {
        let assembled = std::mem::replace(document, base.clone());
        descriptor::adopt_text(document, assembled, text);
    }
    reading
}
