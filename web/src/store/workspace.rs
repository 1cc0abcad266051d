//! Everything that the user made.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::document::{Document, Kind, Role};
use wavebits::kinds::config::{self, Stage};
use wavebits::kinds::descriptor;
use wavebits::lesson::Lesson;
use wavebits::target::{Target, cap};

use super::{
    Bench, BenchAction, Change, Launching, Paste, Presentation, Program, Teaching, View, numbers,
    saved,
};

/// Its parts are shared, so a copy for Undo is cheap. A new field needs a default, and is then
/// saved with the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workspace {
    pub view: View,
    pub descriptor: Bench,
    pub launch: Launching,
    pub config: Bench,
    /// The streams of the stages that the user switched away from.
    pub other_stages: Vec<Bench>,
    /// The kind that the Numbers view shows.
    pub numbers: Bench,
    /// The kinds that it has shown before.
    pub other_kinds: Vec<Bench>,
    /// A change of GPU keeps that view's bits, and not their intent.
    pub keeps_bits: bool,
    pub r600: Program,
    #[serde(with = "saved::optional")]
    pub pin: Option<Rc<Document>>,
    #[serde(skip_serializing_if = "Paste::is_too_large_to_save")]
    pub paste: Option<Paste>,
    /// The lesson being read or written.
    pub teaching: Option<Teaching>,
    /// The lesson last written, which stays when another is opened.
    #[serde(with = "saved::optional")]
    pub written: Option<Rc<Lesson>>,
    /// The page is in another's frame, and hides its header and toolbar.
    pub embedded: bool,
    pub presentation: Option<Presentation>,
    /// Printed text leaves out the directives that are at their defaults.
    pub hides_defaults: bool,
}

impl Default for Workspace {
    fn default() -> Workspace {
        let first_preset =
            |kind: &Kind| Bench::of_preset(&kind.presets[0], kind.presets[0].document());
        let first_number = numbers::number_kinds()
            .find_map(|kind| numbers::first_bench(kind, Target::default()).ok());
        Workspace {
            view: View::default(),
            descriptor: first_preset(&descriptor::KIND),
            config: first_preset(&config::KIND),
            numbers: first_number.expect("some kind has no view of its own"),
            other_kinds: Vec::new(),
            keeps_bits: false,
            other_stages: Vec::new(),
            launch: Launching::default(),
            r600: Program::default(),
            pin: None,
            paste: None,
            teaching: None,
            written: None,
            embedded: false,
            presentation: None,
            hides_defaults: false,
        }
    }
}

impl Workspace {
    /// The document on show, with its drafts.
    pub fn bench(&self) -> Option<&Bench> {
        match self.view {
            View::Descriptor => Some(&self.descriptor),
            View::Launch => Some(self.launched()),
            View::Config => Some(&self.config),
            View::Numbers => Some(&self.numbers),
            View::R600 | View::Files | View::Lessons => None,
        }
    }

    pub(super) fn bench_mut(&mut self) -> Option<&mut Bench> {
        match self.view {
            View::Descriptor => Some(&mut self.descriptor),
            View::Launch => Some(self.launched_mut()),
            View::Config => Some(&mut self.config),
            View::Numbers => Some(&mut self.numbers),
            View::R600 | View::Files | View::Lessons => None,
        }
    }

    pub fn document(&self) -> Option<&Rc<Document>> {
        self.bench().map(|bench| &bench.document)
    }

    /// The pin, where there is a document to compare it with.
    pub fn pinned(&self) -> Option<&Rc<Document>> {
        let shown = self.document().filter(|_| self.view != View::Launch)?;
        let is_program = |document: &Document| document.kind.role != Role::Other;
        self.pin
            .as_ref()
            .filter(|pin| pin.kind == shown.kind || (is_program(pin) && is_program(shown)))
    }

    /// Where the user is: a change of it adds an entry to the browser's history.
    pub(super) fn place(&self) -> (View, Option<&'static Kind>) {
        (self.view, self.document().map(|document| document.kind))
    }

    /// The GPU that the header names.
    pub fn target(&self) -> Target {
        match self.view {
            View::R600 => Target::new(self.r600.gpu),
            _ => self.bench().unwrap_or(&self.descriptor).document.target,
        }
    }

