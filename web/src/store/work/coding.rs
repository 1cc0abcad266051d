//! A kernel's code, with the text and the bytes that were typed for it.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::document::Document;
use wavebits::limits::text::{LINK_BYTES, exceeded};
use wavebits::link::Link;
use wavebits::listing::{self, Listing};
use wavebits::run::{PRESETS, Preset};
use wavebits::target::Target;
use wavebits::{Diagnostic, text};

use super::comments;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Coding {
    /// In hex. It is the code while no text assembles.
    bytes: Rc<str>,
    /// As typed. Without one, the bytes are printed.
    source: Option<Rc<str>>,
    /// While the source has an error, the last text that had none.
    last_good: Option<Rc<str>>,
    typed_bytes: Option<TypedBytes>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct TypedBytes {
    text: Rc<str>,
    /// The source from before the typing, so that what the bytes said halfway leaves no trace.
    base: Option<Rc<str>>,
}

/// The code as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub text: Rc<str>,
    /// While the text has errors, this is the last code that had none.
    pub listing: Option<Rc<Listing>>,
    pub errors: Rc<[Diagnostic]>,
}

#[derive(Clone, PartialEq)]
enum Given {
    Text(Rc<str>),
    Hex(Rc<str>),
}

type Key = (Target, u32, Given);

/// A key is followed by a link, a draw and a run, which all ask for the same listing.
fn list(kernel: &Document, given: Given) -> Listed {
    const REMEMBERED: usize = 4;
    thread_local! {
        static RECENT: RefCell<Vec<(Key, Listed)>> = RefCell::default();
    }
    let key = (kernel.target, kernel.wave_size(), given);
    RECENT.with_borrow_mut(|recent| {
        let known = recent.iter().position(|(known, _)| *known == key);
        let listed = known.map_or_else(|| list_afresh(&key), |index| recent.remove(index).1);
        recent.insert(0, (key, listed.clone()));
        recent.truncate(REMEMBERED);
        listed
    })
}

fn list_afresh(&(target, wave_size, ref given): &Key) -> Listed {
    let (text, outcome) = match given {
        Given::Text(text) => (text.clone(), Listing::of_source(target, wave_size, text)),
        Given::Hex(digits) => {
            let bytes = hex::decode(&**digits).unwrap_or_default();
            let outcome = Listing::of_bytes(target, wave_size, &bytes);
            let text = outcome.as_ref().map_or("", |listing| &listing.source).into();
            (text, outcome.map_err(|error| vec![error]))
        }
    };
    let errors = outcome.as_ref().err().map_or(&[][..], Vec::as_slice).into();
    Listed { text, listing: outcome.ok().map(Rc::new), errors }
}

impl Coding {
    pub fn new(bytes: &[u8], source: Option<&str>) -> Coding {
        // A text area turns every line ending into `\n`, and spans must agree with it.
        let source = source.map(|source| text::with_line_feeds(source).replace('\r', "\n").into());
        Coding { bytes: hex::encode(bytes).into(), source, ..Coding::default() }
    }

    pub fn listed(&self, kernel: &Document) -> Listed {
        let of_bytes = || list(kernel, Given::Hex(self.bytes.clone()));
        let Some(source) = self.source.clone() else { return of_bytes() };
        let mut listed = list(kernel, Given::Text(source));
        if listed.listing.is_none() {
            let last = self.last_good.clone().and_then(|it| list(kernel, Given::Text(it)).listing);
            listed.listing = last.or_else(|| of_bytes().listing);
        }
        listed
    }

    fn hex(&self, kernel: &Document) -> Rc<str> {
        let listing = self.source.as_ref().and_then(|_| self.listed(kernel).listing);
        listing.map_or_else(|| self.bytes.clone(), |listing| hex::encode(listing.bytes()).into())
    }

    pub(in crate::store) fn add_to(&self, link: Link, kernel: &Document) -> Link {
        let link = link.with("code", self.hex(kernel));
        match &self.source {
            Some(source) => link.with_source(source),
            None => link,
        }
    }

    /// The bytes as they are being typed, and why they are not in use.
    pub fn typed_bytes(&self) -> Option<(Rc<str>, Option<Diagnostic>)> {
        self.typed_bytes.as_ref().map(|typed| (typed.text.clone(), bytes_in(&typed.text).err()))
    }

