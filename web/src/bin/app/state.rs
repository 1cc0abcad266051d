//! The page's one reducer.

use std::rc::Rc;

use wavebits::document::Document;
use wavebits::read::link::{Link, TEACHING_KEYS};
use wavebits::target::Target;
use wavebits::{Diagnostic, presets};
use yew::prelude::*;

use crate::draft::{Draft, Source};

const UNDO_STEPS: usize = 200;

pub type Sender = UseReducerDispatcher<State>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Descriptor,
    Config,
    R600,
    Files,
    Lessons,
}

impl View {
    pub const ALL: [View; 5] =
        [View::Descriptor, View::Config, View::R600, View::Files, View::Lessons];

    pub fn name(self) -> &'static str {
        ["descriptor", "config", "r600", "files", "lessons"][self as usize]
    }
}

/// Everything that undo brings back. Each view keeps its own work.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    pub view: View,
    descriptor: Rc<Document>,
    config: Rc<Document>,
    r600: Rc<Link>,
    teaching: Rc<Link>,
    pub pin: Option<Rc<Document>>,
    pub draft: Option<Rc<Draft>>,
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub now: Snapshot,
    pub notices: Rc<[Diagnostic]>,
    /// A damaged link stays in the address bar until the first edit, so that nothing of it is lost.
    pub keeps_address: bool,
    past: Vec<Snapshot>,
    future: Vec<Snapshot>,
    /// Edits in a row from one place are one step to undo.
    last_edit: Option<AttrValue>,
}

type Change = Box<dyn FnOnce(&mut Document) -> Result<(), Diagnostic>>;

pub enum Action {
    Open(String),
    /// A link from an island, as an edit of the current state.
    Replace(String),
    Show(View),
    Edit(Option<AttrValue>, Change),
    Type(Source, String),
    ChooseKernel(usize),
    Retarget(Target),
    Pin(bool),
    Undo,
    Redo,
    Dismiss,
}

impl Action {
    pub fn edit(change: impl FnOnce(&mut Document) + 'static) -> Action {
        let change = |document: &mut Document| {
            change(document);
            Ok(())
        };
        Action::Edit(None, Box::new(change))
    }
}

impl Snapshot {
    /// The document of the Descriptor or Config stream view, when one of them shows.
    pub fn document(&self) -> Option<&Rc<Document>> {
        match self.view {
            View::Descriptor => Some(&self.descriptor),
            View::Config => Some(&self.config),
            _ => None,
        }
    }

    fn document_mut(&mut self) -> &mut Document {
        Rc::make_mut(if self.view == View::Config {
            &mut self.config
        } else {
            &mut self.descriptor
        })
    }

    pub fn target(&self) -> Target {
        let of_r600 = self.r600.target().and_then(Result::ok).filter(|_| self.view == View::R600);
        of_r600.unwrap_or(self.document().unwrap_or(&self.descriptor).target)
    }

    pub fn needs_teacher(&self) -> bool {
        self.view == View::Lessons || !self.teaching.is_empty()
    }

    pub fn link(&self) -> Link {
        let mut link = match (self.document(), self.view) {
            (Some(document), _) => document.link(),
            (_, View::R600) => Link::clone(&self.r600),
            (_, view) => Link::new().with("view", view.name()),
        };
        if let Some(pin) = self.pin.as_ref().filter(|_| self.document().is_some()) {
            link.push("pin", pin.link().to_string());
        }
        link.append(&self.teaching);
        link
    }

    fn open(&mut self, fragment: &str, notices: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let mut link = wavebits::lesson::completed(Link::parse(fragment)?);
        self.teaching = link.take(&TEACHING_KEYS).into();
        self.pin = link
            .get("pin")
            .map(Link::parse)
            .transpose()?
            .and_then(|pin| pin.document(notices))
            .map(Rc::new);
        self.draft = None;
        let named_view = View::ALL.into_iter().find(|view| link.get("view") == Some(view.name()));
        if let Some(document) = link.document(notices) {
            self.view =
                if document.descriptor().is_some() { View::Descriptor } else { View::Config };
            *self.document_mut() = document;
        } else if link.get("r600").is_some() || named_view == Some(View::R600) {
            (self.view, self.r600) = (View::R600, link.into());
        } else {
            self.view = named_view.unwrap_or(View::Descriptor);
            match link.target() {
                Some(target) => self.retarget(target?, &mut Vec::new())?,
                None if named_view.is_some() || self.needs_teacher() || fragment.len() <= 1 => {}
                None => notices.push(Diagnostic::warning(
                    "damaged-link",
                    "this link holds no descriptor, stream or program; it may have been cut short",
                )),
            }
        }
        Ok(())
    }

