//! The page's views.

use serde::{Deserialize, Serialize};
use wavebits::document::Kind;
use wavebits::kinds::{config, descriptor};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Descriptor,
    Launch,
    Config,
    Numbers,
    R600,
    Files,
    Lessons,
}

impl View {
    /// In the order of the tabs.
    pub const ALL: &[View] = &[
        View::Descriptor,
        View::Launch,
        View::Config,
        View::Numbers,
        View::R600,
        View::Files,
        View::Lessons,
    ];

    /// Its name in links.
    pub fn name(self) -> &'static str {
        match self {
            View::Descriptor => "descriptor",
            View::Launch => "launch",
            View::Config => "config",
            View::Numbers => "numbers",
            View::R600 => "r600",
            View::Files => "files",
            View::Lessons => "lessons",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            View::Descriptor => "Descriptor",
            View::Launch => "Launch",
            View::Config => "Config stream",
            View::Numbers => "Numbers",
            View::R600 => "R600",
            View::Files => "Files",
            View::Lessons => "Lessons",
        }
    }

    pub fn named(name: &str) -> Option<View> {
        View::ALL.iter().copied().find(|view| view.name().eq_ignore_ascii_case(name))
    }

    /// The view that edits a kind.
    pub fn of(kind: &Kind) -> View {
        if kind == &descriptor::KIND {
            View::Descriptor
        } else if kind == &config::KIND {
            View::Config
        } else {
            View::Numbers
        }
    }

    /// Whether it shows something that a link can hold, and a lesson's step can start from.
    pub fn has_state(self) -> bool {
        !matches!(self, View::Files | View::Lessons)
    }
}
