//! The bar at the top of every view. `index.html` paints a likeness of it before the wasm arrives.

use wavebits::target::Target;
use wavebits_web::store::{Action, Change, Dialog, View};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{paste, sending};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub target: Target,
    pub can_undo: bool,
    pub can_redo: bool,
    pub is_hidden: bool,
}

#[component]
pub fn Header(&Props { view, target, can_undo, can_redo, is_hidden }: &Props) -> Html {
    let known_as = target.gpu.products().next().unwrap_or(target.gpu.family.architecture);
    let tabs = View::ALL.iter().map(|&tab| {
html! {
    <button
        data-view={tab.name()}
        aria-current={(tab == view).then_some("page")}
        onclick={sending(Change::Show(tab))}
    >
        { tab.title() }
    </button>
}});
    html! {
        <header id="app" class="top" hidden={is_hidden}>
            <h1>
                <span class="logo" aria-hidden="true" />
                <span class="wordmark">{ "wavebits" }</span>
            </h1>
            <nav aria-label="Views">{ for tabs }</nav>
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
                <button
                    class="icon search"
                    aria-label="Search"
                    title="Search fields, directives and registers (Ctrl+K)"
                    data-request="search"
                    onclick={sending(Dialog::Search)}
                />
                <button data-request="paste" onclick={sending(Dialog::Paste)}>
                    { "Paste" }
                    <span class="wide-only">{ " or open" }</span>
                </button>
                <button class="primary" data-request="share" onclick={sending(Dialog::Share)}>
                    { "Share" }
                </button>
                <input id="file" type="file" data-testid="file" hidden=true onchange={open_chosen} />
            </div>
        </header>
    }
}

fn open_chosen(event: Event) {
    let input: HtmlInputElement = event.target_unchecked_into();
    paste::open_files(input.files());
    // So that the same file can be chosen again.
    input.set_value("");
}