    /// After an error the caller throws this copy away, so a change may stop halfway.
    pub(super) fn apply(
        &mut self,
        change: Change,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match change {
            Change::Show(view) => self.show(view),
            Change::ShowKind(kind) => self.show_kind(kind)?,
            Change::ShowAs(link) => self.show_as(&link)?,
            Change::Address(link) => self.open_address(&link, notices)?,
            Change::Load(link) => self.load(&link, notices)?,
            Change::Retarget(target) => self.retarget(target, notices)?,
            Change::KeepBits(keeps) => self.keeps_bits = keeps,
            Change::Pin(true) => self.pin = self.document().cloned(),
            Change::Pin(false) => self.pin = None,
            Change::Present(is_on) => self.presentation = is_on.then(Presentation::default),
            Change::PresentPanes(panes) => self.present(&panes),
            Change::HideDefaults(hides) => self.hides_defaults = hides,
            Change::Bench(action) => self.change_bench(action)?,
            Change::Launch(action) => self.change_launch(action)?,
            Change::Program(action) => self.change_program(action),
            Change::Paste(action) => self.change_paste(action, notices)?,
            Change::Lesson(action) => self.change_lesson(action, notices)?,
        }
        self.keep_step_start();
        Ok(())
    }

    pub(super) fn show(&mut self, view: View) {
        let left = std::mem::replace(&mut self.view, view);
        if view == View::Launch && left != view {
            self.prepare_launch();
        }
        if view == View::Lessons && !self.is_writing() {
            self.teaching = None;
        }
    }

    /// Shows a document in its view. If that view has it already, the drafts stay.
    pub(super) fn put(&mut self, document: Document) -> Result<(), Diagnostic> {
        self.show_kind(document.kind)?;
        if self.document().is_none_or(|shown| **shown != document) {
            self.replace_bench(Bench::new(document));
        }
        Ok(())
    }

    /// Leaves only the bits of what is showing.
    pub(super) fn discard_drafts(&mut self) {
        let is_r600 = self.view == View::R600;
        match self.bench_mut() {
            Some(bench) => bench.discard_all(),
            None if is_r600 => self.r600.code = None,
            None => {}
        }
    }

    fn replace_bench(&mut self, bench: Bench) {
        self.close_banner_here();
        if self.view == View::Config {
            self.other_stages.clear();
        }
        if let Some(shown) = self.bench_mut() {
            *shown = bench;
        }
    }

    fn change_bench(&mut self, action: BenchAction) -> Result<(), Diagnostic> {
        let Some(bench) = self.bench_mut() else {
            return Ok(());
        };
        match action {
            BenchAction::Edit(edit) => bench.edit(&edit)?,
            BenchAction::Type(form, text) => bench.type_text(form, text),
            BenchAction::Discard(form) => bench.discard(form),
            BenchAction::ChooseKernel(index) => bench.choose_kernel(index),
            BenchAction::Preset(index) => {
                if let Some(loaded) = bench.with_preset(index) {
                    self.replace_bench(loaded);
                }
            }
            BenchAction::Stage(stage) => self.restage(stage)?,
        }
        Ok(())
    }

    fn restage(&mut self, stage: Stage) -> Result<(), Diagnostic> {
        let left = self.config.clone();
        let target = left.document.target;
        if self.view != View::Config || config::stage_of(&left.document) == Some(stage) {
            return Ok(());
        }
        let is_wanted = |bench: &Bench| config::stage_of(&bench.document) == Some(stage);
        self.config = match self.other_stages.iter().find(|bench| is_wanted(bench)) {
            Some(kept) => kept.retargeted(target, &mut Vec::new())?,
            None => Bench::new(config::restaged(&left.document, target, stage)?),
        };
        self.other_stages
            .retain(|bench| config::stage_of(&bench.document) != config::stage_of(&left.document));
        self.other_stages.retain(|bench| !is_wanted(bench));
        self.other_stages.push(left);
        self.close_banner_here();
        Ok(())
    }

    /// A GPU that cannot have what is showing leads to the view that suits it.
    pub(super) fn retarget(
        &mut self,
        target: Target,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let is_r600 = target.gpu.has(cap::TERASCALE);
        let left = self.view;
        let stays = match left {
            View::Descriptor | View::Launch => !is_r600,
            View::R600 => is_r600,
            other => other.has_state(),
        };
        if !stays {
            self.view = if is_r600 { View::R600 } else { View::Descriptor };
        }
        if !stays && left.has_state() {
            let lacks = if is_r600 { "has no kernel descriptors" } else { "runs no R600 programs" };
            let message = format!(
                "{} {lacks}, so this is the {} view. The {} view keeps your work.",
                target.gpu.name,
                self.view.title(),
                left.title()
            );
            notices.push(Diagnostic::note("other-view", message));
        }
        if self.reread_paste_for(target, notices)? {
            return Ok(());
        }
        if self.view == View::Numbers {
            return self.retarget_number(target, notices);
        }
        match self.bench_mut() {
            Some(bench) => *bench = bench.retargeted(target, notices)?,
            None => self.r600.retarget(target.gpu),
        }
        Ok(())
    }
}
