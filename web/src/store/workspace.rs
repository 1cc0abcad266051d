//! Everything that the user made, and where in it they are.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::document::{Document, Kind, Role};
use wavebits::target::Target;

use super::paste::{Paste, Pasted};
use super::sheet::{Serial, Sheet, Work, Worth};
use super::work::{Editing, Program};
use super::{Cursor, Teaching, View, as_text};

/// Past these, what is worth least and was seen longest ago is dropped.
const MOST_SHEETS_IN_SLOT: usize = 16;
/// The whole course fits, so that each answer can be found again.
const MOST_LESSONS_READ: usize = 64;
const MOST_PASTES: usize = 4;

/// Its parts are shared, so a copy for Undo is cheap. A new field needs a default, and is then
/// saved with the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workspace {
    pub view: View,
    /// In the order that they were last shown. A view shows the last that it can.
    pub(super) sheets: Vec<Rc<Sheet>>,
    /// Those read and those written, in the same order.
    pub(super) lessons: Vec<Teaching>,
    /// The last of the lessons is being read or written.
    pub(super) is_in_lesson: bool,
    pub(super) pastes: Vec<Pasted>,
    pub(super) next_serial: Serial,
    /// Where the user is in each sheet's code.
    pub(super) cursors: BTreeMap<Serial, Cursor>,
    /// What the user pinned, which every document is compared with.
    #[serde(with = "as_text::optional")]
    pub(super) pin: Option<Rc<Document>>,
    /// A change of GPU keeps the Numbers view's bits, and not their intent.
    pub keeps_bits: bool,
    /// The page is in another's frame, and hides its header and toolbar.
    pub embedded: bool,
    pub presentation: Option<Presentation>,
    /// Printed text leaves out the directives that are at their defaults.
    pub hides_defaults: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    /// The panes that the presenter chose, for a view or for one step of a lesson.
    pub(super) chosen: BTreeMap<String, Vec<String>>,
}

/// Where the user is. An entry of the browser's history holds one, and no work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub(super) view: View,
    pub(super) sheet: Option<Serial>,
    /// The lesson, its step, and whether the editor is open.
    pub(super) lesson: Option<(Serial, usize, bool)>,
    pub(super) embedded: bool,
}

impl Workspace {
    /// `first_serial` must be above any that the browser's history may hold from an earlier page.
    pub fn new(first_serial: Serial) -> Workspace {
        let mut workspace = Workspace { next_serial: first_serial, ..Workspace::default() };
        workspace.fill_empty_views();
        workspace
    }

    pub(super) fn fill_empty_views(&mut self) {
        for view in View::all() {
            if self.sheet_in(view).is_none()
                && let Some(work) = Work::first_in(view)
            {
                self.add(work, Worth::Given);
            }
        }
    }

    pub fn place(&self) -> Place {
        Place {
            view: self.view,
            sheet: self.sheet().map(|sheet| sheet.serial),
            lesson: self.teaching().map(|it| (it.serial, it.at, it.is_writing)),
            embedded: self.embedded,
        }
    }

    pub(super) fn sheet_in(&self, view: View) -> Option<&Rc<Sheet>> {
        self.sheets.iter().rfind(|sheet| sheet.work.is_shown_by(view))
    }

    pub(super) fn sheet(&self) -> Option<&Rc<Sheet>> {
        self.sheet_in(self.view)
    }

    /// The latest sheet of a kind, in the view that edits it.
    pub(super) fn sheet_of(&self, kind: &Kind) -> Option<&Rc<Sheet>> {
        let holds_it = |work: &Work| work.document().is_some_and(|it| it.kind == kind);
        self.sheets.iter().rfind(|it| holds_it(&it.work) && it.work.home() == View::of(kind))
    }

    pub fn has_shown(&self, kind: &Kind) -> bool {
        self.sheet_of(kind).is_some()
    }

    pub(super) fn sheet_mut(&mut self) -> Option<&mut Sheet> {
        self.raise(self.sheet()?.serial);
        self.sheets.last_mut().map(Rc::make_mut)
    }

    /// Makes a sheet the one that its views show. Gives whether it is still there.
    pub(super) fn raise(&mut self, serial: Serial) -> bool {
        let index = self.sheets.iter().position(|sheet| sheet.serial == serial);
        index.map(|index| self.sheets[index..].rotate_left(1)).is_some()
    }

    pub(super) fn take_serial(&mut self) -> Serial {
        self.next_serial += 1;
        self.next_serial
    }

    fn add(&mut self, work: Work, worth: Worth) {
        let serial = self.take_serial();
        self.sheets.push(Rc::new(Sheet { serial, worth, work }));
    }

    /// Shows work on a new sheet, in the view on show if that can.
    pub(super) fn open(&mut self, work: Work, worth: Worth) {
        if !work.is_shown_by(self.view) {
            self.view = work.home();
        }
        self.add(work, worth);
    }

