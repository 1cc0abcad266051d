//! Edits of the document on show, its presets and a stream's stages.

use wavebits::Diagnostic;
use wavebits::kinds::config::{self, Stage};

use crate::store::sheet::{Work, Worth};
use crate::store::work::preset;
use crate::store::{DocumentAction, Editing, View, Workspace};

impl Workspace {
    pub(super) fn change_document(
        &mut self,
        action: DocumentAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let is_launched = self.view == View::Launch;
        let Some(editing) = self.editing_mut() else {
            return Ok(());
        };
        if is_launched && matches!(action, DocumentAction::Edit(_)) {
            *editing = editing.launched().into_owned();
        }
        match action {
            DocumentAction::Edit(edit) => {
                let before = editing.document.clone();
                editing.edit(&edit)?;
                notices.extend(edit.side_effect(&before, &editing.document));
            }
            DocumentAction::Type(form, text) => editing.type_text(form, text),
            DocumentAction::Discard(form) => editing.discard(form),
            DocumentAction::ChooseKernel(index) => editing.choose_kernel(index),
            DocumentAction::Preset(index) => {
                if let Some(preset) = editing.presets().get(index) {
                    let document = preset::document_on(preset, editing.document.target);
                    self.open_preset(Editing::of_preset(preset, document), notices);
                }
            }
            DocumentAction::Stage(stage) => self.restage(stage, notices)?,
        }
        Ok(())
    }

    pub(super) fn open_preset(&mut self, preset: Editing, notices: &mut Vec<Diagnostic>) {
        let (left, reached) = (self.target().gpu, preset.document.gpu());
        if left != reached {
            let message =
                format!("{} lacks what this preset shows, so this is {}", left.name, reached.name);
            notices.push(Diagnostic::note("other-gpu", message));
        }
        self.open(Work::Bits(preset), Worth::Given);
    }

    /// Each stage keeps a stream of its own.
    fn restage(&mut self, stage: Stage, notices: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let Some(left) = self.document().filter(|_| self.view == View::Config).cloned() else {
            return Ok(());
        };
        let slot = (View::Config, Some(left.kind), Some(stage));
        if let Some(kept) = self.sheets.iter().rfind(|sheet| sheet.work.slot() == slot) {
            self.raise(kept.serial);
            return self.retarget(left.target, notices);
        }
        let restaged = config::restaged(&left, left.target, stage)?;
        self.open(Work::Bits(Editing::new(restaged)), Worth::Given);
        Ok(())
    }
}
