//! What was pasted, and the sheets that were opened from it.

mod input;
mod summary;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use super::files::{Dropped, GivenFile};
pub use input::{Answer, Input, Job, MOST_BYTES_IN_PAGE, Settings, Source};
pub use summary::{Excerpt, Summary};

use super::View;
use super::sheet::Serial;

/// Bytes that tell a binary from text.
pub const ENOUGH_TO_TELL: i32 = 64;

/// One program of one reading of an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Paste {
    pub input: Rc<Input>,
    pub reading: usize,
    pub program: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pasted {
    pub input: Rc<Input>,
    pub opened: Vec<Opened>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Opened {
    pub reading: usize,
    pub program: usize,
    pub sheet: Serial,
    pub view: View,
}

impl Pasted {
    pub fn shown_on(&self, sheet: Serial, view: View) -> Option<Paste> {
        let opened = self.opened.iter().rfind(|it| it.sheet == sheet && it.view == view)?;
        Some(Paste { input: self.input.clone(), reading: opened.reading, program: opened.program })
    }
}
