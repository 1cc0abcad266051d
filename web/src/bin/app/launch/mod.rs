//! The Launch view: one picture, from the call to the values in a wave's registers.

mod arguments;
mod call;
mod grid;
mod packet;
pub mod program;
mod registers;
pub mod scene;
mod user_data;
mod waves;

use std::rc::Rc;

use wavebits::document::Document;
use wavebits::kernel::lint;
use wavebits::launch::{self, Launch, Part};
use wavebits::{Diagnostic, Severity};
use wavebits_web::store::Editing;
use yew::prelude::*;

use crate::components::Problem;
use crate::pointing::use_pointed;
use crate::stage::use_stage;
use scene::Scene;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editing: Editing,
}

#[component]
pub fn LaunchView(Props { editing }: &Props) -> Html {
    let stage = use_stage();
    let program = &editing.document;
    let launching = &editing.launch.clone().unwrap_or_default();
    let scene = Scene { program, launching };
    let outcome = launching.setup.fitted(program).launch(program).map(Rc::new);
    let has_call = !launch::has_own_grid(program);
    let mut diagnostics = match &outcome {
        Ok(launch) => launch.diagnostics.clone(),
        Err(error) => vec![error.clone()],
    };
    // A stream leaves registers set that this program does not use.
    if has_call {
        let found = lint::check(program).into_iter().map(|finding| finding.diagnostic);
        diagnostics.extend(found.filter(|found| found.severity != Severity::Note));
    }
    let is_signature_refused = launching.typing(program, Part::Signature).error.is_some();
    let (notes, faults): (Vec<Diagnostic>, Vec<Diagnostic>) =
        diagnostics.into_iter().partition(|found| found.severity == Severity::Note);
    let launch = outcome.ok();
    let is_whole = ["program", "grid", "wave"].iter().all(|pane| stage.shows(pane));
    html! {
        <div id="launch-view" class={classes!(is_whole.then_some("whole-launch"))}>
            if has_call { { call::pane(&scene, editing.is_edited) } }
            <div class="launch-row">
                if let Some(launch) = launch.as_ref().filter(|_| has_call) {
                    { arguments::pane(&scene, launch) }
                }
                if has_call {
                    { packet::pane(&scene) }
                } else {
                    { user_data::pane(program) }
                }
                { program::pane(editing, has_call, is_signature_refused) }
            </div>
            // Below the controls that cause them, which then stay under the pointer.
            { problems("launch-faults", faults) }
            if let Some(launch) = &launch {
                <div class="launch-row wave-row">
                    { grid::pane(&scene, launch) }
                    { waves::pane(program, launch) }
                    { registers::pane(program, launch) }
                </div>
                if stage.shows("problems") { { problems("launch-notes", notes) } }
                <Story launch={launch.clone()} program={program.clone()} />
            }
        </div>
    }
}

fn problems(id: &'static str, diagnostics: Vec<Diagnostic>) -> Html {
    let problem = |diagnostic| html! { <Problem {diagnostic} /> };
    html! {
        <div class="launch-problems" role="status" data-testid={id}>
            { for diagnostics.into_iter().map(problem) }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct StoryProps {
    launch: Rc<Launch>,
    program: Rc<Document>,
}

/// Says where the value under the pointer came from.
#[component]
fn Story(StoryProps { launch, program }: &StoryProps) -> Html {
    let pointed = use_pointed();
    html! {
        <p class="story" data-testid="story">
            if let Some((heading, story)) = launch.story(program, &pointed) {
                <b>{ heading }</b>
                { story }
            } else {
                { "Point at a value to see where it came from. Change anything, and the rest follows." }
            }
        </p>
    }
}
