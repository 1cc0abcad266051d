//! Opening a paste, and choosing among its readings and programs.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::document::Document;

use crate::store::paste::{Opened, Pasted};
use crate::store::sheet::Worth;
use crate::store::{Input, Paste, PasteAction, Workspace};

impl Paste {
    fn document(&self) -> Option<Document> {
        self.input.link(self.reading, self.program)?.document(&mut Vec::new())
    }
}

impl Workspace {
    pub(super) fn pasted_on_show(&self) -> Option<usize> {
        let sheet = self.sheet()?.serial;
        self.pastes.iter().rposition(|pasted| pasted.shown_on(sheet, self.view).is_some())
    }

    pub(super) fn change_paste(
        &mut self,
        action: PasteAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match (action, self.pasted_on_show().zip(self.paste_on_show())) {
            (PasteAction::Open(input), _) => {
                self.pastes.push(Pasted { input, opened: Vec::new() });
                self.show_pasted(self.pastes.len() - 1, 0, 0, notices)?;
            }
            (PasteAction::Choose { reading, program }, Some((index, _))) => {
                self.show_pasted(index, reading, program, notices)?
            }
            (PasteAction::Reread(input), Some((index, old))) => {
                self.reread(index, &old, input, notices)?
            }
            (PasteAction::CloseBanner, Some((index, _))) => _ = self.pastes.remove(index),
            (_, None) => {}
        }
        Ok(())
    }

    /// A program that was opened before comes back as it was left.
    fn show_pasted(
        &mut self,
        index: usize,
        reading: usize,
        program: usize,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let Pasted { input, opened } = self.pastes[index].clone();
        let earlier = opened.iter().rfind(|it| (it.reading, it.program) == (reading, program));
        if let Some(earlier) = earlier.filter(|earlier| self.raise(earlier.sheet)) {
            self.view = earlier.view;
            return Ok(());
        }
        let Some(link) = input.link(reading, program) else {
            let cause = input.remarks(reading, program).into_iter().find(Diagnostic::is_error);
            let nothing = || Diagnostic::error("unreadable-paste", "that reading holds no program");
            return Err(cause.unwrap_or_else(nothing));
        };
        self.load(&link, Worth::Brought, notices)?;
        self.note_opened(index, reading, program);
        Ok(())
    }

    fn note_opened(&mut self, index: usize, reading: usize, program: usize) {
        if let Some(sheet) = self.sheet().map(|sheet| sheet.serial) {
            self.pastes[index].opened.push(Opened { reading, program, sheet, view: self.view });
        }
    }

    fn reread(
        &mut self,
        index: usize,
        old: &Paste,
        input: Rc<Input>,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        // Another GPU can change which reading is the likeliest.
        let how = old.input.readings.get(old.reading).map(|own| &own.how);
        let same = input.readings.iter().position(|own| Some(&own.how) == how);
        let reading = same.filter(|_| old.reading > 0).unwrap_or(0);
        let program = if input.link(reading, old.program).is_some() { old.program } else { 0 };
        let new = Paste { input: input.clone(), reading, program };
        self.pastes[index] = Pasted { input, opened: Vec::new() };

        let is_edited = self.sheet().is_some_and(|sheet| sheet.worth == Worth::Edited);
        let target = self.target();
        // Edits stay, unless one of them was a move to another GPU.
        let both = old.document().zip(new.document());
        let both =
            both.filter(|(before, after)| before.target == target && before.kind == after.kind);
        let Some(((before, after), editing)) = both.filter(|_| is_edited).zip(self.editing_mut())
        else {
            // What was read for the wrong GPU is no loss.
            if let Some(sheet) = self.sheet_mut().filter(|_| !is_edited) {
                sheet.worth = Worth::Given;
            }
            return self.show_pasted(index, reading, program, notices);
        };
        *editing = if before.bytes() == after.bytes() {
            editing.moved_to((editing.document.reread_on(after.target)?, Vec::new()), notices)
        } else {
            editing.retargeted(after.target, notices)?
        };
        self.note_opened(index, reading, program);
        Ok(())
    }
}
