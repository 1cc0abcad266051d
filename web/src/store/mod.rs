//! The one store. Components draw it and send it [`Action`]s.
//!
//! The [`Workspace`] is what the user made: it is saved, and Undo brings it back. The rest of the
//! [`Store`] lasts as long as the page does. `tests/rules.rs` holds three rules:
//!
//! 1. A [`Look`] changes what is showing and never the work, so it leaves Undo and Redo alone.
//! 2. Other work opens on a new sheet, and says so. Undo or Back brings the old one back whole.
//! 3. Undo takes back one burst of typing.

mod action;
mod as_text;
mod change;
mod cursor;
mod files;
mod panes;
pub mod paste;
mod saved;
mod sheet;
mod teaching;
#[cfg(test)]
mod tests;
mod undo;
mod view;
mod work;
mod workspace;

use std::rc::Rc;

use wavebits::Diagnostic;

pub use action::{
    Action, Authoring, Change, CodeAction, Dialog, DocumentAction, LaunchAction, LessonAction,
    Look, PasteAction, ProgramAction, Words,
};
pub use cursor::{Cursor, LanesAs};
pub use files::{Build, Files, FilesAction, OpenBuild};
pub use paste::{Input, Paste};
use sheet::Worth;
pub use teaching::Teaching;
use undo::Undo;
pub use view::View;
pub use work::{
    CodeDraft, Coding, Draft, Edit, Editing, Form, Launching, Listed, Program, Typing, place_of,
};
pub use workspace::{Place, Workspace};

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

#[derive(Clone)]
pub struct Store {
    pub workspace: Workspace,
    /// What the latest change had to say, or why it failed.
    pub notices: Rc<[Diagnostic]>,
    /// What of the user's the latest change put aside, as a sentence.
    pub replaced: Option<Rc<str>>,
    /// What is being read in the background.
    pub busy: Option<Rc<str>>,
    pub dialog: Option<Dialog>,
    pub reveal: Reveal,
    /// What the paste box holds.
    pub paste_box: Rc<Input>,
    pub dropped: Option<paste::Dropped>,
    /// Browsers cannot save an open file, so these are outside the workspace.
    pub files: Files,
    undo: Undo,
    /// The box of one value that is being typed in, and the workspace before its first key.
    retyping: Option<(Rc<str>, Rc<Workspace>)>,
}

impl Store {
    pub fn new(workspace: Workspace) -> Store {
        Store {
            workspace,
            notices: Rc::default(),
            replaced: None,
            busy: None,
            dialog: None,
            reveal: Reveal::default(),
            paste_box: Rc::default(),
            dropped: None,
            files: Files::default(),
            undo: Undo::default(),
            retyping: None,
        }
    }

    pub fn save(&self) -> String {
        saved::write(&self.workspace, &self.paste_box)
    }

