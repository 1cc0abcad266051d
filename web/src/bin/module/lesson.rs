//! Teaching links, made from plain objects.

use wasm_bindgen::prelude::*;
use wavebits::Diagnostic;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::{self, Spot};
use wavebits::lesson::{self, Lesson, Scene, Step};
use wavebits::link::Link;

use crate::values::{self, Record, Thrown};

/// The URL fragment of a teaching link. Throws if a state, spotlight, pane or goal is wrong.
#[wasm_bindgen]
pub fn link(#[wasm_bindgen(unchecked_param_type = "Lesson")] lesson: JsValue) -> Thrown<String> {
    let given = Record::new("lesson", &lesson, &["title", "steps", "embed"])?;
    let steps = values::array("steps", &given.get("steps"))?;
    let embed = values::given(given.get("embed")).map_or(Some(false), |embed| embed.as_bool());
    let embed = embed.ok_or_else(|| values::wrong_type("embed", "true or false"))?;
    if steps.is_empty() {
        return Err(JsError::new("a lesson needs a step").into());
    }
    let steps = steps.iter().map(step).collect::<Thrown<_>>()?;
    let lesson = Lesson { title: given.text("title")?, steps, ..Lesson::default() };
    Ok(lesson.checked_link().map_err(JsError::from)? + if embed { "&embed=1" } else { "" })
}

fn step(value: &JsValue) -> Thrown<Step> {
    let given = Record::new("step", value, &["state", "note", "spot", "panes", "goal", "hint"])?;
    let state = values::string("state", &given.get("state"))?;
    let link = Link::parse(&state).map_err(JsError::from)?;
    let step = Step {
        start: Step::read(&lesson::state_of(&link)).start,
        note: given.text("note")?,
        spots: given.texts("spot")?,
        panes: given.texts("panes")?,
        goal: given.text("goal")?,
        hint: given.text("hint")?,
    };
    check(&step).map_err(JsError::from)?;
    Ok(step)
}

/// Refuses here what the page would complain of.
fn check(step: &Step) -> Result<(), Diagnostic> {
    let mut damage = Vec::new();
    step.start.document(&mut damage);
    damage.into_iter().next().map_or(Ok(()), Err)?;
    let scene = Scene::of(&step.start).ok_or_else(|| {
        Diagnostic::error("damaged-link", "`state` holds no descriptor, stream or program")
    })?;
    step.spots.iter().try_for_each(|name| Spot::parse(&scene, name).map(drop))?;
    step.panes.iter().try_for_each(|name| stage::pane(&step.start, name).map(drop))?;
    if !step.goal.is_empty() {
        Goal::parse(&step.goal, Some(&scene))?;
    }
    Ok(())
}
