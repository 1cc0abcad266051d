//! Reading whatever was pasted, and saying how it was read. `docs/paste.md` lists the forms.

mod bytes;
mod dump;
mod link;
mod named;
mod numbers;
mod reader;
mod statistics;
mod target;

pub use bytes::nth_descriptor;
pub use target::mentioned as mentioned_targets;

use crate::diagnostic::Diagnostic;
use crate::document::Kind;
use crate::kinds::descriptor;
use crate::limits::text::KERNELS;
use crate::read::Content;
use crate::read::link::Link;
use crate::read::outcome::Outcome;
use crate::target::{Target, cap};
use crate::text;
use numbers::{Candidates, Data};
use reader::Reader;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The GPU that the user named.
    pub target: Option<Target>,
    /// The GPU to fall back on.
    pub assumed: Target,
    /// The kind that the user named.
    pub want: Option<&'static Kind>,
    /// Applied to each descriptor or stream that does not state its own.
    pub cov: Option<u8>,
    pub wave_size: Option<u32>,
    pub symbols: Vec<(String, i64)>,
    pub skip_lint: bool,
}

/// One way to understand the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub how: String,
    pub outcome: Outcome,
    /// Set when the input is a link or R600 source, which hold more than documents do.
    pub link: Option<Link>,
}

impl Reading {
    /// What opens when this reading is chosen: its first document, or its R600 program.
    pub fn content(&self) -> Option<Content> {
        match self.outcome.documents.first() {
            Some(document) => Some(Content::Bits(document.clone())),
            None => self.link.as_ref()?.content(&mut Vec::new()),
        }
    }

    pub fn is_link(&self) -> bool {
        self.how == link::HOW
    }

    fn new(how: impl Into<String>, outcome: Outcome) -> Reading {
        Reading { how: how.into(), outcome, link: None }
    }
}

impl From<Diagnostic> for Reading {
    fn from(error: Diagnostic) -> Reading {
        Reading::new("", Outcome::refused(None, error))
    }
}

fn is_raw(input: &[u8]) -> bool {
    // UTF-16 has NUL bytes too, but its own message is more use than a reading of them.
    input.contains(&0) && !input.starts_with(b"\xff\xfe") && !input.starts_with(b"\xfe\xff")
}

/// The descriptors that [`read_bytes`] would find in raw bytes, for reading one at a time.
pub fn raw_descriptors(input: &[u8], target: Target) -> Option<&[[u8; descriptor::SIZE]]> {
    let (whole, rest) = input.as_chunks();
    let fits = rest.is_empty() && whole.len() <= KERNELS && target.gpu.has(cap::AMDGCN);
    (fits && is_raw(input) && bytes::container(input).is_none()).then_some(whole)
}

/// Text, or the raw bytes of descriptors or a stream.
pub fn read_bytes(input: &[u8], options: &Options) -> Vec<Reading> {
    if !is_raw(input) {
        return read(&String::from_utf8_lossy(input), options);
    }
    let (target, remark) = target::choose("", options.target, options.assumed);
    let raw = Candidates {
        all: vec![Data { how: "raw bytes".to_owned(), bytes: input.to_vec() }],
        settled: true,
    };
    conclude(Reader { source: "", target, options }.data(raw), target, remark)
}

/// The readings, likeliest first. There is always one, though it may hold only an error.
pub fn read(source: &str, options: &Options) -> Vec<Reading> {
    let source = &*text::with_line_feeds(source);
    if let Some(found) = link::find(source) {
        return conclude(
            found.and_then(link::open),
            options.target.unwrap_or(options.assumed),
            None,
        );
    }
    let (target, remark) = target::choose(source, options.target, options.assumed);
    conclude(Reader { source, target, options }.text(), target, remark)
}

fn conclude(
    result: Result<Vec<Reading>, Diagnostic>,
    target: Target,
    remark: Option<Diagnostic>,
) -> Vec<Reading> {
    let mut readings = result
        .unwrap_or_else(|error| vec![Reading::new("", Outcome::refused(Some(target), error))]);
    for reading in &mut readings {
        let place = reading.outcome.diagnostics.iter().take_while(|known| known.is_error()).count();
        reading.outcome.diagnostics.splice(place..place, remark.clone());
    }
    readings
}
