//! Every kind of the view, with a line on what it is for.

use wavebits::document::Kind;
use wavebits_web::store::{Look, View};
use yew::prelude::*;

use crate::send;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub shown: &'static Kind,
}

/// In a narrow window it is folded behind a button.
#[component]
pub fn KindList(&Props { shown }: &Props) -> Html {
    let is_open = use_state_eq(|| false);
    let opener = use_node_ref();
    let entry = |kind: &'static Kind| {
        let (is_open, opener) = (is_open.clone(), opener.clone());
        let onclick = move |_| {
            if let Some(opener) = opener.cast::<web_sys::HtmlElement>().filter(|_| *is_open) {
                _ = opener.focus();
            }
            is_open.set(false);
            send(Look::Kind(kind));
        };
        html! {
            <button
                data-kind={kind.key}
                aria-current={(kind == shown).then_some("true")}
                {onclick}
            >
                <b>{ kind.key }</b>
                <span>{ kind.about }</span>
            </button>
        }
    };
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <nav class={classes!("kinds", is_open.then_some("open"))} aria-label="Kinds of number">
            <button
                class="opener"
                ref={opener.clone()}
                aria-expanded={is_open.to_string()}
                onclick={toggle}
            >
                <b>{ shown.key }</b>
                { " and other kinds" }
            </button>
            <div data-arrows="">{ for View::Numbers.kinds().map(entry) }</div>
        </nav>
    }
}
