//! Teaching links, made from plain objects.

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wavebits::Diagnostic;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::{self, Spot};
use wavebits::lesson::{self, Lesson, Scene, Step};
use wavebits::link::Link;

#[derive(Deserialize)]
struct GivenLesson {
    title: Option<String>,
    steps: Vec<GivenStep>,
    embed: Option<bool>,
}

#[derive(Deserialize)]
struct GivenStep {
    state: String,
    note: Option<String>,
    spot: Option<Vec<String>>,
    panes: Option<Vec<String>>,
    goal: Option<String>,
    hint: Option<String>,
}

impl GivenStep {
    /// Refuses here what the page would complain of.
    fn checked(self) -> Result<Step, Diagnostic> {
        let start = Step::read(&lesson::state_of(&Link::parse(&self.state)?)).start;
        let mut damage = Vec::new();
        start.document(&mut damage);
        damage.into_iter().next().map_or(Ok(()), Err)?;
        let scene = Scene::of(&start).ok_or_else(|| {
            Diagnostic::error("damaged-link", "`state` holds no descriptor, stream or program")
        })?;
        let step = Step {
            start,
            note: self.note.unwrap_or_default(),
            spots: self.spot.unwrap_or_default(),
            panes: self.panes.unwrap_or_default(),
            goal: self.goal.unwrap_or_default(),
            hint: self.hint.unwrap_or_default(),
        };
        step.spots.iter().try_for_each(|name| Spot::parse(&scene, name).map(drop))?;
        step.panes.iter().try_for_each(|name| stage::pane(&step.start, name).map(drop))?;
        if !step.goal.is_empty() {
            Goal::parse(&step.goal, Some(&scene))?;
        }
        Ok(step)
    }
}

/// The URL fragment of a teaching link. Throws if a state, spotlight, pane or goal is wrong.
#[wasm_bindgen]
pub fn link(
    #[wasm_bindgen(unchecked_param_type = "Lesson")] lesson: JsValue,
) -> Result<String, JsError> {
    let given: GivenLesson = serde_wasm_bindgen::from_value(lesson)?;
    if given.steps.is_empty() {
        return Err(JsError::new("a lesson needs a step"));
    }
    let steps = given.steps.into_iter().map(GivenStep::checked).collect::<Result<_, _>>()?;
    let lesson = Lesson { title: given.title.unwrap_or_default(), steps, ..Lesson::default() };
    Ok(lesson.checked_link()? + if given.embed == Some(true) { "&embed=1" } else { "" })
}
