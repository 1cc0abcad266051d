//! Lessons, sharing, search and definitions. Loaded on first use.

mod author;
mod course;
mod generations;
mod glossary;
mod note;
mod player;
mod qr;
mod search;
mod share;
mod stage;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wavebits::Diagnostic;
use wavebits::lesson::{self, Lesson, Scene};
use wavebits::read::link::Link;
use wavebits_web::components::Problem;
use wavebits_web::island::{self, Props};
use yew::prelude::*;

use author::Author;
use course::{Course, Index};
use generations::Generations;
use glossary::Glossary;
use player::Player;
use search::Search;
use share::Share;

/// A dialog's name and its text, as in `data-request`.
type Asked = (String, String);

/// The lesson that `link` carries or names. `None` while there is none, or its file is on its way.
fn lesson_of(link: &Link, course: Option<&Course>) -> Option<Result<Rc<Lesson>, Diagnostic>> {
    match link.get("lesson") {
        Some(name) => Some(course?.find(name)),
        None => link.get("step").map(|_| Lesson::read(link).map(Rc::new)),
    }
}

#[component]
fn View(Props { link, request, open, .. }: &Props) -> Html {
    let link = use_memo(link.clone(), |link| Link::parse(link).unwrap_or_default());
    let asked = use_state(Asked::default);
    let authoring = use_state(|| None::<Rc<Lesson>>);
    let lists_course = link.get("view") == Some("lessons");
    let course = course::use_course(lists_course || link.get("lesson").is_some());
    let found = lesson_of(&link, course.as_deref());
    let lesson = found.clone().and_then(Result::ok);
    let at = lesson.as_ref().map_or(0, |lesson| lesson::position(&link, lesson.steps.len()));

    let embedded = link.get("embed").is_some_and(|value| value != "0");
    let go =
        open.reform(move |to: Link| if embedded { to.with("embed", 1) } else { to }.to_string());
    let ask = Callback::from({
        let asked = asked.setter();
        move |dialog: Asked| asked.set(dialog)
    });
    use_effect_with(request.clone(), {
        let ask = ask.clone();
        move |request| ask.emit((request.name.clone(), request.text.clone()))
    });
    // A link that only names a built-in lesson gets its state from the file.
    let awaited = lesson.as_ref().filter(|lesson| lists_course && lesson.name.is_some());
    use_effect_with(awaited.map(|lesson| lesson.full_link(at)), {
        let go = go.clone();
        move |start| start.iter().for_each(|start| go.emit(start.clone()))
    });

    let onclose = ask.reform(|()| Asked::default());
    let onauthor = Callback::from({
        let (authoring, onclose, go) = (authoring.setter(), onclose.clone(), go.clone());
        let (lesson, link) = (lesson.clone(), link.clone());
        move |()| {
            let draft = author::draft(lesson.as_deref(), &link);
            go.emit(draft.full_link(at));
            authoring.set(Some(draft.into()));
            onclose.emit(());
        }
    });
    let ondone = Callback::from({
        let (authoring, ask) = (authoring.setter(), ask.clone());
        move |share: bool| {
            authoring.set(None);
            ask.emit((if share { "share" } else { "" }.into(), String::new()));
        }
    });

    let (name, text) = &*asked;
    let dialog = match name.as_str() {
        "share" => {
            html! { <Share link={link.clone()} lesson={lesson.clone()} {at} onauthor={authoring.is_none().then(|| onauthor.clone())} {onclose} /> }
        }
        "search" => html! { <Search link={link.clone()} {ask} /> },
        "glossary" => html! { <Glossary name={text.clone()} {onclose} /> },
        "diagram" => {
            html! { <Generations key={text.clone()} name={text.clone()} link={link.clone()} {onclose} /> }
        }
        _ => Html::default(),
    };
    let next = lesson.as_ref().zip(course.as_ref()).and_then(|(now, course)| course.after(now));
    let panel = match (&*authoring, lesson.clone()) {
        (Some(draft), _) if Scene::is_in(&link) => {
            html! { <Author first={draft.clone()} {at} link={link.clone()} {go} {ondone} /> }
        }
        (_, Some(lesson)) if !lists_course => {
            html! { <Player {lesson} {at} link={link.clone()} {next} {embedded} {go} {onauthor} /> }
        }
        _ => Html::default(),
    };
    // Leaving for another lesson, or for none, ends the writing. Undo brings the draft's link back.
    use_effect_with(link.get("step").is_none(), {
        let authoring = authoring.setter();
        move |&left| {
            if left {
                authoring.set(None);
            }
        }
    });
    html! {
        <>
            if let Some(Err(diagnostic)) = found {
                <div class="banner" role="alert"><div><Problem {diagnostic} /></div></div>
            }
            { panel }
            if let Some(course) = course.filter(|_| lists_course && lesson.is_none()) { <Index {course} /> }
            { dialog }
        </>
    }
}

#[wasm_bindgen]
pub fn mount(host: web_sys::Element, open: js_sys::Function) -> JsValue {
    island::mount::<View>(host, open)
}

fn main() {}
