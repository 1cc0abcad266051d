//! A sheet is one piece of work. Opening other work adds a sheet, and leaves the old one whole.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use wavebits::document::{Document, Kind, Notation};
use wavebits::kinds::config::{self, Stage};
use wavebits::launch::Setup;
use wavebits::link::Link;
use wavebits::target::Target;

use super::View;
use super::work::{Editing, Launching, Program, preset};

/// Names a sheet or a lesson, also to the browser's history. None is used twice in a tab.
pub type Serial = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub serial: Serial,
    pub worth: Worth,
    pub work: Work,
}

/// How much losing a sheet would cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Worth {
    /// The page made it: a preset, a lesson's step, or a kernel from the open file.
    Given,
    /// From a link or a paste.
    Brought,
    Edited,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Bits(Editing),
    R600(Program),
}

/// Of the sheets in one slot, only the latest can be reached without Back or Undo.
pub type Slot = (View, Option<&'static Kind>, Option<Stage>);

impl Work {
    /// What a view starts with, if it has work of its own.
    pub fn first_in(view: View) -> Option<Work> {
        match view {
            View::R600 => Some(Work::R600(Program::default())),
            _ => {
                let near = (view == View::Numbers).then(Target::default);
                preset::first(view.kinds().next()?, near).ok().map(Work::Bits)
            }
        }
    }

    pub fn launch(program: Document, setup: Setup) -> Work {
        let mut editing = Editing::new(program);
        editing.is_dispatch = View::of(editing.document.kind) != View::Descriptor;
        editing.launch = Some(Launching::new(setup));
        Work::Bits(editing)
    }

    pub fn editing(&self) -> Option<&Editing> {
        match self {
            Work::Bits(editing) => Some(editing),
            Work::R600(_) => None,
        }
    }

    pub fn document(&self) -> Option<&Document> {
        Some(&self.editing()?.document)
    }

    pub fn home(&self) -> View {
        match self {
            Work::Bits(editing) if editing.is_dispatch => View::Launch,
            Work::Bits(editing) if editing.is_bare => View::Code,
            Work::Bits(editing) => View::of(editing.document.kind),
            Work::R600(_) => View::R600,
        }
    }

    pub fn is_shown_by(&self, view: View) -> bool {
        let home = self.home();
        home == view || (home == View::Descriptor && matches!(view, View::Launch | View::Code))
    }

    pub fn slot(&self) -> Slot {
        let stream = self.document().filter(|it| it.kind.notation == Notation::Pairs);
        (self.home(), self.document().map(|it| it.kind), stream.and_then(config::stage_of))
    }

    pub fn target(&self) -> Target {
        match self {
            Work::Bits(editing) => editing.document.target,
            Work::R600(program) => Target::new(program.gpu),
        }
    }

    /// What a message calls it.
    pub fn title(&self) -> &'static str {
        match self {
            Work::Bits(editing) if editing.is_bare => "code",
            Work::Bits(editing) if editing.code.is_some() => "kernel",
            Work::Bits(editing) => editing.document.kind.title,
            Work::R600(_) => "R600 program",
        }
    }

    /// Only a long PM4 stream is too large for a link, and for storage.
    pub fn can_be_saved(&self) -> bool {
        self.document().is_none_or(Link::can_hold)
    }

    /// As `view` shows it.
    pub fn link(&self, view: View) -> Link {
        let editing = match self {
            Work::Bits(editing) if view == View::Launch => editing.launched(),
            Work::Bits(editing) => Cow::Borrowed(editing),
            Work::R600(program) => return Link::for_r600(program.gpu, &program.source),
        };
        let Editing { document, code, .. } = &*editing;
        let mut link = match editing.is_bare {
            true => Link::for_target(document.target).with("wave_size", document.wave_size()),
            false => Link::of(document),
        };
        if let Some(launch) =
            editing.launch.as_ref().filter(|_| view == View::Launch || code.is_some())
        {
            link = link.with_launch(&launch.setup);
        }
        match code {
            Some(code) => code.add_to(link, document).in_view(view.name()),
            None if view == View::Code => link.in_view(view.name()),
            None => link,
        }
    }
}
