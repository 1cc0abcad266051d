//! A lesson as its reader sees it: the note, the goal, and the way through the steps.

use std::rc::Rc;

use gloo_utils::document;
use wavebits::lesson::Scene;
use wavebits::lesson::goal::{Check, Goal};
use wavebits::lesson::note::shown;
use wavebits::link::Link;
use wavebits_web::course;
use wavebits_web::store::{Action, Dialog, LessonAction, Look, Teaching, View};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::course::mark_solved;
use super::note;
use crate::components::Problem;
use crate::stage::Setting;
use crate::{browser, sending, session, state};

const MOST_PROBLEMS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub teaching: Teaching,
    pub setting: Rc<Setting>,
    /// What the reader has now.
    pub state: Rc<Link>,
    /// The view on show is not the step's.
    pub has_strayed: bool,
    pub embedded: bool,
    pub is_presented: bool,
}

#[component]
pub fn Player(props: &Props) -> Html {
    let &Props { ref teaching, ref setting, ref state, embedded, .. } = props;
    let lesson = &teaching.lesson;
    let step = teaching.step();
    let note = use_memo(step.note.clone(), |note| note::view(note, &[]));
    let goal = use_memo(step.clone(), |step| {
        let has_goal = !step.goal.trim().is_empty();
        has_goal.then(|| Goal::parse(&step.goal, Scene::of(&step.start).as_ref())).transpose()
    });
    let checks = match &*goal {
        Ok(Some(goal)) => Some(goal.check(Scene::of(state).as_ref())),
        _ => None,
    };
    let is_solved = checks.as_ref().is_some_and(|checks| checks.iter().all(|check| check.met));
    use_effect_with((is_solved, lesson.clone()), |(is_solved, lesson)| {
        if *is_solved {
            mark_solved(lesson);
        }
    });

    let heading = use_node_ref();
    use_effect_with((step.clone(), heading.clone()), move |(_, heading)| {
        // Readers of the screen start at the new note. An embed must not move its host page.
        let may_focus = !embedded && state::current().dialog.is_none();
        if let Some(heading) = heading.cast::<HtmlElement>().filter(|_| may_focus) {
            _ = heading.focus();
        }
    });
    use_effect_with((teaching.serial, teaching.at, props.is_presented), |_| {
        browser::announce("wavebits-step")
    });
    use_effect_with(lesson.title.clone(), |title| {
        let usual = document().title();
        if !title.is_empty() {
            document().set_title(&format!("{} · wavebits", shown(title)));
        }
        move || document().set_title(&usual)
    });

    let asks_for_gpu = matches!(&*goal, Ok(Some(goal)) if goal.names_gpu);
    let count = lesson.steps.len();
    let title = match lesson.title.trim() {
        "" if embedded => "wavebits",
        "" => "Shared with a note",
        title => shown(title),
    };
    let problems = setting.problems.iter().take(MOST_PROBLEMS).chain(Result::as_ref(&goal).err());
    let problems = problems.map(|problem| {
        html! { <Problem diagnostic={problem.clone()} /> }
    });
    html! {
        <section
            class={classes!("lesson", embedded.then_some("embedded"))}
            aria-label="Lesson"
            data-testid="lesson"
        >
            <div class="lesson-bar">
                <@{if embedded { "h1" } else { "h2" }} ref={heading} tabindex="-1">
                    { title }
                    if count > 1 {
                        <small>{ format!("Step {} of {count}", teaching.at + 1) }</small>
                    }
                </@>
                { tools(props, asks_for_gpu) }
                { steps(teaching, embedded, is_solved || checks.is_none()) }
            </div>
            <div class="lesson-body">
                if !step.note.trim().is_empty() {
                    <div
                        class="note"
                        data-testid="note"
                        tabindex="0"
                        role="group"
                        aria-label="Note"
                    >
                        { (*note).clone() }
                    </div>
                }
                if let Some(checks) = &checks {
                    { goal_box(teaching, checks, is_solved) }
                }
            </div>
            { for problems }
        </section>
    }
}

