//! The bar at the top of every view. `index.html` paints a likeness of it before the wasm arrives.

use wavebits::target::Target;
use wavebits_web::store::{Action, Dialog, Look, View};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::presenting::{self, Choices};
use crate::stage::use_stage;
use crate::{paste, sending};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub target: Target,
    pub can_undo: bool,
    pub can_redo: bool,
    pub is_hidden: bool,
    /// Set while presenting.
    pub presented: Option<Choices>,
}

#[component]
pub fn Header(props: &Props) -> Html {
    let &Props { view, target, can_undo, can_redo, is_hidden, ref presented } = props;
    let known_as = target.gpu.products().next().unwrap_or(target.gpu.family.architecture);
    // On a phone the tabs are a second row, and the Tab key must meet them second.
    let is_narrow = use_stage().is_narrow;
    html! {
        <header id="app" class="top" hidden={is_hidden}>
            <h1>
                <span class="logo" aria-hidden="true" />
                <span class="wordmark">{ "wavebits" }</span>
            </h1>
            if !is_narrow { { tabs(view) } }
            <div class="actions">
                <button
                    class="gpu"
                    data-testid="gpu"
                    aria-haspopup="dialog"
                    title="Choose a GPU"
                    onclick={sending(Dialog::Gpu)}
                >
                    <b>{ target.to_string() }</b>
                    <span class="wide-only">{ known_as }</span>
                </button>
                <button
                    class="icon undo"
                    aria-label="Undo"
                    title="Undo (Ctrl+Z)"
                    disabled={!can_undo}
                    onclick={sending(Action::Undo)}
                />
                <button
                    class="icon redo"
                    aria-label="Redo"
                    title="Redo (Ctrl+Shift+Z)"
                    disabled={!can_redo}
                    onclick={sending(Action::Redo)}
                />
                if let Some(choices) = presented {
                    <presenting::Controls ..choices.clone() />
                } else {
                    { everyday_actions() }
                }
                <input
                    id="file"
                    type="file"
                    multiple=true
                    data-testid="file"
                    hidden=true
                    onchange={open_chosen}
                />
            </div>
            if is_narrow { { tabs(view) } }
        </header>
    }
}

fn tabs(current: View) -> Html {
    let tabs = View::all().map(|view| {
        html! {
            <button
                data-view={view.name()}
                aria-current={(view == current).then_some("page")}
                onclick={sending(Look::View(view))}
            >
                { view.title() }
            </button>
        }
    });
    html! { <nav aria-label="Views">{ for tabs }</nav> }
}

fn everyday_actions() -> Html {
    html! {
        <>
            <button
                class="icon search"
                aria-label="Search"
                title="Search fields, directives and registers (Ctrl+K)"
                data-request="search"
                onclick={sending(Dialog::Search)}
            />
            <button
                class="icon present"
                aria-label="Present"
                title="Present: large type, and only the panes that you choose"
                onclick={|_| presenting::start()}
            />
            <button
                class="icon help-icon"
                aria-label="Help"
                title="Help"
                onclick={sending(Dialog::Help(String::new()))}
            />
            <button data-request="paste" onclick={sending(Dialog::Paste)}>
                { "Paste" }
                <span class="wide-only">{ " or open" }</span>
            </button>
            <button class="primary" data-request="share" onclick={sending(Dialog::Share)}>
                { "Share" }
            </button>
        </>
    }
}

fn open_chosen(event: Event) {
    let input: HtmlInputElement = event.target_unchecked_into();
    paste::open_files(input.files());
    // So that the same file can be chosen again.
    input.set_value("");
}
