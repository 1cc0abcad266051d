//! Some bytes, and one thing that they can be.

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::read::Reading;
use crate::read::paste::input::Input;
use crate::register;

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
        self.reading.documents().take(16).map(oddness).sum()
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
