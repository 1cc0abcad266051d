//! The Share dialog: the link, its QR code, and a snippet that embeds it.

use wavebits::Diagnostic;
use wavebits::limits::text::{LINK_BYTES, exceeded};
use wavebits::link::Link;
use wavebits_web::store::{Action, LessonAction, Workspace};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::qr;
use crate::components::{CopyButton, Dialog, Problem};
use crate::{browser, send, session};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub workspace: Workspace,
}

/// The link to share, or why there is none. A lesson opens at its start, unless `as_it_stands`.
fn shared(workspace: &Workspace, as_it_stands: bool) -> Result<Link, Diagnostic> {
    let own = workspace.teaching().filter(|teaching| teaching.is_own);
    if let Some(refusal) = own.and_then(|teaching| teaching.lesson.refusal()) {
        return Err(refusal);
    }
    let mut link = match workspace.teaching() {
        Some(teaching) if !as_it_stands => teaching.lesson.link(0),
        _ => workspace.link(),
    };
    link.take(&["embed"]);
    if link.to_string().len() > LINK_BYTES {
        return Err(exceeded("bytes in a link", LINK_BYTES).help("download it, and share the file"));
    }
    Ok(link)
}

fn flipping(switch: &UseStateHandle<bool>) -> Callback<()> {
    let switch = switch.clone();
    Callback::from(move |()| switch.set(!*switch))
}

#[component]
pub fn Share(Props { workspace }: &Props) -> Html {
    let as_it_stands = use_state(|| false);
    let is_enlarged = use_state(|| false);
    let link = match shared(workspace, *as_it_stands) {
        Ok(link) => link,
        Err(diagnostic) => {
            return html! { <Dialog title="Share" class="share"><Problem {diagnostic} /></Dialog> };
        }
    };
    let url = session::url_of(&link);
    let holds_state = workspace.teaching().is_some() || workspace.view.has_state();
    html! {
        <Dialog title="Share" class={classes!("share", is_enlarged.then_some("enlarged"))}>
            <div class="share-body">
                <div class="share-ways">
                    { copyable("Link", "Copy link", url.clone()) }
                    if workspace.editing().is_some_and(|editing| editing.is_stale()) {
                        <p class="caution">
                            { "Your text has an error. The link holds the last bits that could be read." }
                        </p>
                    }
                    if let Some(teaching) = workspace.teaching() {
                        <label class="row">
                            <input
                                type="checkbox"
                                checked={*as_it_stands}
                                onchange={flipping(&as_it_stands).reform(|_| ())}
                            />
                            { format!("Open at step {}, with my changes", teaching.at + 1) }
                        </label>
                    }
                    if holds_state {
                        { copyable("Embed in a page", "Copy snippet", snippet(link)) }
                    } else {
                        <p class="muted">
                            { "This link opens the view, and holds no file. Open a kernel to share its bits." }
                        </p>
                    }
                    if holds_state && !workspace.is_writing() {
                        { invitation(workspace.teaching().is_some()) }
                    }
                </div>
                <div class="qr">{ qr_code(&url, &is_enlarged) }</div>
            </div>
        </Dialog>
    }
}

fn copyable(label: &'static str, button: &'static str, text: String) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="copyable">
            <label>
                <span>{ label }</span>
                <input class="code" readonly=true value={text.clone()} {onfocus} />
            </label>
            <CopyButton label={button} text={move |()| text.clone()} />
        </div>
    }
}

fn snippet(link: Link) -> String {
    let url = session::url_of(&link.with("embed", 1));
    let source = url.replace('&', "&amp;").replace('"', "&quot;");
    format!(
        "<iframe src=\"{source}\" title=\"wavebits\" width=\"100%\" height=\"640\" \
         style=\"border:0\" loading=\"lazy\" allow=\"clipboard-write\"></iframe>"
    )
}

fn invitation(has_lesson: bool) -> Html {
    let onclick = |_| {
        send(LessonAction::Write);
        send(Action::CloseDialog);
    };
    html! {
        <div class="invite">
            <p>
                { "Teach with it: add a note, spotlight fields, chain steps, or set a goal that checks itself. It all lives in the link." }
            </p>
            <button class="primary" {onclick}>
                { if has_lesson { "Edit the lesson" } else { "Add a note or exercise" } }
            </button>
        </div>
    }
}

fn qr_code(url: &str, is_enlarged: &UseStateHandle<bool>) -> Html {
    let Some(svg) = qr::svg(url) else {
        let message = format!(
            "Too long for a QR code: the link has {} characters, and a code holds {}. \
             Use fewer steps or shorter notes.",
            url.len(),
            qr::CAPACITY
        );
        return html! { <p class="caution">{ message }</p> };
    };
    let source = format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg));
    let save = move |_| _ = browser::download("wavebits-qr.svg", svg.as_bytes());
    html! {
        <>
            <img src={source} alt="QR code of the link" />
            <div class="row">
                <button class="small" onclick={flipping(is_enlarged).reform(|_| ())}>
                    { if **is_enlarged { "Shrink" } else { "Enlarge" } }
                </button>
                <button class="small" onclick={save}>{ "Save SVG" }</button>
            </div>
        </>
    }
}
