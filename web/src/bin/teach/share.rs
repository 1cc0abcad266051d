//! The Share dialog: the link, its QR code, and a snippet that embeds it.

use std::rc::Rc;

use wavebits::lesson::{Lesson, Scene};
use wavebits::read::link::Link;
use wavebits_web::browser;
use wavebits_web::components::{CopyButton, Dialog};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::qr;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Rc<Link>,
    pub lesson: Option<Rc<Lesson>>,
    pub at: usize,
    /// Absent while a lesson is being written.
    pub onauthor: Option<Callback<()>>,
    pub onclose: Callback<()>,
}

fn copyable(label: &'static str, button: &'static str, text: String) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="copyable">
            <label><span>{ label }</span><input class="code" readonly=true value={text.clone()} {onfocus} /></label>
            <CopyButton label={button} text={move |()| text.clone()} />
        </div>
    }
}

#[component]
pub fn Share(&Props { ref link, ref lesson, at, ref onauthor, ref onclose }: &Props) -> Html {
    let (as_it_stands, enlarged) = (use_state(|| onauthor.is_none()), use_state(|| false));
    let flip = |switch: &UseStateHandle<bool>| {
        let switch = switch.clone();
        Callback::from(move |()| switch.set(!*switch))
    };
    let mut shared = match lesson {
        Some(lesson) if !*as_it_stands => lesson.link(0),
        _ => Link::clone(link),
    };
    shared.take(&["embed"]);
    let url = browser::url_of(&shared.to_string());
    let embedded = browser::url_of(&shared.with("embed", 1).to_string());
    let snippet = format!(
        "<iframe src=\"{}\" title=\"wavebits\" width=\"100%\" height=\"640\" style=\"border:0\" loading=\"lazy\" allow=\"clipboard-write\"></iframe>",
        embedded.replace('&', "&amp;").replace('"', "&quot;")
    );
    let code = match qr::svg(&url) {
        Some(svg) => {
            let source = format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg));
            html! {
                <>
                    <img src={source} alt="QR code of the link" />
                    <div class="row">
                        <button class="small" onclick={flip(&enlarged).reform(|_| ())}>{ if *enlarged { "Shrink" } else { "Enlarge" } }</button>
                        <button class="small" onclick={move |_| drop(browser::download("wavebits-qr.svg", svg.as_bytes()))}>{ "Save SVG" }</button>
                    </div>
                </>
            }
        }
        None => html! {
            <p class="caution">{ format!("Too long for a QR code: the link has {} characters, and a code holds {}. Use fewer steps or shorter notes.", url.len(), qr::CAPACITY) }</p>
        },
    };
    let holds_state = lesson.is_some() || Scene::is_in(link);
    html! {
        <Dialog title="Share" class={classes!("share", enlarged.then_some("enlarged"))} {onclose}>
            <div class="share-body">
                <div class="share-ways">
                    { copyable("Link", "Copy link", url) }
                    if lesson.is_some() {
                        <label class="row"><input type="checkbox" checked={*as_it_stands} onchange={flip(&as_it_stands).reform(|_| ())} />{ format!("Open at step {}, with my changes", at + 1) }</label>
                    }
                    if holds_state {
                        { copyable("Embed in a page", "Copy snippet", snippet) }
                    } else {
                        <p class="muted">{ "This link opens the view, and holds no file. Open a kernel to share its bits." }</p>
                    }
                    if let Some(onauthor) = onauthor.as_ref().filter(|_| holds_state) {
                        <div class="invite">
                            <p>{ "Teach with it: add a note, spotlight fields, chain steps, or set a goal that checks itself. It all lives in the link." }</p>
                            <button class="primary" onclick={onauthor.reform(|_| ())}>{ if lesson.is_some() { "Edit the lesson" } else { "Add a note or exercise" } }</button>
                        </div>
                    }
                </div>
                <div class="qr">{ code }</div>
            </div>
        </Dialog>
    }
}
