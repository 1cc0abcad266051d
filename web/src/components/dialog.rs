use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// A modal dialog, open for as long as it is rendered. It focuses the child with `autofocus`.
#[component]
pub fn Dialog(Props { title, onclose, class, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = gloo_utils::document().active_element();
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        move || {
            drop(opener.map(|opener| {
                wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(opener).focus()
            }))
        }
    });
    html! {
        <dialog ref={node} class={class.clone()} aria-label={title} closedby="any" onclose={onclose.reform(|_| ())}>
            <div class="dialog-bar">
                <h2>{ title }</h2>
                <button class="quiet" aria-label="Close" onclick={onclose.reform(|_| ())}>{ "✕" }</button>
            </div>
            <div class="dialog-body">{ children.clone() }</div>
        </dialog>
    }
}
