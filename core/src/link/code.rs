//! Code as the keys of a link: its bytes, its source, and the view that it opens in.

use super::Link;

pub const VIEW: &str = "code";
pub const BYTES: &str = "code";
pub const SOURCE: &str = "asm";

impl Link {
    pub fn has_code(&self) -> bool {
        self.get(BYTES).or(self.source()).is_some()
    }

    /// The instructions as they were typed. Where they assemble, they count and not the bytes.
    pub fn source(&self) -> Option<&str> {
        self.get(SOURCE)
    }

    /// Whether it opens in the Code view, as code does unless the link names another.
    pub fn is_code(&self) -> bool {
        self.get("view").map_or(self.has_code(), |view| view == VIEW)
    }

    /// Whether it says how its kernel is launched.
    pub fn has_launch(&self) -> bool {
        let has_grid = ["blocks", "threads", "packet"].iter().any(|key| self.get(key).is_some());
        self.is_launch() || (self.has_code() && has_grid)
    }

    pub fn with_bytes(self, code: &[u8]) -> Link {
        self.with(BYTES, hex::encode(code))
    }

    pub fn with_source(self, source: &str) -> Link {
        self.with(SOURCE, source)
    }

    pub fn in_view(mut self, view: &str) -> Link {
        self.take(&["view"]);
        self.with("view", view)
    }
}
