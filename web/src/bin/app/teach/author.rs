//! Writing a lesson. The playground below stays live, and shows the start of the step in hand.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::{Spot, has_content, panes};
use wavebits::lesson::{Scene, Step};
use wavebits::limits::lesson::{GOAL_BYTES, NOTE_CHARACTERS, STAGE_NAMES, STEPS};
use wavebits::view::{self, WordView};
use wavebits_web::store::{Action, Authoring, Dialog, LessonAction, Teaching, Words};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::note;
use super::player::checklist;
use crate::components::Problem;
use crate::stage::Setting;
use crate::{browser, send, sending};

const TITLE_CHARACTERS: &str = "200";
const MOST_PROBLEMS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub teaching: Teaching,
    pub setting: Rc<Setting>,
    /// The playground shows the start of the step, and no other tab or earlier work.
    pub is_at_start: bool,
}

fn typing(words: Words) -> Callback<InputEvent> {
    Callback::from(move |event: InputEvent| send(Authoring::Type(words, browser::value_of(&event))))
}

#[component]
pub fn Author(Props { teaching, setting, is_at_start }: &Props) -> Html {
    let step = teaching.step();
    let scene = Scene::of(&step.start);
    let refusal = teaching.lesson.refusal();
    let longest = NOTE_CHARACTERS.to_string();
    let problems = setting.problems.iter().take(MOST_PROBLEMS).chain(&refusal);
    let problems = problems.map(|problem| {
        html! { <Problem diagnostic={problem.clone()} /> }
    });
    html! {
        <section
            class="lesson author"
            aria-label="Lesson editor"
            onfocusout={sending(Action::EndTyping)}
        >
            { bar(teaching, refusal.as_ref()) }
            <div class="author-body">
                <div>
                    <label class="grow">
                        <span>{ "Note" }</span>
                        <textarea
                            rows="5"
                            maxlength={longest.clone()}
                            placeholder="What should the reader notice? Markdown gives `code`, links, lists and tables."
                            value={step.note.clone()}
                            oninput={typing(Words::Note)}
                        />
                    </label>
                    { start(teaching.at, *is_at_start) }
                </div>
                <div>
                    <div>
                        { scene.as_ref().filter(|scene| scene.program.is_none()).map(spot_picker) }
                    </div>
                    <div class="row">
                        { for step.spots.iter().take(STAGE_NAMES).map(|key| chip(key)) }
                    </div>
                    { pane_picker(step, &setting.panes) }
                </div>
                <div>
                    <label>
                        <span>{ "Goal" }</span>
                        <input
                            class="code"
                            spellcheck="false"
                            autocapitalize="off"
                            maxlength={GOAL_BYTES.to_string()}
                            placeholder="optional"
                            value={step.goal.clone()}
                            oninput={typing(Words::Goal)}
                        />
                    </label>
                    <div role="status">{ goal_preview(&step.goal, scene.as_ref()) }</div>
                    <label>
                        <span>{ "Hint" }</span>
                        <input
                            maxlength={longest}
                            placeholder="optional"
                            value={step.hint.clone()}
                            oninput={typing(Words::Hint)}
                        />
                    </label>
                </div>
            </div>
            <div>{ for problems }</div>
        </section>
    }
}

fn start(at: usize, is_at_start: bool) -> Html {
    let number = at + 1;
    html! {
        <p class="row muted step-start">
            if is_at_start {
                { format!("Step {number} starts from what the playground below shows.") }
            } else {
                <button class="small" onclick={sending(LessonAction::Go(at))}>
                    { format!("Show the start of step {number}") }
                </button>
                <button class="small" onclick={sending(Authoring::StartHere)}>
                    { "Start it from this" }
                </button>
            }
        </p>
    }
}

