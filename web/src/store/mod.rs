//! The one store. Components draw it and send it [`Action`]s.
//!
//! The [`Workspace`] is what the user made: it is saved, and Undo brings it back. The rest of the
//! [`Store`] lasts as long as the page does.

mod action;
mod address;
mod bench;
mod comments;
mod draft;
mod edit;
mod files;
mod form;
mod launch;
mod numbers;
mod panes;
pub mod paste;
mod patch;
mod preset;
mod program;
mod saved;
mod teaching;
#[cfg(test)]
mod tests;
mod undo;
mod view;
mod workspace;

use std::rc::Rc;

use wavebits::Diagnostic;

pub use action::{Action, Change, Dialog};
pub use bench::{Bench, BenchAction};
pub use draft::Draft;
pub use edit::Edit;
pub use files::{Files, FilesAction, OpenFile};
pub use form::Form;
pub use launch::{LaunchAction, Launching, Typing, place_of};
pub use numbers::number_kinds;
pub use panes::Presentation;
pub use paste::{Input, Paste, PasteAction};
pub use program::{CodeDraft, Program, ProgramAction};
pub use teaching::{LessonAction, Teaching, Words};
use undo::Undo;
pub use view::View;
pub use workspace::Workspace;

/// What an action asks of the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The user went somewhere.
    Push,
    /// What is showing was edited.
    Replace,
    /// Nothing changed, or the address holds a damaged link that must not be lost.
    Stay,
}

/// A field whose control should take the focus. The count tells one request from the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reveal {
    pub key: String,
    pub count: u32,
}

#[derive(Clone, Default)]
pub struct Store {
    pub workspace: Workspace,
    /// What the latest change had to say, or why it failed.
    pub notices: Rc<[Diagnostic]>,
    pub dialog: Option<Dialog>,
    pub reveal: Reveal,
    /// What the paste box holds.
    pub paste_box: Rc<Input>,
    pub dropped: Option<paste::Dropped>,
    /// Browsers cannot save an open file, so these are outside the workspace.
    pub files: Files,
    /// Rises whenever other work is opened. History entries carry it: see [`Action::Return`].
    pub visit: u64,
    undo: Undo,
}

impl Store {
    /// `visit` must be above any that the browser's history may hold from an earlier page.
    pub fn new(visit: u64) -> Store {
        Store { visit, ..Store::default() }
    }

    pub fn can_undo(&self) -> bool {
        self.undo.has_past()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.has_future()
    }

    /// Makes the present the earliest state that Undo reaches.
    pub fn forget_past(&mut self) {
        self.undo = Undo::default();
    }

    pub fn apply(&mut self, action: Action) -> Move {
        match action {
            Action::Change(change) => return self.change(change),
            Action::Retype { place, change } => return self.retype(place, change),
            Action::Open(link) => return self.open(&link),
            Action::Return { link, visit } => return self.return_to(&link, visit),
            Action::Undo => return self.travel(Undo::back),
            Action::Redo => return self.travel(Undo::forward),
            Action::Paste(input) => return self.paste(input),
            Action::Files(action) => return self.change_files(action),
            Action::FillPasteBox(input) => {
                self.paste_box = input;
                self.dialog = Some(Dialog::Paste);
            }
            Action::ListFiles(dropped) => self.dropped = dropped,
            Action::EndTyping => self.undo.end_run(),
            Action::Ask(dialog) => self.dialog = Some(dialog),
            Action::CloseDialog => self.dialog = None,
            Action::Reveal(key) => {
                self.dialog = None;
                self.reveal = Reveal { key, count: self.reveal.count + 1 };
            }
            Action::Notify(notice) => self.notices = Rc::new([notice]),
            Action::Dismiss => self.notices = Rc::default(),
        }
        Move::Stay
    }

    /// `start` after the change, or `None` if that failed. Either way the notices are replaced.
    fn attempt(&mut self, start: &Workspace, change: Change) -> Option<Workspace> {
        let mut changed = start.clone();
        let mut notices = Vec::new();
        match changed.apply(change, &mut notices) {
            Ok(()) => {
                self.notices = notices.into();
                Some(changed)
            }
            Err(error) => {
                self.notices = Rc::new([error]);
                None
            }
        }
    }

    fn change(&mut self, change: Change) -> Move {
        let place = change.typed_in();
        let opens = change.opens_other_work();
        let before = self.workspace.clone();
        let Some(changed) = self.attempt(&before, change) else {
            return Move::Stay;
        };
        if changed == before {
            return Move::Stay;
        }
        let lesson_ended = before.teaching.is_some() && changed.teaching.is_none();
        let goes_somewhere = opens || changed.place() != before.place();
        self.workspace = changed;
        self.undo.record(before, place);
        if opens || lesson_ended {
            self.visit += 1;
        }
        if !goes_somewhere {
            return Move::Replace;
        }
        self.dialog = None;
        Move::Push
    }

    /// Judges the whole of a box's text from the state before its first key.
    fn retype(&mut self, place: Rc<str>, change: Option<Change>) -> Move {
        let start = self.undo.rewind_run(&place).unwrap_or_else(|| self.workspace.clone());
        let changed = change.and_then(|change| self.attempt(&start, change));
        self.workspace = changed.unwrap_or_else(|| start.clone());
        if self.workspace != start {
            self.undo.record(start, Some(place));
        }
        Move::Replace
    }

    fn open(&mut self, link: &str) -> Move {
        self.change(Change::Address(link.to_owned()));
        self.dialog = None;
        if self.notices.is_empty() { Move::Replace } else { Move::Stay }
    }

    fn return_to(&mut self, link: &str, visit: u64) -> Move {
        let is_same_work = visit == self.visit || self.workspace.is_writing_in(link);
        if !is_same_work {
            return self.open(link);
        }
        self.change(Change::ShowAs(link.to_owned()));
        self.dialog = None;
        Move::Replace
    }

    fn travel(&mut self, step: fn(&mut Undo, &Workspace) -> Option<Workspace>) -> Move {
        let Some(reached) = step(&mut self.undo, &self.workspace) else {
            return Move::Stay;
        };
        self.workspace = reached;
        self.notices = Rc::default();
        Move::Replace
    }

    /// What can be read opens at once. What cannot goes to the box, with the cause.
    fn paste(&mut self, input: Rc<Input>) -> Move {
        if input.link(0, 0).is_none() {
            return self.apply(Action::FillPasteBox(input));
        }
        self.paste_box = Rc::default();
        self.dialog = None;
        self.change(PasteAction::Open(input).into())
    }

    fn change_files(&mut self, action: FilesAction) -> Move {
        let shows_files = matches!(action, FilesAction::Open(_));
        if let Err(error) = self.files.apply(action) {
            self.notices = Rc::new([error]);
        }
        if !shows_files {
            return Move::Stay;
        }
        self.dialog = None;
        self.change(Change::Show(View::Files))
    }
}