    /// `None` for text that is damaged, or from a later version.
    pub fn restore(text: &str) -> Option<Store> {
        let (workspace, paste_box) = saved::read(text)?;
        Some(Store { paste_box, ..Store::new(workspace) })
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
            Action::Look(look) => return self.look(look),
            Action::Change(change) => return self.change(change),
            Action::Retype { place, change } => return self.retype(place, change),
            Action::Open(link) => return self.open(link),
            Action::Undo => return self.travel(Undo::back),
            Action::Redo => return self.travel(Undo::forward),
            Action::Paste(input) => return self.paste(input),
            Action::Files(action) => return self.change_files(action),
            Action::FillPasteBox(input) => {
                self.say(Vec::new());
                self.paste_box = input;
                self.dialog = Some(Dialog::Paste);
            }
            Action::ListFiles(dropped) => self.dropped = dropped,
            Action::EndBurst => self.undo.end_burst(),
            Action::EndTyping => self.end_typing(),
            Action::Ask(dialog) => {
                self.say(Vec::new());
                self.dialog = Some(dialog);
            }
            Action::CloseDialog => self.dialog = None,
            Action::Reveal(key) => {
                self.dialog = None;
                self.reveal = Reveal { key, count: self.reveal.count + 1 };
            }
            Action::Busy(doing) => self.busy = doing,
            Action::Notify(notice) => self.notices = Rc::new([notice]),
            Action::Dismiss => self.say(Vec::new()),
        }
        Move::Stay
    }

    fn end_typing(&mut self) {
        self.undo.end_burst();
        self.retyping = None;
    }

    fn say(&mut self, notices: Vec<Diagnostic>) {
        self.notices = notices.into();
        self.replaced = None;
    }

    /// `start` after `act`, or `None` if that failed. Either way the notices are replaced.
    fn attempt(
        &mut self,
        mut start: Workspace,
        act: impl FnOnce(&mut Workspace, &mut Vec<Diagnostic>) -> Result<(), Diagnostic>,
    ) -> Option<Workspace> {
        let mut notices = Vec::new();
        let failure = act(&mut start, &mut notices).err();
        let changed = failure.is_none().then_some(start);
        self.say(failure.map_or(notices, |error| vec![error]));
        changed
    }

    fn show(&mut self, next: Workspace) -> Move {
        let left = std::mem::replace(&mut self.workspace, next);
        if left.place() != self.workspace.place() {
            self.dialog = None;
            return Move::Push;
        }
        if left == self.workspace { Move::Stay } else { Move::Replace }
    }

    fn look(&mut self, look: Look) -> Move {
        self.end_typing();
        let is_return = matches!(look, Look::Return { .. });
        let next = self.attempt(self.workspace.clone(), |next, notices| next.look(look, notices));
        let movement = next.map_or(Move::Stay, |next| self.show(next));
        if is_return { Move::Replace } else { movement }
    }

    fn change(&mut self, change: Change) -> Move {
        self.retyping = None;
        let typed_in = change.typed_in();
        let is_address = matches!(change, Change::Address(_));
        let next =
            self.attempt(self.workspace.clone(), |next, notices| next.apply(change, notices));
        let Some(next) = next.filter(|next| *next != self.workspace) else {
            return Move::Stay;
        };
        // An address may name only a view, as a tab does.
        if is_address && self.workspace.has_work_of(&next) && next.has_work_of(&self.workspace) {
            self.undo.end_burst();
        } else {
            // Going from link to link loses nothing that Back would not give again.
            let least = if is_address { Worth::Edited } else { Worth::Brought };
            self.replaced = next.put_aside_since(&self.workspace, least).map(Rc::from);
            self.undo.record(&self.workspace, &next, typed_in);
        }
        self.show(next)
    }

    /// Judges the whole of a box's text from the state before its first key.
    fn retype(&mut self, place: Rc<str>, change: Option<Change>) -> Move {
        let start = self.retyping.take().filter(|(earlier, _)| *earlier == place);
        let start = start.map_or_else(|| Rc::new(self.workspace.clone()), |(_, start)| start);
        let next = change.and_then(|change| {
            self.attempt(Workspace::clone(&start), |next, notices| next.apply(change, notices))
        });
        let next = next.unwrap_or_else(|| Workspace::clone(&start));
        if next != self.workspace {
            self.undo.record(&self.workspace, &next, Some(place.clone()));
        }
        self.retyping = Some((place, start));
        self.workspace = next;
        Move::Replace
    }

    fn open(&mut self, link: String) -> Move {
        self.change(Change::Address(link));
        self.dialog = None;
        if self.notices.is_empty() { Move::Replace } else { Move::Stay }
    }

    fn travel(&mut self, step: fn(&mut Undo) -> Option<&Workspace>) -> Move {
        let Some(reached) = step(&mut self.undo).cloned() else {
            return Move::Stay;
        };
        let Workspace { next_serial, hides_defaults, embedded, .. } = self.workspace;
        let presentation = self.workspace.presentation.take();
        self.workspace =
            Workspace { next_serial, hides_defaults, embedded, presentation, ..reached };
        self.end_typing();
        self.say(Vec::new());
        Move::Replace
    }

    /// What can be read opens at once. What cannot goes to the box, with the cause.
    fn paste(&mut self, input: Rc<Input>) -> Move {
        let is_typed_in = self.paste_box.settings.file.is_none()
            && self.paste_box.text().is_some_and(|text| !text.is_empty());
        if input.link(0, 0).is_none() {
            // A wrong drop leaves what was typed in the box.
            if is_typed_in && input.settings.file.is_some() && !input.is_incomplete() {
                self.say(input.remarks(0, 0));
                return Move::Stay;
            }
            return self.apply(Action::FillPasteBox(input));
        }
        if !is_typed_in || self.paste_box.is_incomplete() || self.paste_box == input {
            self.paste_box = Rc::default();
        }
        self.dialog = None;
        self.change(PasteAction::Open(input).into())
    }

    fn change_files(&mut self, action: FilesAction) -> Move {
        let shows_files = matches!(action, FilesAction::Open(_) | FilesAction::Compare { .. });
        // Both are on show then, so there is nothing left to choose.
        self.dropped.take_if(|_| matches!(action, FilesAction::Compare { .. }));
        if let Err(error) = self.files.apply(action) {
            self.notices = Rc::new([error]);
        }
        if !shows_files {
            return Move::Stay;
        }
        self.dialog = None;
        self.look(Look::View(View::Files))
    }
}
