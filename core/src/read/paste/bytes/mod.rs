//! The readers of bytes, one row each. The bytes come from a raw file, a dump, an array or hex.

mod kernels;
mod packets;
mod resources;
mod streams;

use super::Reading;
use super::readers::Input;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind, Size};
use crate::kinds::{aql, pm4};
use crate::kinds::{config, descriptor, kernel_code};
use crate::limits::text::{self as limits, KERNELS};
use crate::{register, text};

/// To add a kind, add a function and a row. Of equally likely meanings, the earlier row's is first.
#[rustfmt::skip]
static READERS: &[Reader] = &[
    Reader { kind: Some(&pm4::KIND), read: packets::stream },
    Reader { kind: Some(&config::KIND), read: packets::writes },
    Reader { kind: Some(&aql::KIND), read: packets::queue },
    Reader { kind: None, read: resources::named },
    Reader { kind: Some(&config::KIND), read: streams::pairs },
    Reader { kind: Some(&kernel_code::KIND), read: kernels::headers },
    Reader { kind: Some(&descriptor::KIND), read: kernels::descriptors },
    Reader { kind: None, read: super::r600::read_code },
    Reader { kind: None, read: resources::well_known },
    Reader { kind: None, read: streams::bare_words },
    Reader { kind: None, read: resources::bare_number },
];

struct Reader {
    /// It is asked when the user names this kind, or none.
    kind: Option<&'static Kind>,
    /// Gives no meaning without evidence. A length that fits is not evidence.
    read: fn(&Bytes, &Input) -> Meanings,
}

pub type Meanings = Result<Vec<Meaning>, Diagnostic>;

pub struct Bytes<'a> {
    pub data: &'a [u8],
    /// They were typed as numbers with nothing around them, which allows a guess or an offer.
    pub is_bare: bool,
}

impl Bytes<'_> {
    /// `None` unless they are a whole number of 32-bit words.
    pub fn words(&self) -> Option<Vec<u32>> {
        let (words, rest) = self.data.as_chunks();
        rest.is_empty().then(|| words.iter().copied().map(u32::from_le_bytes).collect())
    }
}

/// From the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// A header or a structure that checks out, or the user's word for it.
    Structure,
    /// What a bare word or two most often are. The meaning says that it is assumed.
    Guess,
    /// Nothing but that a bare number makes sense that way.
    Offer,
}

/// One thing that some bytes can be.
pub struct Meaning {
    pub evidence: Evidence,
    /// Its `how` says what they are, such as "2 kernel descriptors".
    pub reading: Reading,
}

impl Meaning {
    pub fn new(
        input: &Input,
        evidence: Evidence,
        what: impl Into<String>,
        documents: Vec<Document>,
    ) -> Result<Meaning, Diagnostic> {
        Ok(Meaning { evidence, reading: input.reading(what, documents, Vec::new())? })
    }

    /// How unlikely the bits are: those that no program sets, and addresses that name nothing.
    pub fn oddness(&self) -> u32 {
        self.reading.outcome.documents.iter().take(16).map(oddness).sum()
    }
}

fn oddness(document: &Document) -> u32 {
    let gpu = document.gpu();
    let mut sum = 4 * document.stray_bytes().len() as u32;
    for word in document.words() {
        let mut never_set = word.register.reserved_mask(gpu);
        if document.is_kernel() {
            let for_launch = word.register.fields(gpu).filter(|field| field.filled_at_launch);
            never_set = for_launch.fold(never_set, |mask, field| mask | field.mask());
        }
        sum += (word.value & never_set).count_ones();
        let is_size = word.address.is_none() && word.register.name.ends_with("SIZE");
        if is_size && word.value >> 20 != 0 || word.register == &register::UNKNOWN {
            sum += 8;
        }
    }
    sum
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
    found.retain(|meaning| {
        meaning.reading.outcome.diagnostics.iter().all(|said| said.code != "not-used")
    });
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
