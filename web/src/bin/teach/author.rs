//! Writing a lesson. The playground below stays live, and shows the start of the step in hand.

use std::rc::Rc;

use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::{Spot, panes};
use wavebits::lesson::{self, Lesson, Scene, Step};
use wavebits::limits::lesson::{GOAL_BYTES, NOTE_CHARACTERS, STEPS};
use wavebits::read::link::Link;
use wavebits::view;
use wavebits_web::browser;
use wavebits_web::components::Problem;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::player::checklist;
use crate::stage::Stage;

/// What the editor starts with: a copy of the lesson that is showing, or one empty step.
pub fn draft(lesson: Option<&Lesson>, link: &Link) -> Lesson {
    match lesson {
        Some(lesson) => Lesson { name: None, ..lesson.clone() },
        None => Lesson { steps: vec![Step::read(&lesson::state_of(link))], ..Lesson::default() },
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub first: Rc<Lesson>,
    pub at: usize,
    pub link: Rc<Link>,
    pub go: Callback<Link>,
    /// Takes whether to go on to sharing.
    pub ondone: Callback<bool>,
}

pub struct Author {
    lesson: Lesson,
    at: usize,
}

pub enum Action {
    Type(fn(&mut Lesson, usize) -> &mut String, String),
    /// Writes the draft into the address, so that a reload keeps it.
    Save,
    ToggleSpot(String),
    TogglePane(&'static str),
    Show(usize),
    Add,
    Remove,
    MoveEarlier,
    Done {
        share: bool,
    },
}

fn toggle(names: &mut Vec<String>, name: &str) {
    match names.iter().position(|known| known == name) {
        Some(index) => drop(names.remove(index)),
        None => names.push(name.to_owned()),
    }
}

impl Component for Author {
    type Message = Action;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Author { lesson: Lesson::clone(&context.props().first), at: context.props().at }
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        let (props, steps) = (context.props(), &mut self.lesson.steps);
        let step = &mut steps[self.at];
        step.start = lesson::state_of(&props.link);
        let mut done = None;
        match action {
            Action::Type(text, typed) => {
                *text(&mut self.lesson, self.at) = typed;
                return true;
            }
            Action::Save => {}
            Action::ToggleSpot(key) => toggle(&mut step.spots, &key),
            Action::TogglePane(name) => toggle(&mut step.panes, name),
            Action::Show(index) => self.at = index,
            Action::Add => {
                let added = Step {
                    start: step.start.clone(),
                    panes: step.panes.clone(),
                    ..Step::default()
                };
                self.at += 1;
                steps.insert(self.at, added);
            }
            Action::Remove if steps.len() > 1 => {
                steps.remove(self.at);
                self.at = self.at.saturating_sub(1);
            }
            Action::MoveEarlier if self.at > 0 => {
                steps.swap(self.at, self.at - 1);
                self.at -= 1;
            }
            Action::Remove | Action::MoveEarlier => {}
            Action::Done { share } => {
                (done, self.at) = (Some(share), if share { 0 } else { self.at })
            }
        }
        if self.lesson.checked_link().is_ok() {
            props.go.emit(self.lesson.full_link(self.at));
            done.into_iter().for_each(|share| props.ondone.emit(share));
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, send) = (&context.props().link, context.link());
        let step = Step { start: lesson::state_of(link), ..self.lesson.steps[self.at].clone() };
        let scene = Scene::of(link);
        let stage = Stage::new(&step, scene.as_ref());
        let typing = |text: fn(&mut Lesson, usize) -> &mut String| {
            send.callback(move |event: InputEvent| Action::Type(text, browser::value_of(&event)))
        };
        let (onchange, longest) = (send.callback(|_| Action::Save), NOTE_CHARACTERS.to_string());
        let count = self.lesson.steps.len();
        let tab = |index: usize| {
            html! {
                <button class="small" aria-label={format!("Step {}", index + 1)} aria-pressed={(index == self.at).to_string()} onclick={send.callback(move |_| Action::Show(index))}>{ index + 1 }</button>
            }
        };
        let pane = |&(name, title): &(&'static str, &str)| {
            html! {
                <button class="small" aria-pressed={stage.panes.contains(&name).to_string()} onclick={send.callback(move |_| Action::TogglePane(name))}>{ title }</button>
            }
        };
        let too_large = self.lesson.checked_link().err();
        html! {
            <section class="lesson author" aria-label="Lesson editor">
                { stage.style(false) }
                <div class="lesson-bar">
                    <input class="title" aria-label="Title" placeholder="Title" maxlength="200" value={self.lesson.title.clone()} oninput={typing(|lesson, _| &mut lesson.title)} onchange={&onchange} />
                    <div class="row" role="group" aria-label="Steps">
                        { for (0..count).map(tab) }
                        <button class="small" disabled={count >= STEPS} onclick={send.callback(|_| Action::Add)}>{ "Add a step" }</button>
                        <button class="small" disabled={self.at == 0} onclick={send.callback(|_| Action::MoveEarlier)}>{ "Move earlier" }</button>
                        <button class="small" disabled={count == 1} onclick={send.callback(|_| Action::Remove)}>{ "Remove" }</button>
                    </div>
                    <div class="row">
                        <button onclick={send.callback(|_| Action::Done { share: false })}>{ "Try it" }</button>
                        <button class="primary" onclick={send.callback(|_| Action::Done { share: true })}>{ "Get the link" }</button>
                    </div>
                </div>
                <div class="author-body">
                    <div>
                        <label class="grow"><span>{ "Note" }</span>
                            <textarea rows="5" maxlength={longest.clone()} placeholder="What should the reader notice? Put `code` between backticks." value={step.note.clone()} oninput={typing(|lesson, at| &mut lesson.steps[at].note)} onchange={&onchange} />
                        </label>
                        <p class="muted">{ format!("Step {} starts from whatever the playground below shows.", self.at + 1) }</p>
                    </div>
                    <div>
                        if let Some(scene) = scene.as_ref().filter(|scene| scene.program.is_none()) {
                            { spot_picker(scene, &step, send.callback(Action::ToggleSpot)) }
                        }
                        <div role="group" aria-label="Panes">
                            <span class="caption">{ if stage.panes.is_empty() { "Panes: all, unless you choose some" } else { "Panes: only these" } }</span>
                            <div class="row">{ for panes(link).iter().filter(|pane| pane.0 != "compare").map(pane) }</div>
                        </div>
                    </div>
                    <div>
                        <label><span>{ "Goal" }</span>
                            <input class="code" spellcheck="false" autocapitalize="off" maxlength={GOAL_BYTES.to_string()} placeholder="optional" value={step.goal.clone()} oninput={typing(|lesson, at| &mut lesson.steps[at].goal)} onchange={&onchange} />
                        </label>
                        <div role="status">{ goal_preview(&step.goal, scene.as_ref()) }</div>
                        <label><span>{ "Hint" }</span>
                            <input maxlength={longest} placeholder="optional" value={step.hint.clone()} oninput={typing(|lesson, at| &mut lesson.steps[at].hint)} {onchange} />
                        </label>
                    </div>
                </div>
                { for stage.problems.iter().take(3).chain(&too_large).map(|problem| html! { <Problem diagnostic={problem.clone()} /> }) }
            </section>
        }
    }
}

fn spot_picker(scene: &Scene, step: &Step, ontoggle: Callback<String>) -> Html {
    let option =
        |spot: Spot, label: String| html! { <option value={spot.key()}>{ label }</option> };
    let group = |word: view::WordView| {
        let register = word.word.register;
        let fields = register.fields(scene.gpu()).map(|field| {
            option(
                Spot { register, field: Some(field.name) },
                format!("{} ({})", field.label, field.name),
            )
        });
        html! { <optgroup label={register.name}>{ option(Spot { register, field: None }, "The whole register".into()) }{ for fields }</optgroup> }
    };
    let chip = |key: &String| {
        let (name, key) = (key.rsplit('.').next().unwrap_or(key).to_owned(), key.clone());
        html! { <button class="small chip" aria-label={format!("Remove {name}")} onclick={ontoggle.reform(move |_| key.clone())}>{ format!("{name} ✕") }</button> }
    };
    let onchange = ontoggle.reform(|event: Event| {
        let key = browser::value_of(&event);
        event.target_unchecked_into::<HtmlSelectElement>().set_value("");
        key
    });
    html! {
        <>
            <label><span>{ "Spotlight" }</span>
                <select {onchange}>
                    <option value="" selected=true>{ "add a field…" }</option>
                    { for view::words(&scene.document).into_iter().take(64).map(group) }
                </select>
            </label>
            <div class="row">{ for step.spots.iter().take(64).map(chip) }</div>
        </>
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
        return html! { <div class="muted">{ crate::note::view(examples, &[]) }</div> };
    }
    match Goal::parse(goal, scene) {
        Err(diagnostic) => html! { <Problem {diagnostic} /> },
        Ok(goal) => html! {
            <>
                { checklist(&goal.check(scene)) }
                if goal.is_met(scene) { <p class="caution">{ "The step starts solved. Change the state below, or the goal." }</p> }
            </>
        },
    }
}