    /// The preset that a kernel began as, and whether its text is still the same.
    pub fn preset(&self, kernel: &Document) -> Option<(&'static Preset, bool)> {
        let preset = PRESETS.iter().find(|it| it.name.replace('-', "_") == *kernel.name)?;
        Some((preset, self.source.as_deref() == Some(&preset.code(kernel))))
    }

    /// The text stays, so that the code means on another GPU what it meant here. A preset is
    /// written for each.
    pub(super) fn moved(&self, from: &Document, to: &Document) -> Coding {
        let listed = self.listed(from);
        let source = match self.preset(from) {
            Some((preset, true)) => Some(preset.code(to).into()),
            _ if listed.listing.is_none() => self.source.clone(),
            _ => Some(listed.text),
        };
        let mut moved = Coding { bytes: self.hex(from), source, ..Coding::default() };
        moved.typed_bytes = self.unfinished_bytes(moved.source.clone());
        moved
    }

    /// Bytes that were read live on in the code. Others are kept as they were typed.
    fn unfinished_bytes(&self, base: Option<Rc<str>>) -> Option<TypedBytes> {
        let typed = self.typed_bytes.as_ref().filter(|typed| bytes_in(&typed.text).is_err())?;
        Some(TypedBytes { text: typed.text.clone(), base })
    }

    pub(in crate::store) fn type_source(&mut self, kernel: &Document, source: Rc<str>) {
        if !list(kernel, Given::Text(source.clone())).errors.is_empty() {
            let before = self.listed(kernel);
            self.last_good =
                before.errors.is_empty().then_some(before.text).or(self.last_good.take());
            self.bytes = self.hex(kernel);
            self.source = Some(source.clone());
        } else {
            (self.source, self.last_good) = (Some(source.clone()), None);
            self.bytes = self.hex(kernel);
        }
        self.typed_bytes = self.unfinished_bytes(Some(source));
    }

    pub(in crate::store) fn type_bytes(&mut self, kernel: &Document, text: Rc<str>) {
        let base = self.typed_bytes.take().map_or(self.source.clone(), |typed| typed.base);
        if let Ok(bytes) = bytes_in(&text) {
            self.source = base.clone();
            self.take_bytes(kernel, &bytes);
        }
        self.typed_bytes = Some(TypedBytes { text, base });
    }

    pub(in crate::store) fn discard_bytes(&mut self) {
        self.typed_bytes = None;
    }

    pub(in crate::store) fn toggle(
        &mut self,
        kernel: &Document,
        offset: u32,
        bit: u8,
    ) -> Result<(), Diagnostic> {
        if !self.listed(kernel).errors.is_empty() {
            let message = "the text has an error, and a change to the bits would replace it";
            return Err(Diagnostic::error("text-behind", message).help("mend it, or undo it"));
        }
        let mut bytes = hex::decode(&*self.hex(kernel)).unwrap_or_default();
        if let Some(byte) = bytes.get_mut(offset as usize + usize::from(bit / 8)) {
            *byte ^= 1 << (bit % 8);
            self.take_bytes(kernel, &bytes);
            self.typed_bytes = self.unfinished_bytes(self.source.clone());
        }
        Ok(())
    }

    fn take_bytes(&mut self, kernel: &Document, bytes: &[u8]) {
        (self.bytes, self.last_good) = (hex::encode(bytes).into(), None);
        let Some(source) = self.source.clone() else { return };
        let old = list(kernel, Given::Text(source.clone())).listing;
        let patched = old.and_then(|old| listing::with_bytes(&old, kernel.target, bytes));
        let printed =
            || comments::carried_over(&source, &list(kernel, Given::Hex(self.bytes.clone())).text);
        self.source = Some(patched.unwrap_or_else(printed).into());
    }
}

fn bytes_in(typed: &str) -> Result<Vec<u8>, Diagnostic> {
    if typed.len() > 2 * LINK_BYTES {
        return Err(exceeded("bytes of hex", 2 * LINK_BYTES));
    }
    if typed.trim().is_empty() { Ok(Vec::new()) } else { text::hex_bytes(typed) }
}
