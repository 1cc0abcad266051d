//! The last paste, and which of its readings is on show.

mod input;
mod summary;

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::document::Document;
use wavebits::target::Target;

pub use input::{Answer, GivenFile, Input, Job, MOST_BYTES_IN_PAGE, Settings, Source};
pub use summary::{Excerpt, Summary};

use super::{View, Workspace};

#[derive(Clone, Debug)]
pub enum PasteAction {
    /// Opens its likeliest reading. [`super::Action::Paste`] sends this for input that has one.
    Open(Rc<Input>),
    Choose {
        reading: usize,
        program: usize,
    },
    /// The paste on show, as it reads now that its GPU is named.
    Reread(Rc<Input>),
    CloseBanner,
}

/// Files that came together, and the one on show. A browser cannot save them.
#[derive(Clone, Debug, PartialEq)]
pub struct Dropped {
    /// Those that can be opened by themselves.
    pub openable: Rc<[GivenFile]>,
    pub all: Rc<[GivenFile]>,
    pub chosen: usize,
}

/// The last paste that could be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paste {
    pub input: Rc<Input>,
    pub reading: usize,
    pub program: usize,
    /// The view that shows it, until other work takes its place there or the banner is closed.
    shown_in: Option<View>,
}

impl Paste {
    pub(super) fn is_too_large_to_save(paste: &Option<Paste>) -> bool {
        paste.as_ref().is_some_and(|paste| paste.input.is_too_large_to_save())
    }

    fn document(&self) -> Option<Document> {
        self.input.link(self.reading, self.program)?.document(&mut Vec::new())
    }
}

impl Workspace {
    /// The paste, while what is showing came from it.
    pub fn paste_on_show(&self) -> Option<&Paste> {
        let paste = self.paste.as_ref().filter(|paste| paste.shown_in == Some(self.view))?;
        let is_replaced = match (paste.document(), self.document()) {
            (Some(pasted), Some(shown)) => pasted.kind != shown.kind || pasted.name != shown.name,
            _ => false,
        };
        (!is_replaced).then_some(paste)
    }

    /// The paste on show, if its GPU is only assumed and could be `target`. Picking that GPU then
    /// says which it was for, and does not move it to another.
    pub fn paste_awaiting(&self, target: Target) -> Option<&Paste> {
        let paste = self.paste_on_show()?;
        let is_assumed = paste.input.readings.get(paste.reading)?.assumes_target;
        let has_drafts = self.bench().is_some_and(|bench| bench.is_stale());
        let suits = self.document().is_none_or(|shown| shown.kind.require_on(target).is_ok());
        let is_r600 = |target: Target| target.gpu.has(wavebits::target::cap::TERASCALE);
        let stays = self.view == View::Config || is_r600(target) == is_r600(self.target());
        (is_assumed && suits && stays && !has_drafts && !self.is_source_edited(paste))
            .then_some(paste)
    }

    fn is_source_edited(&self, paste: &Paste) -> bool {
        let link = || paste.input.link(paste.reading, paste.program);
        self.view == View::R600 && link().is_none_or(|link| link != self.state_link())
    }

    pub(super) fn close_banner_here(&mut self) {
        if let Some(paste) = &mut self.paste {
            paste.shown_in = paste.shown_in.filter(|view| *view != self.view);
        }
    }

    pub(super) fn change_paste(
        &mut self,
        action: PasteAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match (action, self.paste.clone()) {
            (PasteAction::Open(input), _) => self.show_paste(input, 0, 0, notices)?,
            (PasteAction::Choose { reading, program }, Some(paste)) => {
                self.show_paste(paste.input, reading, program, notices)?;
            }
            (PasteAction::Reread(input), Some(paste)) => self.reread(&paste, input, notices)?,
            (PasteAction::Choose { .. } | PasteAction::Reread(_), None) => {}
            (PasteAction::CloseBanner, _) => self.close_banner_here(),
        }
        Ok(())
    }

    fn show_paste(
        &mut self,
        input: Rc<Input>,
        reading: usize,
        program: usize,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let Some(link) = input.link(reading, program) else {
            let cause = input.remarks(reading, program).into_iter().find(Diagnostic::is_error);
            let nothing = || Diagnostic::error("unreadable-paste", "that reading holds no program");
            return Err(cause.unwrap_or_else(nothing));
        };
        self.load(&link, notices)?;
        self.paste = Some(Paste { input, reading, program, shown_in: Some(self.view) });
        Ok(())
    }

    fn reread(
        &mut self,
        old: &Paste,
        input: Rc<Input>,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        // Another GPU can change which reading is the likeliest.
        let how = old.input.readings.get(old.reading).map(|own| &own.how);
        let same = input.readings.iter().position(|own| Some(&own.how) == how);
        let reading = same.filter(|_| old.reading > 0).unwrap_or(0);
        let program = if input.link(reading, old.program).is_some() { old.program } else { 0 };
        let new = Paste { input: input.clone(), reading, program, shown_in: Some(self.view) };

        let edited =
            self.document().filter(|shown| old.document().as_ref() != Some(shown)).cloned();
        let (Some(edited), Some(before), Some(after)) = (edited, old.document(), new.document())
        else {
            return self.show_paste(input, reading, program, notices);
        };
        // The user's edits stay: as bits if the paste gave bits, and else as what they mean.
        if before.bytes() == after.bytes() {
            self.put(edited.reread_on(after.target)?)?;
        } else if let Some(bench) = self.bench_mut() {
            *bench = bench.retargeted(after.target, notices)?;
        }
        self.paste = Some(new);
        Ok(())
    }

    /// Gives whether picking `target` named the GPU of a pasted text.
    pub(super) fn reread_paste_for(
        &mut self,
        target: Target,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let Some(paste) = self.paste_awaiting(target).cloned() else {
            return Ok(false);
        };
        let Some(text) = paste.input.text() else {
            return Ok(false);
        };
        let input = Input::of_text(text.clone(), paste.input.settings.naming(target));
        self.reread(&paste, Rc::new(input), notices)?;
        Ok(true)
    }
}
