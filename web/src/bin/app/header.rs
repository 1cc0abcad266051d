//! The bar at the top of every view.

use wavebits::target::Target;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::gpu_picker::GpuPicker;
use crate::page_events;
use crate::state::{Action, Sender, View};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub target: Target,
    pub can_undo: bool,
    pub can_redo: bool,
    pub send: Sender,
}

/// A click handler that sends an action.
pub fn sending(send: &Sender, action: impl Fn() -> Action + 'static) -> Callback<MouseEvent> {
    let send = send.clone();
    Callback::from(move |_| send.dispatch(action()))
}

#[component]
pub fn Header(&Props { view, target, can_undo, can_redo, ref send }: &Props) -> Html {
    let titles = ["Descriptor", "Config stream", "R600", "Files", "Lessons"];
    let tab = |(tab, title): (View, &str)| {
        html! {
            <button aria-current={(tab == view).then_some("page")} onclick={sending(send, move || Action::Show(tab))}>{ title }</button>
        }
    };
    let onchange = {
        let send = send.clone();
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            if let Some(file) = input.files().and_then(|files| files.get(0)) {
                page_events::open_file(file, send.clone());
            }
            // So that the same file can be chosen again.
            input.set_value("");
        }
    };
    html! {
        <>
            <h1><span class="logo" aria-hidden="true" />{ "wavebits" }</h1>
            <nav aria-label="Views">{ for View::ALL.into_iter().zip(titles).map(tab) }</nav>
            <div class="actions">
                <GpuPicker {target} send={send.clone()} />
                <button class="quiet" aria-label="Undo" title="Undo (Ctrl+Z)" disabled={!can_undo} onclick={sending(send, || Action::Undo)}>{ "↶" }</button>
                <button class="quiet" aria-label="Redo" title="Redo (Ctrl+Shift+Z)" disabled={!can_redo} onclick={sending(send, || Action::Redo)}>{ "↷" }</button>
                <button class="quiet search" aria-label="Search" title="Search fields, directives and registers (Ctrl+K)" data-request="search" />
                <button data-request="paste">{ "Paste" }<span class="wide-only">{ " or open" }</span></button>
                <button class="primary" data-request="share">{ "Share" }</button>
                <input id="file" type="file" data-testid="file" hidden=true {onchange} />
            </div>
        </>
    }
}
