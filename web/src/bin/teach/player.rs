//! A lesson as its reader sees it: the note, the goal, and the way through the steps.

use std::rc::Rc;

use wavebits::lesson::goal::{Check, Goal};
use wavebits::lesson::note::shown;
use wavebits::lesson::{self, Lesson, Scene};
use wavebits::read::link::Link;
use wavebits_web::browser;
use wavebits_web::components::Problem;
use yew::prelude::*;

use crate::stage::{self, Stage};
use crate::{course, note};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lesson: Rc<Lesson>,
    pub at: usize,
    pub link: Rc<Link>,
    /// The course's next lesson.
    pub next: Option<Rc<Lesson>>,
    pub embedded: bool,
    pub go: Callback<Link>,
    pub onauthor: Callback<()>,
}

pub fn checklist(checks: &[Check]) -> Html {
    let item = |check: &Check| {
        html! {
            <li class={check.met.then_some("met")}>
                <span class="tick" role="img" aria-label={if check.met { "met" } else { "not met" }}>{ if check.met { "✓" } else { "" } }</span>
                <span>{ &check.wanted }</span><small>{ format!("now {}", check.now) }</small>
            </li>
        }
    };
    html! { <ul class="checks">{ for checks.iter().map(item) }</ul> }
}

#[component]
pub fn Player(
    &Props { ref lesson, at, ref link, ref next, embedded, ref go, ref onauthor }: &Props,
) -> Html {
    let step = &lesson.steps[at];
    let prepared = use_memo(step.clone(), |step| {
        let start = Scene::of(&step.start);
        let goal = (!step.goal.trim().is_empty()).then(|| Goal::parse(&step.goal, start.as_ref()));
        (Stage::new(step, start.as_ref()), goal, note::view(&step.note, &[]))
    });
    let (stage, goal, note) = &*prepared;
    let (all_panes, heading) = (use_state(|| false), use_node_ref());
    use_effect_with(step.clone(), {
        let (spots, heading) = (stage.spots.clone(), heading.clone());
        move |_| {
            stage::point_at(spots);
            // Readers of the screen start at the new note. An embed must not move its host page.
            if let Some(heading) = heading.cast::<web_sys::HtmlElement>().filter(|_| !embedded) {
                drop(heading.focus());
            }
        }
    });
    use_effect_with(lesson.title.clone(), |title| {
        let usual = gloo_utils::document().title();
        if !title.is_empty() {
            gloo_utils::document().set_title(&format!("{} · wavebits", shown(title)));
        }
        move || gloo_utils::document().set_title(&usual)
    });

    let usable = goal.as_ref().and_then(|goal| goal.as_ref().ok());
    let checks = usable.map(|goal| goal.check(Scene::of(link).as_ref()));
    let solved = checks.as_ref().is_some_and(|checks| checks.iter().all(|check| check.met));
    use_effect_with((solved, lesson.clone()), |(solved, lesson)| {
        solved.then(|| course::mark_solved(lesson));
    });

    let to = |lesson: &Rc<Lesson>, index: usize| {
        let lesson = lesson.clone();
        go.reform(move |_: MouseEvent| lesson.full_link(index))
    };
    let count = lesson.steps.len();
    let onward = if at + 1 < count {
        Some(("Next →".to_owned(), to(lesson, at + 1)))
    } else if embedded || lesson.name.is_none() {
        None
    } else if let Some(next) = next {
        Some(("Next lesson →".to_owned(), to(next, 0)))
    } else {
        Some(("All lessons →".to_owned(), go.reform(|_| Link::new().with("view", "lessons"))))
    };
    let same_view = Scene::is_r600(link) == Scene::is_r600(&step.start);
    let toggle_panes = {
        let all_panes = all_panes.clone();
        move |_| all_panes.set(!*all_panes)
    };
    let (state, mut whole_page) = (lesson::state_of(link), Link::clone(link));
    whole_page.take(&["embed"]);
    let untitled = if embedded { "wavebits" } else { "Shared with a note" };
    let title = if lesson.title.trim().is_empty() { untitled } else { shown(&lesson.title) };
    let problems =
        stage.problems.iter().take(3).chain(goal.iter().filter_map(|goal| goal.as_ref().err()));
    html! {
        <section class={classes!("lesson", embedded.then_some("embedded"))} aria-label="Lesson" data-testid="lesson">
            { stage.style(same_view && !*all_panes) }
            <div class="lesson-bar">
                <@{if embedded { "h1" } else { "h2" }} ref={heading} tabindex="-1">
                    { title }
                    if count > 1 { <small>{ format!("Step {} of {count}", at + 1) }</small> }
                </@>
                <div class="row">
                    <button class="small" title="Back to the shared state" onclick={to(lesson, at)}>{ "Reset" }</button>
                    if !stage.panes.is_empty() {
                        <button class="small" aria-pressed={all_panes.to_string()} onclick={toggle_panes}>{ "All panes" }</button>
                    }
                    if embedded {
                        <a href={browser::url_of(&whole_page.to_string())} target="_blank" rel="noopener">{ "Open in wavebits ↗" }</a>
                    } else {
                        <button class="small" onclick={onauthor.reform(|_| ())}>{ "Edit" }</button>
                        <button class="small" title="Keep the state, and close the lesson" onclick={go.reform(move |_| state.clone())}>{ "Leave" }</button>
                    }
                </div>
                <div class="row">
                    if at > 0 { <button onclick={to(lesson, at - 1)}>{ "← Back" }</button> }
                    if let Some((label, onclick)) = onward {
                        <button class={(solved || checks.is_none()).then_some("primary")} {onclick}>{ label }</button>
                    }
                </div>
            </div>
            <div class="lesson-body">
                if !step.note.trim().is_empty() {
                    <div class="note" data-testid="note" tabindex="0" role="group" aria-label="Note">{ note.clone() }</div>
                }
                if let Some(checks) = &checks {
                    <div class={classes!("goal", solved.then_some("solved"))} data-testid="goal" data-solved={solved.to_string()}>
                        <p class="goal-state" role="status">{ if solved { "✓ Solved" } else { "Your turn" } }</p>
                        { checklist(checks) }
                        if !step.hint.trim().is_empty() {
                            <div><details key={format!("{at} {}", lesson.title)}><summary>{ "Hint" }</summary>{ note::view(&step.hint, &[]) }</details></div>
                        }
                    </div>
                }
            </div>
            { for problems.map(|problem| html! { <Problem diagnostic={problem.clone()} /> }) }
        </section>
    }
}
