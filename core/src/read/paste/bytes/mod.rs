//! The readers of bytes, one row each. The bytes come from a raw file, a dump, an array or hex.

mod code;
mod kernels;
mod meaning;
mod packets;
mod r600;
mod resources;
mod streams;

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind, Size};
use crate::kinds::{aql, pm4};
use crate::kinds::{config, descriptor, kernel_code};
use crate::limits::text::{self as limits, KERNELS};
use crate::text;
pub use meaning::{Bytes, Evidence, Meaning, Meanings};

/// To add a kind, add a function and a row. Of equally likely meanings, the earlier row's is first.
#[rustfmt::skip]
static READERS: &[Reader] = &[
    Reader { kind: Some(&pm4::KIND), read: packets::stream },
    Reader { kind: Some(&pm4::KIND), read: packets::lone_header },
    Reader { kind: Some(&config::KIND), read: packets::writes },
    Reader { kind: Some(&aql::KIND), read: packets::queue },
    Reader { kind: None, read: resources::named },
    Reader { kind: Some(&config::KIND), read: streams::pairs },
    Reader { kind: Some(&kernel_code::KIND), read: kernels::headers },
    Reader { kind: Some(&descriptor::KIND), read: kernels::descriptors },
    Reader { kind: None, read: r600::read_code },
    Reader { kind: None, read: resources::well_known },
    Reader { kind: None, read: code::or_registers },
    Reader { kind: None, read: resources::bare_number },
];

struct Reader {
    /// It is asked when the user names this kind, or none.
    kind: Option<&'static Kind>,
    /// Gives no meaning without evidence. A length that fits is not evidence.
    read: fn(&Bytes, &Input) -> Meanings,
}

/// Empty when there is no evidence of any kind.
pub fn meanings(bytes: &Bytes, input: &Input) -> Meanings {
    let want = input.options.want;
    let mut found = Vec::new();
    for reader in READERS.iter().filter(|reader| want.is_none() || reader.kind == want) {
        found.extend((reader.read)(bytes, input)?);
    }
    let Some(kind) = want else { return Ok(found) };
    // What the user names is taken whole, though a reader would leave a part out.
    found.retain(|meaning| meaning.reading.remarks.is_empty());
    if found.is_empty() {
        found.push(as_kind(kind, bytes.data, input)?);
    }
    Ok(found)
}

fn as_kind(kind: &'static Kind, data: &[u8], input: &Input) -> Result<Meaning, Diagnostic> {
    let size = match kind.size {
        Size::Bytes(size) if data.len() > size && data.len().is_multiple_of(size) => size,
        _ => data.len().max(1),
    };
    if data.len() / size > KERNELS {
        return Err(limits::exceeded("kernels in one text", KERNELS));
    }
    let mut documents = Vec::new();
    for chunk in data.chunks(size) {
        documents.push(Document::new(kind, input.target, chunk.to_vec())?);
    }
    kernels::number(&mut documents);
    let what = text::count(documents.len() as u32, kind.title);
    Meaning::new(input, Evidence::Structure, what, documents)
}
