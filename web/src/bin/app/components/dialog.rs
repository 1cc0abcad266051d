//! Modal dialogs.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use wavebits_web::store::Action;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// By default it closes the store's dialog.
    #[prop_or_else(|| sending(Action::CloseDialog))]
    pub onclose: Callback<()>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// Open for as long as it is rendered. It focuses the child with `autofocus`, and gives the focus
/// back when it goes.
#[component]
pub fn Dialog(Props { title, onclose, class, children }: &Props) -> Html {
    let node = use_node_ref();
    let opener = use_mut_ref(|| None);
    // Not an effect: after a slow draw, Yew lets the keys that were typed meanwhile go before those.
    use_memo((), |()| {
        let (node, opener) = (node.clone(), opener.clone());
        spawn_local(async move {
            opener.replace(gloo_utils::document().active_element());
            if let Some(dialog) = node.cast::<HtmlDialogElement>() {
                _ = dialog.show_modal();
            }
        });
    });
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        move || {
            // While a dialog is open, nothing behind it takes the focus.
            if let Some(dialog) = dialog {
                dialog.close();
            }
            if let Some(opener) = opener.take() {
                _ = opener.unchecked_into::<HtmlElement>().focus();
            }
        }
    });
    html! {
        <dialog
            ref={node}
            class={class.clone()}
            aria-label={title}
            closedby="any"
            onclose={onclose.reform(|_| ())}
        >
            <div class="dialog-bar">
                <h2>{ title }</h2>
                <button class="quiet" aria-label="Close" onclick={onclose.reform(|_| ())}>
                    { "✕" }
                </button>
            </div>
            <div class="dialog-body">{ children.clone() }</div>
        </dialog>
    }
}
