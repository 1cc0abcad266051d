//! The page's views.

use serde::{Deserialize, Serialize};
use wavebits::content::Content;
use wavebits::document::{Kind, Notation};
use wavebits::kinds;
use wavebits::link::Link;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Descriptor,
    Launch,
    Code,
    Config,
    Numbers,
    R600,
    Files,
    Lessons,
}

struct Row {
    view: View,
    /// In links.
    name: &'static str,
    title: &'static str,
    /// A cause and its effects, and no more than fits a slide. Empty is all of the view.
    presented: &'static [&'static str],
}

const fn row(
    view: View,
    name: &'static str,
    title: &'static str,
    presented: &'static [&'static str],
) -> Row {
    Row { view, name, title, presented }
}

/// In the order of the tabs.
#[rustfmt::skip]
static ROWS: &[Row] = &[
    row(View::Descriptor, "descriptor", "Descriptor", &["fields", "text", "meaning", "problems", "launch"]),
    row(View::Launch, "launch", "Launch", &[]),
    row(View::Code, "code", "Code", &["code", "matrix", "run", "problems", "wave", "lds", "buffers"]),
    row(View::Config, "config", "Config stream", &["fields", "pairs", "meaning", "problems", "launch"]),
    row(View::Numbers, "numbers", "Numbers", &["operand", "words", "values", "fields", "effect", "problems", "lanes", "access"]),
    row(View::R600, "r600", "R600", &["r600-source", "r600-stepper", "r600-cf", "r600-clauses", "r600-stack", "r600-registers", "r600-classes", "r600-choice"]),
    row(View::Files, "files", "Files", &[]),
    row(View::Lessons, "lessons", "Lessons", &[]),
];

impl View {
    pub fn all() -> impl Iterator<Item = View> {
        ROWS.iter().map(|row| row.view)
    }

    fn row(self) -> &'static Row {
        ROWS.iter().find(|row| row.view == self).expect("each view has a row")
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn title(self) -> &'static str {
        self.row().title
    }

    pub(super) fn first_presented(self) -> &'static [&'static str] {
        self.row().presented
    }

    pub fn named(name: &str) -> Option<View> {
        View::all().find(|view| view.name().eq_ignore_ascii_case(name))
    }

    /// The view that edits a kind.
    pub fn of(kind: &Kind) -> View {
        match kind.notation {
            Notation::Directives => View::Descriptor,
            Notation::Pairs => View::Config,
            Notation::Packets | Notation::Words => View::Numbers,
        }
    }

    /// The view that a link opens in.
    pub fn of_link(link: &Link) -> Option<View> {
        match link.content(&mut Vec::new()) {
            Some(Content::Code { .. }) => Some(View::Code),
            Some(Content::Kernel(_) | Content::Launch(..)) if link.is_code() => Some(View::Code),
            Some(Content::Launch(..)) if link.is_launch() => Some(View::Launch),
            Some(Content::R600 { .. }) => Some(View::R600),
            Some(content) => Some(View::of(content.document()?.kind)),
            None => View::named(link.get("view")?),
        }
    }

    /// The kinds that it edits.
    pub fn kinds(self) -> impl Iterator<Item = &'static Kind> {
        kinds::ALL.iter().copied().filter(move |kind| View::of(kind) == self)
    }

    /// Whether it shows something that a link can hold, and a lesson's step can start from.
    pub fn has_state(self) -> bool {
        !matches!(self, View::Files | View::Lessons)
    }
}
