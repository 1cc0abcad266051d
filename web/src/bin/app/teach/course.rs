//! The Lessons view, and the reader's progress.

use std::rc::Rc;

use gloo_utils::window;
use wavebits::lesson::Lesson;
use wavebits::text;
use wavebits_web::course::{self, Track};
use wavebits_web::store::{Dialog, LessonAction, Teaching};
use yew::prelude::*;

use crate::components::hue_class;
use crate::sending;

fn progress_key(lesson: &Lesson) -> Option<String> {
    Some(format!("wavebits solved {}", lesson.name.as_ref()?))
}

/// A browser that refuses storage just forgets.
pub fn mark_solved(lesson: &Lesson) {
    if let (Ok(Some(storage)), Some(key)) = (window().local_storage(), progress_key(lesson)) {
        _ = storage.set_item(&key, "1");
    }
}

fn is_solved(lesson: &Lesson) -> bool {
    let stored = || window().local_storage().ok()??.get_item(&progress_key(lesson)?).ok()?;
    stored().is_some()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The lessons that the user wrote, the latest first.
    pub written: Vec<Teaching>,
}

#[component]
pub fn Index(Props { written }: &Props) -> Html {
    let lessons: Vec<Rc<Lesson>> = course::names().flat_map(course::find).collect();
    let solved = lessons.iter().filter(|lesson| is_solved(lesson)).count();
    html! {
        <section class="course" aria-label="Course">
            <h2>{ "How a program gets onto an AMD GPU" }</h2>
            <p class="lead">
                { "Each lesson takes a few minutes in the real playground, and ends with an exercise that checks itself. It helps to know hex. You need no GPU, and nothing about one." }
            </p>
            <div class="row">
                if let Some(lesson) = lessons.iter().find(|lesson| !is_solved(lesson)) {
                    <a class="button" href={lesson.link(0).to_string()}>
                        { if solved == 0 { "Start the course →" } else { "Continue →" } }
                    </a>
                }
                <button
                    data-request="glossary"
                    onclick={sending(Dialog::Glossary(String::new()))}
                >
                    { "Glossary" }
                </button>
                { for written.iter().enumerate().map(draft) }
                <span class="muted">{ format!("{solved} of {} solved", lessons.len()) }</span>
            </div>
            { for course::TRACKS.iter().map(track) }
            <p class="muted">
                { "To write your own, set up any state, press Share, and choose “Add a note or exercise”. It all lives in the link." }
            </p>
        </section>
    }
}

fn draft((place, teaching): (usize, &Teaching)) -> Html {
    let title = teaching.lesson.title.trim();
    let label = match (place, title) {
        (0, _) => "Continue writing your lesson".to_owned(),
        (_, "") => format!(
            "Continue an earlier one, of {}",
            text::count(teaching.lesson.steps.len() as u32, "step")
        ),
        _ => format!("Continue “{}”", title.chars().take(40).collect::<String>()),
    };
    html! {
        <button title={title.to_owned()} onclick={sending(LessonAction::Resume(teaching.serial))}>
            { label }
        </button>
    }
}

fn track(track: &Track) -> Html {
    let lessons = track.names().flat_map(course::find);
    let cards = lessons.zip(1..).map(|(lesson, number)| card(&lesson, number));
    html! {
        <section class="track" aria-label={track.title}>
            <h3>{ track.title }</h3>
            <p class="muted">{ track.about }</p>
            <ol>{ for cards }</ol>
        </section>
    }
}

fn card(lesson: &Lesson, number: u8) -> Html {
    let is_solved = is_solved(lesson);
    let state = if is_solved {
        "✓ Solved".to_owned()
    } else {
        text::count(lesson.steps.len() as u32, "step")
    };
    let binary = format!("{number:04b}");
    let digits = binary.chars().map(|digit| {
        html! { <i class={(digit == '1').then_some("set")}>{ digit }</i> }
    });
    html! {
        <li class={hue_class(Some(number - 1))}>
            <a href={lesson.link(0).to_string()} data-lesson={lesson.name.clone()}>
                <span class="ordinal" aria-hidden="true">{ for digits }</span>
                <span class={classes!("state", is_solved.then_some("solved"))}>{ state }</span>
                <h4>{ format!("{number}. {}", lesson.title) }</h4>
                <p>{ &lesson.summary }</p>
            </a>
        </li>
    }
}
