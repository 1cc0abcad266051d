//! The ES module for other pages. Its exports are a promise: see `docs/module.md`.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::{self, Spot};
use wavebits::lesson::{self, Lesson, Scene, Step};
use wavebits::read::link::Link;
use wavebits::{Diagnostic, Report};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

fn to_js(report: &Report) -> Result<JsValue, JsError> {
    Ok(report.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Reads anything that the playground's paste box takes. `target` is for text that names no GPU.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn explain(text: &str, target: Option<String>) -> Result<JsValue, JsError> {
    to_js(&wavebits::explain(target.as_deref(), text))
}

/// Assembles every `.amdhsa_kernel` block, as llvm-mc 22 would.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn assemble(source: &str, target: &str) -> Result<JsValue, JsError> {
    to_js(&wavebits::assemble(target, source))
}

/// Writes the config stream for a program, given with the keys of `wavebits config encode`.
#[wasm_bindgen(js_name = encodeConfig, unchecked_return_type = "Report")]
pub fn encode_config(
    #[wasm_bindgen(unchecked_param_type = "Record<string, string | number | boolean>")]
    program: JsValue,
    target: &str,
) -> Result<JsValue, JsError> {
    let json = js_sys::JSON::stringify(&program).ok().and_then(|json| json.as_string());
    to_js(&wavebits::encode_config(target, &json.unwrap_or_default()))
}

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

fn main() {}
