//! Where the user is in some code, and in its run. It is no part of the work.

use serde::{Deserialize, Serialize};
use wavebits::link::Link;
use wavebits::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// The offset of the chosen instruction. Without one, it is the wave's next, or the first.
    pub pc: Option<u32>,
    /// How many instructions the wave on show has run. Without a count, the whole run shows.
    pub ran: Option<u64>,
    pub lanes_as: LanesAs,
}

/// How registers and LDS are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LanesAs {
    /// Small numbers as integers, floats of a usual size as floats, and the rest in hex.
    #[default]
    Mixed,
    Hex,
    Integers,
    Floats,
}

impl LanesAs {
    pub const ALL: [LanesAs; 4] =
        [LanesAs::Mixed, LanesAs::Hex, LanesAs::Integers, LanesAs::Floats];

    pub fn name(self) -> &'static str {
        ["mixed", "hex", "integers", "floats"][self as usize]
    }
}

impl Cursor {
    pub(super) fn of(link: &Link) -> Cursor {
        let is_named = |form: &LanesAs| link.get("lanes_as") == Some(form.name());
        Cursor {
            pc: link.get("pc").and_then(text::number),
            ran: link.get("ran").and_then(|count| count.parse().ok()),
            lanes_as: LanesAs::ALL.into_iter().find(is_named).unwrap_or_default(),
        }
    }

    pub(super) fn add_to(self, link: &mut Link) {
        if let Some(pc) = self.pc {
            link.push("pc", pc.to_string());
        }
        if let Some(ran) = self.ran {
            link.push("ran", ran.to_string());
        }
        if self.lanes_as != LanesAs::default() {
            link.push("lanes_as", self.lanes_as.name().to_owned());
        }
    }
}