    /// The document on show, with its drafts.
    pub fn editing(&self) -> Option<&Editing> {
        self.sheet()?.work.editing()
    }

    pub(super) fn editing_mut(&mut self) -> Option<&mut Editing> {
        match &mut self.sheet_mut()?.work {
            Work::Bits(editing) => Some(editing),
            Work::R600(_) => None,
        }
    }

    pub fn document(&self) -> Option<&Rc<Document>> {
        self.editing().map(|editing| &editing.document)
    }

    pub fn cursor(&self) -> Cursor {
        let kept = self.sheet().and_then(|sheet| self.cursors.get(&sheet.serial));
        kept.copied().unwrap_or_default()
    }

    pub(super) fn set_cursor(&mut self, cursor: Cursor) {
        let Some(serial) = self.sheet().map(|sheet| sheet.serial) else { return };
        if cursor == Cursor::default() {
            self.cursors.remove(&serial);
        } else {
            self.cursors.insert(serial, cursor);
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.sheet()?.work {
            Work::R600(program) => Some(program),
            Work::Bits(_) => None,
        }
    }

    /// The pin, where there is a document to compare it with. A lesson sees only its own.
    pub fn pinned(&self) -> Option<&Rc<Document>> {
        let shown = self.editing().filter(|_| !matches!(self.view, View::Launch | View::Code))?;
        let pin = shown.pin.as_ref().or(self.pin.as_ref().filter(|_| !self.is_in_lesson))?;
        let are_programs = pin.kind.role != Role::Other && shown.document.kind.role != Role::Other;
        (are_programs || pin.kind == shown.document.kind).then_some(pin)
    }

    /// The GPU that the header names.
    pub fn target(&self) -> Target {
        let sheet = self.sheet().or(self.sheet_in(View::Descriptor));
        sheet.map(|sheet| sheet.work.target()).unwrap_or_default()
    }

    /// The lesson being read or written.
    pub fn teaching(&self) -> Option<&Teaching> {
        self.lessons.last().filter(|_| self.is_in_lesson)
    }

    pub(super) fn teaching_mut(&mut self) -> Option<&mut Teaching> {
        self.lessons.last_mut().filter(|_| self.is_in_lesson)
    }

    pub fn is_writing(&self) -> bool {
        self.teaching().is_some_and(|teaching| teaching.is_writing)
    }

    /// The lessons that the user wrote, the latest first.
    pub fn written(&self) -> impl Iterator<Item = &Teaching> {
        self.lessons.iter().rev().filter(|teaching| teaching.is_own)
    }

    /// Opens a lesson that was open before, if it is still there.
    pub(super) fn reopen_lesson(&mut self, serial: Serial) -> Option<&mut Teaching> {
        let index = self.lessons.iter().position(|teaching| teaching.serial == serial)?;
        self.lessons[index..].rotate_left(1);
        self.is_in_lesson = true;
        self.teaching_mut()
    }

    /// The paste that what is showing came from.
    pub fn paste_on_show(&self) -> Option<Paste> {
        let sheet = self.sheet()?.serial;
        self.pastes.iter().rev().find_map(|pasted| pasted.shown_on(sheet, self.view))
    }

    /// Whether it has every sheet and lesson of `other`, as they are there.
    pub(super) fn has_work_of(&self, other: &Workspace) -> bool {
        let has_lesson = |wanted: &Teaching| {
            self.lessons.iter().any(|it| it.serial == wanted.serial && it.lesson == wanted.lesson)
        };
        other.sheets.iter().all(|sheet| self.sheets.contains(sheet))
            && other.lessons.iter().all(has_lesson)
    }

    /// Keeps what has been put aside within bounds. Lessons that the user wrote all stay.
    pub(super) fn tidy(&mut self) {
        if let Some((latest, older)) =
            self.sheets.split_last().filter(|_| self.sheets.len() > MOST_SHEETS_IN_SLOT)
        {
            let slot = latest.work.slot();
            let rivals: Vec<&Rc<Sheet>> = older
                .iter()
                .filter(|it| it.work.home() == slot.0 && it.work.slot() == slot)
                .collect();
            let least = rivals.iter().min_by_key(|sheet| sheet.worth).map(|sheet| sheet.serial);
            if rivals.len() >= MOST_SHEETS_IN_SLOT {
                self.sheets.retain(|sheet| Some(sheet.serial) != least);
            }
        }
        if self.lessons.len() - self.written().count() > MOST_LESSONS_READ
            && let Some(oldest) = self.lessons.iter().position(|teaching| !teaching.is_own)
        {
            self.lessons.remove(oldest);
        }
        self.cursors.retain(|serial, _| self.sheets.iter().any(|sheet| sheet.serial == *serial));
        if self.pastes.len() > MOST_PASTES {
            self.pastes.remove(0);
        }
    }
}
