//! A button that opens a small panel of more.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, Node};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub children: Html,
}

/// Escape closes it, and so does a click or the focus going elsewhere.
#[component]
pub fn Menu(Props { label, children }: &Props) -> Html {
    let is_open = use_state_eq(|| false);
    let root = use_node_ref();
    let button = use_node_ref();
    use_effect_with(*is_open, {
        let (root, setter) = (root.clone(), is_open.setter());
        move |&is_open| {
            let close_if_outside = move |event: &Event| {
                let target = event.target().and_then(|target| target.dyn_into::<Node>().ok());
                if root.get().is_some_and(|root| !root.contains(target.as_ref())) {
                    setter.set(false);
                }
            };
            let listen =
                |name| EventListener::new(&gloo_utils::window(), name, close_if_outside.clone());
            let listeners = is_open.then(|| ["pointerdown", "focusin"].map(listen));
            move || drop(listeners)
        }
    });
    let onkeydown = {
        let (button, setter) = (button.clone(), is_open.setter());
        let is_open = *is_open;
        move |press: KeyboardEvent| {
            if let Some(button) =
                button.cast::<HtmlElement>().filter(|_| is_open && press.key() == "Escape")
            {
                // It must not end a presentation as well.
                press.prevent_default();
                setter.set(false);
                _ = button.focus();
            }
        }
    };
    let onclick = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <div class="menu" ref={root} {onkeydown}>
            <button class="small" ref={button} aria-expanded={is_open.to_string()} {onclick}>
                { label }
            </button>
            if *is_open { <div class="menu-panel">{ children.clone() }</div> }
        </div>
    }
}
