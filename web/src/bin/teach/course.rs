//! The built-in course: its files, the user's progress, and the Lessons tab.

use std::rc::Rc;

use gloo_utils::window;
use js_sys::Promise;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wavebits::lesson::Lesson;
use wavebits::{Diagnostic, text};
use wavebits_web::components::Problem;
use web_sys::Response;
use yew::prelude::*;

#[derive(PartialEq)]
pub struct Course(Result<Vec<Rc<Lesson>>, Diagnostic>);

impl Course {
    pub fn find(&self, name: &str) -> Result<Rc<Lesson>, Diagnostic> {
        let lessons = self.0.as_ref().map_err(Clone::clone)?;
        let found = lessons.iter().find(|lesson| lesson.name.as_deref() == Some(name));
        found.cloned().ok_or_else(|| {
            let names = lessons.iter().filter_map(|lesson| lesson.name.as_deref());
            Diagnostic::error("damaged-link", format!("there is no lesson {}", text::quote(name)))
                .help(
                    text::did_you_mean(name, names).unwrap_or("the Lessons tab lists them".into()),
                )
        })
    }

    pub fn after(&self, lesson: &Lesson) -> Option<Rc<Lesson>> {
        self.0.iter().flatten().skip_while(|each| each.name != lesson.name).nth(1).cloned()
    }
}

fn fetch(name: &str) -> Promise {
    window().fetch_with_str(&format!("lessons/{name}.txt"))
}

async fn text_of(request: Promise) -> Result<String, Diagnostic> {
    let text = async {
        let response: Response = JsFuture::from(request).await.ok()?.unchecked_into();
        JsFuture::from(response.ok().then(|| response.text())?.ok()?).await.ok()?.as_string()
    };
    text.await.ok_or_else(|| {
        Diagnostic::error("not-loaded", "the course could not be loaded")
            .help("check the connection, and reload")
    })
}

async fn load() -> Result<Vec<Rc<Lesson>>, Diagnostic> {
    let names = text_of(fetch("course")).await?;
    // Every request starts before the first is awaited.
    let requests: Vec<_> = names.lines().map(|name| (name, fetch(name))).collect();
    let mut lessons = Vec::new();
    for (name, request) in requests {
        lessons.push(Lesson::from_file(name, &text_of(request).await?)?.into());
    }
    Ok(lessons)
}

/// Loads the course the first time that it is wanted.
#[hook]
pub fn use_course(wanted: bool) -> Option<Rc<Course>> {
    let course = use_state(|| None::<Rc<Course>>);
    let (setter, loaded) =
        (course.setter(), course.as_ref().is_some_and(|course| course.0.is_ok()));
    use_effect_with(wanted && !loaded, move |&needed| {
        if needed {
            spawn_local(async move { setter.set(Some(Course(load().await).into())) });
        }
    });
    (*course).clone()
}

fn progress_key(lesson: &Lesson) -> Option<String> {
    Some(format!("wavebits solved {}", lesson.name.as_ref()?))
}

/// A browser that refuses storage just forgets.
pub fn mark_solved(lesson: &Lesson) -> Option<()> {
    window().local_storage().ok()??.set_item(&progress_key(lesson)?, "1").ok()
}

fn is_solved(lesson: &Lesson) -> bool {
    let stored = || window().local_storage().ok()??.get_item(&progress_key(lesson)?).ok()?;
    stored().is_some()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub course: Rc<Course>,
}

#[component]
pub fn Index(Props { course }: &Props) -> Html {
    let lessons = match &course.0 {
        Ok(lessons) => lessons,
        Err(error) => {
            return html! { <div class="banner" role="alert"><div><Problem diagnostic={error.clone()} /></div></div> };
        }
    };
    let solved = lessons.iter().filter(|lesson| is_solved(lesson)).count();
    let card = |(index, lesson): (usize, &Rc<Lesson>)| {
        let hue = wavebits_web::components::hue_class(Some(index as u8));
        html! {
            <li class={hue}>
                <a href={lesson.full_link(0).to_string()} data-lesson={lesson.name.clone()}>
                    <span class="ordinal" aria-hidden="true">{ for (0..4).rev().map(|bit| html! { <i class={((index + 1) >> bit & 1 == 1).then_some("set")}>{ (index + 1) >> bit & 1 }</i> }) }</span>
                    <span class={classes!("state", is_solved(lesson).then_some("solved"))}>
                        { if is_solved(lesson) { "✓ Solved".into() } else { text::count(lesson.steps.len() as u32, "step") } }
                    </span>
                    <h3>{ format!("{}. {}", index + 1, lesson.title) }</h3>
                    <p>{ &lesson.summary }</p>
                </a>
            </li>
        }
    };
    html! {
        <section class="course" aria-label="Course">
            <h2>{ "How a program gets onto an AMD GPU" }</h2>
            <p class="lead">{ "Each lesson takes a few minutes in the real playground, and ends with an exercise that checks itself. You need to know hex and binary, and nothing about GPUs." }</p>
            <div class="row">
                if let Some(lesson) = lessons.iter().find(|lesson| !is_solved(lesson)) {
                    <a class="button" href={lesson.full_link(0).to_string()}>{ if solved == 0 { "Start the course →" } else { "Continue →" } }</a>
                }
                <button data-request="glossary">{ "Glossary" }</button>
                <span class="muted">{ format!("{solved} of {} solved", lessons.len()) }</span>
            </div>
            <ol>{ for lessons.iter().enumerate().map(card) }</ol>
            <p class="muted">{ "To write your own, set up any state, press Share, and choose “Add a note or exercise”. It all lives in the link." }</p>
        </section>
    }
}
