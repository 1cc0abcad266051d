//! What is put forward: spotlights, the chosen panes, and a control that search led to.
//! Components read it from a context, and mark or hide themselves.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::lesson::stage::{self, Spot};
use wavebits::lesson::{Scene, Step};
use wavebits::limits::lesson::STAGE_NAMES;
use wavebits_web::store::{Reveal, Store};
use yew::prelude::*;

use crate::browser;

/// The spotlights and panes that a step names, and what is wrong with the others.
#[derive(Clone, Default, PartialEq)]
pub struct Setting {
    pub spots: Vec<Spot>,
    pub panes: Vec<&'static str>,
    pub problems: Vec<Diagnostic>,
}

impl Setting {
    pub fn of(step: &Step) -> Setting {
        let mut setting = Setting::default();
        if let Some(scene) = Scene::of(&step.start) {
            for name in step.spots.iter().take(STAGE_NAMES) {
                match Spot::parse(&scene, name) {
                    Ok(spot) => setting.spots.push(spot),
                    Err(problem) => setting.problems.push(problem),
                }
            }
        }
        for name in step.panes.iter().take(STAGE_NAMES) {
            match stage::pane(&step.start, name) {
                Ok(pane) => setting.panes.push(pane),
                Err(problem) => setting.problems.push(problem),
            }
        }
        setting
    }
}

/// What the window is wide enough for.
#[derive(Clone, Copy)]
pub struct Room {
    is_narrow: bool,
    fits_a_slide: bool,
    fits_columns: bool,
}

#[hook]
pub fn use_room() -> Room {
    let is_narrow = browser::use_media("(max-width: 639px)");
    let fits_a_slide = browser::use_media("(min-width: 1024px)");
    let fits_columns = !browser::use_media("(max-width: 1099px)");
    Room { is_narrow, fits_a_slide, fits_columns }
}

#[derive(Default, PartialEq)]
pub struct Stage {
    /// Keys of fields, and names of whole registers.
    spots: Vec<String>,
    /// Empty shows them all.
    pub panes: Vec<&'static str>,
    pub hides_defaults: bool,
    /// It is presented, in a window with room for that. A smaller one keeps its own layout.
    pub is_slide: bool,
    /// A slide has spotlights in several registers, so those leave out what else they can.
    pub is_crowded: bool,
    pub reveal: Reveal,
    /// The window is as narrow as a phone.
    pub is_narrow: bool,
    /// The panes stand one below another.
    pub panes_stack: bool,
    /// The panes stack, and what is showing was pasted or came as a pair. Its effects go first.
    pub leads_with_answer: bool,
}

impl Stage {
    pub fn new(store: &Store, setting: &Setting, room: Room) -> Stage {
        let workspace = &store.workspace;
        let is_slide = workspace.presentation.is_some() && room.fits_a_slide;
        let panes_stack = !room.fits_columns && !is_slide;
        let is_a_pair = workspace.editing().is_some_and(|editing| editing.pin.is_some());
        let is_a_question =
            workspace.teaching().is_none() && (is_a_pair || workspace.paste_on_show().is_some());
        Stage {
            spots: setting.spots.iter().map(|spot| spot.key()).collect(),
            panes: store.workspace.chosen_panes(&setting.panes),
            hides_defaults: store.workspace.hides_defaults
                || store.workspace.presentation.is_some(),
            is_slide,
            is_crowded: is_slide
                && setting.spots.windows(2).any(|pair| pair[0].register != pair[1].register),
            reveal: store.reveal.clone(),
            is_narrow: room.is_narrow,
            panes_stack,
            leads_with_answer: panes_stack && is_a_question,
        }
    }

    pub fn in_order(&self, mut columns: Vec<Html>, effects: Html) -> Vec<Html> {
        columns.insert(if self.leads_with_answer { 0 } else { columns.len() }, effects);
        columns
    }

    pub fn shows(&self, pane: &str) -> bool {
        // A comparison shows only when something is pinned, so it is never in the way.
        self.panes.is_empty() || self.panes.contains(&pane) || pane == "compare"
    }

    /// The class for a field's key or a register's name.
    pub fn spot_class(&self, key: &str) -> Option<&'static str> {
        self.spots.iter().any(|spot| spot == key).then_some("spot")
    }

    /// Whether a register or any of its fields is spotlit.
    pub fn has_spot_in(&self, register: &str) -> bool {
        self.spots.iter().any(|spot| spot.split('.').next() == Some(register))
    }

    pub fn first_field(&self) -> Option<String> {
        self.spots.iter().find(|spot| spot.contains('.')).cloned()
    }
}

#[hook]
pub fn use_stage() -> Rc<Stage> {
    use_context::<Rc<Stage>>().unwrap_or_default()
}
