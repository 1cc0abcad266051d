//! The controls of a run, and how far it has come.

use wavebits::launch::Part;
use wavebits::listing::Row;
use wavebits::run::{Run, State, Status, WaveId};
use wavebits::text::count;
use wavebits_web::store::{CodeAction, Cursor, Editing, LaunchAction, Look};
use yew::prelude::*;

use super::running::{Session, Sight};
use crate::components::{Choice, Pane, Problem};
use crate::launch::scene::{Scene, refusals};
use crate::{send, sending};

pub fn pane(
    editing: &Editing,
    session: &Session,
    sight: &Sight,
    cursor: Cursor,
    chosen: Option<Row>,
) -> Html {
    let Some(launching) = &editing.launch else { return invitation(editing) };
    let id = WaveId { group: launching.setup.group, wave: launching.setup.wave };
    let id = sight.whole().map_or(id, |run| run.nearest(id));
    let go = |ran: Option<u64>| sending(Look::Cursor(Cursor { ran, pc: None, ..cursor }));
    let done = sight.wave().map(|wave| wave.steps);
    let is_refused = sight.whole().is_none();
    let run_to = {
        let session = session.clone();
        move |_| chosen.into_iter().for_each(|row| session.run_to(id, row.offset, cursor))
    };
    // A button that is out of use keeps the focus, so that a held key just stops.
    let step = |label: &'static str, to: Option<u64>| {
        html! {
            <button
                aria-disabled={to.is_none().then_some("true")}
                onclick={to.map(|to| go(Some(to)))}
            >
                { label }
            </button>
        }
    };
    let forward = match done {
        Some(done) => sight.can_step().then_some(done + 1),
        None => (!is_refused).then_some(0),
    };
    let scene = Scene { program: &editing.document, launching };
    let (group, bad_group) = scene.text_box(Part::Group, "Workgroup", "");
    let last = sight.whole().map_or(0, |run| run.nearest(WaveId { wave: u32::MAX, ..id }).wave);
    let tools = html! {
        <>
            <label class="labelled"><span>{ "Workgroup" }</span>{ group }</label>
            <Choice<String>
                label="Wave"
                options={(0..=last).map(|wave| wave.to_string()).collect::<Vec<_>>()}
                chosen={Some(id.wave as usize)}
                onchange={|wave| send(LaunchAction::Wave(wave as u32))}
            />
        </>
    };
    html! {
        <Pane name="run" title="Run" {tools}>
            <div class="code-body">
                <div class="row run-buttons" role="group" aria-label="Stepping">
                    <button class="primary" disabled={is_refused} onclick={go(None)}>
                        { "Run" }
                    </button>
                    { step("Step", forward) }
                    { step("Step back", done.and_then(|done| done.checked_sub(1))) }
                    { step("Restart", (!is_refused).then_some(0)) }
                    <button disabled={is_refused || chosen.is_none()} onclick={run_to}>
                        { format!("Run to line {}", chosen.map_or(1, |row| row.line + 1)) }
                    </button>
                </div>
                <p class="run-state" role="status" data-testid="run-state">
                    { state(sight) }
                    <span class="muted">{ " It models values, not time." }</span>
                </p>
                if let Some(diagnostic) = sight.refusal().cloned() { <Problem {diagnostic} /> }
                { refusals([bad_group]) }
            </div>
        </Pane>
    }
}

fn invitation(editing: &Editing) -> Html {
    let what = match editing.is_bare {
        true => "This code has no descriptor. Run gives it one, and a workgroup of 64.",
        false => "Run launches one workgroup, with a buffer for each pointer.",
    };
    html! {
        <Pane name="run" title="Run">
            <div class="code-body row">
                <button class="primary" onclick={sending(CodeAction::Launch)}>{ "Run" }</button>
                <p class="muted">{ what }</p>
            </div>
        </Pane>
    }
}

fn state(sight: &Sight) -> String {
    let Some(stepper) = sight.stepper() else {
        return sight.whole().map(of_whole).unwrap_or_default();
    };
    let Some(wave) = stepper.wave() else {
        return match stepper.has_arrived() {
            true => "The run stops before this workgroup starts.".to_owned(),
            false => "Running the workgroups before this one…".to_owned(),
        };
    };
    let done = format!("Wave {} has run {}", wave.id.wave, count(wave.steps as u32, "instruction"));
    match (stepper.run().state(), wave.status) {
        (State::Stopped, _) => format!("{done}, and an error has stopped the run."),
        (_, Status::Ended) => format!("{done}, and has ended."),
        (_, Status::AtBarrier) => format!("{done}, and waits at a barrier."),
        (_, Status::Running) => format!("{done}."),
    }
}

fn of_whole(run: &Run) -> String {
    let (ended, groups) = run.progress();
    let (steps, groups) =
        (count(run.steps() as u32, "instruction"), count(groups as u32, "workgroup"));
    match run.state() {
        State::Running => format!("Running: {steps} so far, and {ended} of {groups}…"),
        State::Finished => format!("Finished: {steps} in {groups}."),
        State::Stopped => format!("Stopped by an error after {steps}."),
    }
}