fn tools(
    Props { teaching, setting, has_strayed, embedded, .. }: &Props,
    asks_for_gpu: bool,
) -> Html {
    let shows_all = teaching.shows_all_panes;
    html! {
        <div class="row">
            if *has_strayed {
                <button class="small" onclick={sending(LessonAction::Go(teaching.at))}>
                    { "↩ Return to the step" }
                </button>
            }
            <button
                class="small"
                title="Back to the shared state"
                onclick={sending(LessonAction::Reset)}
            >
                { "Reset" }
            </button>
            if !setting.panes.is_empty() {
                <button
                    class="small"
                    aria-pressed={shows_all.to_string()}
                    onclick={sending(Look::AllPanes(!shows_all))}
                >
                    { "All panes" }
                </button>
            }
            // An embed has no header.
            if *embedded && asks_for_gpu {
                <button class="small" aria-haspopup="dialog" onclick={sending(Dialog::Gpu)}>
                    { "Choose a GPU" }
                </button>
            }
            if *embedded {
                <a href={whole_page()} target="_blank" rel="noopener">{ "Open in wavebits ↗" }</a>
            } else {
                <button class="small" onclick={sending(LessonAction::Write)}>{ "Edit" }</button>
                <button
                    class="small"
                    title="Keep the state, and close the lesson"
                    onclick={sending(LessonAction::Leave)}
                >
                    { "Leave" }
                </button>
            }
        </div>
    }
}

fn whole_page() -> String {
    let mut link = state::current().workspace.link();
    link.take(&["embed"]);
    session::url_of(&link)
}

/// What leads to the step before or after. The course goes on from one lesson to the next.
pub fn turn(teaching: &Teaching, is_onward: bool) -> Option<LessonAction> {
    match is_onward {
        false => teaching.at.checked_sub(1).map(LessonAction::Go),
        true if teaching.at + 1 < teaching.lesson.steps.len() => {
            Some(LessonAction::Go(teaching.at + 1))
        }
        true => course::after(teaching.lesson.name.as_ref()?).map(LessonAction::Start),
    }
}

fn steps(teaching: &Teaching, embedded: bool, is_done: bool) -> Html {
    let at = teaching.at;
    let is_last = at + 1 == teaching.lesson.steps.len();
    let onward: Option<(&str, Action)> = match turn(teaching, true) {
        Some(action) if !is_last => Some(("Next →", action.into())),
        _ if embedded || teaching.lesson.name.is_none() => None,
        Some(action) => Some(("Next lesson →", action.into())),
        None => Some(("All lessons →", Look::View(View::Lessons).into())),
    };
    html! {
        <div class="row">
            if at > 0 { <button onclick={sending(LessonAction::Go(at - 1))}>{ "← Back" }</button> }
            if let Some((label, change)) = onward {
                <button class={is_done.then_some("primary")} onclick={sending(change)}>
                    { label }
                </button>
            }
        </div>
    }
}

fn goal_box(teaching: &Teaching, checks: &[Check], is_solved: bool) -> Html {
    let hint = &teaching.step().hint;
    html! {
        <div
            class={classes!("goal", is_solved.then_some("solved"))}
            data-testid="goal"
            data-solved={is_solved.to_string()}
        >
            <p class="goal-state" role="status">
                { if is_solved { "✓ Solved" } else { "Your turn" } }
            </p>
            { checklist(checks) }
            if !hint.trim().is_empty() {
                // The key closes it again at the next step.
                <div>
                    <details key={hint.clone()}>
                        <summary>{ "Hint" }</summary>
                        { note::view(hint, &[]) }
                    </details>
                </div>
            }
        </div>
    }
}

pub fn checklist(checks: &[Check]) -> Html {
    let items = checks.iter().map(|check| {
html! {
    <li class={check.met.then_some("met")}>
        <span class="tick" role="img" aria-label={if check.met { "met" } else { "not met" }}>
            { if check.met { "✓" } else { "" } }
        </span>
        <span>{ &check.wanted }</span>
        <small>{ format!("now {}", check.now) }</small>
    </li>
}});
    html! { <ul class="checks">{ for items }</ul> }
}
