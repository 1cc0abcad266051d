//! Links: state as `key=value` hardware facts in a URL fragment. See `docs/links.md`.

mod code;
mod launch;
mod reader;
pub mod teaching;
mod writer;

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, LINK_BYTES};
use crate::target::{Gpu, Target};
use crate::text;

const VERSION: &str = "1";

/// The keys that make a link a lesson. They stay as they are while the state beside them changes.
pub const TEACHING_KEYS: [&str; 12] = [
    "title", "steps", "step", "end", "at", "lesson", "note", "spot", "panes", "goal", "hint",
    "embed",
];

/// The keys of a link, in order. Keys may repeat, and unknown ones are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    entries: Vec<(String, String)>,
}

impl Link {
    /// A link that holds only the format version.
    pub fn new() -> Link {
        Link::default().with("v", VERSION)
    }

    pub fn for_target(target: Target) -> Link {
        Link::new().with("gpu", target)
    }

    pub fn for_r600(gpu: &'static Gpu, source: &str) -> Link {
        Link::for_target(Target::new(gpu)).with(crate::r600::LINK_KEY, source)
    }

    /// Takes a whole URL, or a fragment with or without its `#`.
    pub fn parse(url: &str) -> Result<Link, Diagnostic> {
        if url.len() > LINK_BYTES {
            return Err(limits::exceeded("bytes in a link", LINK_BYTES));
        }
        let fragment = url.split_once('#').map_or(url, |(_, fragment)| fragment).trim();
        let entries = form_urlencoded::parse(fragment.as_bytes()).map(|(key, value)| {
            // A link copied out of HTML source has `&amp;` between its keys.
            (key.trim_start_matches("amp;").to_ascii_lowercase(), value.into_owned())
        });
        Ok(Link { entries: entries.collect() })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.entries.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.entries.iter().filter(move |(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn push(&mut self, key: &str, value: String) {
        self.entries.push((key.to_owned(), value));
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Link {
        self.push(key, value.to_string());
        self
    }

    /// Removes the named keys, and returns them as a link of their own.
    pub fn take(&mut self, keys: &[&str]) -> Link {
        let taken = self.entries.extract_if(.., |(key, _)| keys.contains(&key.as_str()));
        Link { entries: taken.collect() }
    }

    pub fn append(&mut self, other: &Link) {
        self.entries.extend_from_slice(&other.entries);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn target(&self) -> Option<Result<Target, Diagnostic>> {
        // Written by hand, the `+` of `xnack+` decodes as a space.
        let id = self.get("gpu")?.replace("xnack ", "xnack+").replace("sramecc ", "sramecc+");
        Some(id.parse())
    }

    /// A warning when the link was written by a later format than this build knows.
    pub fn version_warning(&self) -> Option<Diagnostic> {
        let version = self.get("v").filter(|&version| version != VERSION)?;
        let message = format!(
            "this link has format {}, and is read as format {VERSION}",
            text::quote(version)
        );
        Some(Diagnostic::warning("damaged-link", message))
    }
}

impl fmt::Display for Link {
    /// The fragment, with its `#`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut query = form_urlencoded::Serializer::new(String::new());
        let encoded = query.extend_pairs(&self.entries).finish();
        // Both are legal in a fragment, and keep streams readable.
        write!(f, "#{}", encoded.replace("%3A", ":").replace("%2C", ","))
    }
}