fn bar(teaching: &Teaching, refusal: Option<&Diagnostic>) -> Html {
    let at = teaching.at;
    let count = teaching.lesson.steps.len();
    let share = |_| {
        send(LessonAction::Try(0));
        send(Dialog::Share);
    };
    let tabs = (0..count).map(|index| {
        html! {
            <button
                class="small"
                aria-label={format!("Step {}", index + 1)}
                aria-pressed={(index == at).to_string()}
                onclick={sending(LessonAction::Go(index))}
            >
                { index + 1 }
            </button>
        }
    });
    html! {
        <div class="lesson-bar">
            <input
                class="title"
                aria-label="Title"
                placeholder="Title"
                maxlength={TITLE_CHARACTERS}
                value={teaching.lesson.title.clone()}
                oninput={typing(Words::Title)}
            />
            <div class="row" role="group" aria-label="Steps">
                { for tabs }
                <button
                    class="small"
                    disabled={count >= STEPS}
                    onclick={sending(Authoring::AddStep)}
                >
                    { "Add a step" }
                </button>
                <button class="small" disabled={at == 0} onclick={sending(Authoring::MoveEarlier)}>
                    { "Move earlier" }
                </button>
                <button
                    class="small"
                    disabled={count == 1}
                    onclick={sending(Authoring::RemoveStep)}
                >
                    { "Remove" }
                </button>
            </div>
            <div class="row">
                <button onclick={sending(LessonAction::Try(at))}>{ "Try it" }</button>
                <button class="primary" disabled={refusal.is_some()} onclick={share}>
                    { "Get the link" }
                </button>
            </div>
        </div>
    }
}

fn pane_picker(step: &Step, chosen: &[&str]) -> Html {
    let caption =
        if chosen.is_empty() { "Panes: all, unless you choose some" } else { "Panes: only these" };
    let choices = panes(&step.start)
        .iter()
        .filter(|(name, _)| *name != "compare" && has_content(&step.start, name));
    let buttons = choices.map(|&(name, title)| {
        html! {
            <button
                class="small"
                aria-pressed={chosen.contains(&name).to_string()}
                onclick={sending(Authoring::TogglePane(name))}
            >
                { title }
            </button>
        }
    });
    html! {
        <div role="group" aria-label="Panes">
            <span class="caption">{ caption }</span>
            <div class="row">{ for buttons }</div>
        </div>
    }
}

fn spot_picker(scene: &Scene) -> Html {
    let onchange = |event: Event| {
        send(Authoring::ToggleSpot(browser::value_of(&event)));
        event.target_unchecked_into::<HtmlSelectElement>().set_value("");
    };
    let words = view::words(&scene.document);
    html! {
        <label>
            <span>{ "Spotlight" }</span>
            <select {onchange}>
                <option value="" selected=true>{ "add a field…" }</option>
                { for words.iter().take(STAGE_NAMES).map(spot_options) }
            </select>
        </label>
    }
}

fn spot_options(word: &WordView) -> Html {
    let register = word.word.register;
    let options = word.fields.iter().filter(|view| !view.field.is_reserved()).map(|view| {
        html! {
            <option value={view.key.clone()}>
                { format!("{} ({})", view.field.label, view.field.name) }
            </option>
        }
    });
    html! {
        <optgroup label={register.name}>
            <option value={Spot { register, field: None }.key()}>{ "The whole register" }</option>
            { for options }
        </optgroup>
    }
}

fn chip(key: &str) -> Html {
    let name = key.rsplit('.').next().unwrap_or(key);
    html! {
        <button
            class="small chip"
            aria-label={format!("Remove {name}")}
            onclick={sending(Authoring::ToggleSpot(key.to_owned()))}
        >
            { format!("{name} ✕") }
        </button>
    }
}

fn goal_preview(goal: &str, scene: Option<&Scene>) -> Html {
    if goal.trim().is_empty() {
        let examples = match scene.and_then(|scene| scene.program.as_ref()) {
            Some(_) => "Such as `stack_size = 3`, or `gprs <= 2 and count(MOV) = start`",
            None => {
                "Such as `waves >= 8 and lds >= start`, `workgroup_id_x in s6` or `RSRC2 = 0x84`"
            }
        };
        return html! { <div class="muted">{ note::view(examples, &[]) }</div> };
    }
    match Goal::parse(goal, scene) {
        Err(diagnostic) => html! { <Problem {diagnostic} /> },
        Ok(goal) => html! {
            <>
                { checklist(&goal.check(scene)) }
                if goal.is_met(scene) {
                    <p class="caution">
                        { "The step starts solved. Change the state below, or the goal." }
                    </p>
                }
            </>
        },
    }
}