    fn retarget(
        &mut self,
        target: Target,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let has_descriptors = target.require_descriptors().is_ok();
        self.view = match self.view {
            View::R600 if !has_descriptors => {
                let program = Rc::make_mut(&mut self.r600).take(&["r600", "view"]);
                self.r600 = Link::for_target(target).into();
                Rc::make_mut(&mut self.r600).append(&program);
                return Ok(());
            }
            view if view == View::Config || !has_descriptors => View::Config,
            _ => View::Descriptor,
        };
        let (moved, notes) = self.document_mut().retargeted(target)?;
        *self.document_mut() = moved;
        notices.extend(notes.into_iter().map(|note| Diagnostic::note("not-carried-over", note)));
        Ok(())
    }

    fn type_text(&mut self, source: Source, text: String, chosen: usize) {
        self.draft = Some(Draft::read(source, text, chosen, self.document_mut()).into());
    }
}

impl State {
    pub fn opening(fragment: &str) -> State {
        let mut now = Snapshot {
            view: View::Descriptor,
            descriptor: presets::KERNELS[0].document().into(),
            config: presets::STREAMS[0].document().into(),
            r600: Link::for_target(presets::r600_target()).with("view", View::R600.name()).into(),
            teaching: Rc::default(),
            pin: None,
            draft: None,
        };
        let mut notices = Vec::new();
        let result = now.open(fragment, &mut notices);
        notices.extend(result.err());
        State {
            now,
            keeps_address: !notices.is_empty(),
            notices: notices.into(),
            past: Vec::new(),
            future: Vec::new(),
            last_edit: None,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<State>, action: Action) -> Rc<State> {
        let mut state = Rc::unwrap_or_clone(self);
        let (before, mut notices) = (state.now.clone(), Vec::new());
        let (now, mut place) = (&mut state.now, None);
        let (draft, opens) = (now.draft.take(), matches!(action, Action::Open(_)));
        let mut result = Ok(());
        let mut undoable = true;
        match action {
            Action::Open(link) => result = now.open(&link, &mut notices),
            Action::Replace(link) => {
                (result, place) = (now.open(&link, &mut notices), Some("island".into()));
                now.teaching = before.teaching.clone();
            }
            Action::Show(view) => {
                (now.view, now.teaching) = (
                    view,
                    if view == View::Lessons { Rc::default() } else { before.teaching.clone() },
                )
            }
            Action::Edit(from, change) => (result, place) = (change(now.document_mut()), from),
            Action::Type(source, text) => {
                now.type_text(source, text, draft.map_or(0, |draft| draft.chosen));
                place = Some((source as u8).to_string().into());
            }
            Action::ChooseKernel(index) => draft
                .into_iter()
                .for_each(|draft| now.type_text(draft.source, draft.text.clone(), index)),
            Action::Retarget(target) => result = now.retarget(target, &mut notices),
            Action::Pin(pinned) => {
                (now.pin, now.draft) = (now.document().filter(|_| pinned).cloned(), draft)
            }
            Action::Dismiss => now.draft = draft,
            Action::Undo | Action::Redo => {
                let (from, to) = if matches!(action, Action::Undo) {
                    (&mut state.past, &mut state.future)
                } else {
                    (&mut state.future, &mut state.past)
                };
                *now = from.pop().inspect(|_| to.push(before.clone())).unwrap_or(before.clone());
                undoable = false;
            }
        }
        notices.extend(result.err());
        if undoable && state.now != before {
            if place.is_none() || place != state.last_edit {
                state.past.drain(..state.past.len().saturating_sub(UNDO_STEPS));
                state.past.push(before);
            }
            state.future.clear();
        }
        State {
            keeps_address: opens && !notices.is_empty(),
            notices: notices.into(),
            last_edit: place,
            ..state
        }
        .into()
    }
}
