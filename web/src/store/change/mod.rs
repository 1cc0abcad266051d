//! What each action does to the workspace. After an error the caller throws its copy away, so a
//! change may stop halfway.

mod address;
mod code;
mod document;
mod launch;
mod lesson;
mod paste;
mod retarget;

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::document::Kind;
use wavebits::target::Gpu;

use super::sheet::{Sheet, Work, Worth};
use super::work::{Program, preset};
use super::workspace::Presentation;
use super::{Change, Look, ProgramAction, View, Workspace};

impl Workspace {
    pub(super) fn look(
        &mut self,
        look: Look,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match look {
            Look::View(view) => self.show(view),
            Look::Kind(kind) => self.show_kind(kind)?,
            Look::Return { link, place } => self.return_to(&link, place, notices)?,
            Look::Present(is_on) => self.presentation = is_on.then(Presentation::default),
            Look::PresentPanes(panes) => self.present(&panes),
            Look::HideDefaults(hides) => self.hides_defaults = hides,
            Look::Cursor(cursor) => self.set_cursor(cursor),
            Look::AllPanes(shows_all) => {
                if let Some(teaching) = self.teaching_mut() {
                    teaching.shows_all_panes = shows_all;
                }
            }
        }
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        change: Change,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let before = self.clone();
        let is_in_playground = !matches!(change, Change::Lesson(_));
        match change {
            Change::Address(link) => self.open_address(&link, notices)?,
            Change::Load(link) => self.load(&link, Worth::Given, notices)?,
            Change::Retarget(target) => self.retarget(target, notices)?,
            Change::KeepBits(keeps) => self.keeps_bits = keeps,
            Change::Pin(is_on) => self.set_pin(is_on),
            Change::Document(action) => self.change_document(action, notices)?,
            Change::Launch(action) => self.change_launch(action, notices)?,
            Change::Code(action) => self.change_code(action, notices)?,
            Change::Program(action) => self.change_program(action),
            Change::Paste(action) => self.change_paste(action, notices)?,
            Change::Lesson(action) => self.change_lesson(action, notices)?,
        }
        let is_changed = |old: &Rc<Sheet>, new: &Rc<Sheet>| old.serial == new.serial && old != new;
        if self.sheet().is_some_and(|new| before.sheets.iter().any(|old| is_changed(old, new)))
            && let Some(sheet) = self.sheet_mut()
        {
            sheet.worth = Worth::Edited;
        }
        if is_in_playground {
            self.bring_step_along(&before, notices);
        }
        self.tidy();
        Ok(())
    }

    /// A sentence on the user's work that a change from `before` has taken out of sight.
    pub(super) fn put_aside_since(&self, before: &Workspace, least: Worth) -> Option<String> {
        let latest_draft = |workspace: &Workspace| workspace.written().next().map(|it| it.serial);
        let left_editor =
            before.is_writing() && self.teaching().map(|it| it.serial) != latest_draft(before);
        if left_editor || latest_draft(before).is_some_and(|old| Some(old) != latest_draft(self)) {
            return Some("The lesson that you were writing is kept in the Lessons tab.".to_owned());
        }
        let new =
            self.sheet().filter(|new| before.sheets.iter().all(|old| old.serial != new.serial))?;
        // Another kind of number hides nothing: the list of kinds leads back.
        let on_show = before.sheet_in(self.view).filter(|_| self.view != View::Numbers);
        let in_slot = before.sheets.iter().rfind(|old| old.work.slot() == new.work.slot());
        let is_missed = |old: &&Rc<Sheet>| old.worth >= least && !self.leads_back_to(before, old);
        let old = on_show.into_iter().chain(in_slot).find(is_missed)?;
        Some(format!("This replaced your {}.", old.work.title()))
    }

    /// Whether a control on show leads to a sheet: a lesson's steps, or a paste's programs.
    fn leads_back_to(&self, before: &Workspace, sheet: &Sheet) -> bool {
        let mut steps = before.lessons.iter().flat_map(|teaching| teaching.attempts.values());
        let is_step = steps.any(|&(serial, _)| serial == sheet.serial);
        let is_sibling = self.pasted_on_show().is_some_and(|index| {
            self.pastes[index].opened.iter().any(|opened| opened.sheet == sheet.serial)
        });
        is_sibling
            || (is_step && before.is_in_lesson && self.place().lesson != before.place().lesson)
    }

    fn show(&mut self, view: View) {
        self.view = view;
        if view == View::Lessons && !self.is_writing() {
            self.is_in_lesson = false;
        }
    }

    fn show_kind(&mut self, kind: &'static Kind) -> Result<(), Diagnostic> {
        match self.sheet_of(kind) {
            Some(sheet) => _ = self.raise(sheet.serial),
            None => self.open(Work::Bits(preset::first(kind, Some(self.target()))?), Worth::Given),
        }
        self.view = View::of(kind);
        Ok(())
    }

    /// In a lesson, a pin belongs to the step.
    fn set_pin(&mut self, is_on: bool) {
        let mut pin = self.document().filter(|_| is_on).cloned();
        if !self.is_in_lesson {
            self.pin = pin.take();
        }
        if let Some(editing) = self.editing_mut() {
            editing.pin = pin;
        }
    }

    fn change_program(&mut self, action: ProgramAction) {
        let Some(Sheet { work: Work::R600(program), .. }) = self.sheet_mut() else {
            return;
        };
        match action {
            ProgramAction::Type(source) => program.type_source(source),
            ProgramAction::TypeCode(text) => program.type_code(text),
            ProgramAction::DiscardCode => program.code = None,
            ProgramAction::Preset(preset) => {
                let gpu = preset.gpu.and_then(Gpu::find).unwrap_or(program.gpu);
                let loaded = Program::new(gpu, preset.source);
                if loaded != *program {
                    self.open(Work::R600(loaded), Worth::Given);
                }
            }
        }
    }
}
