//! A field in natural units: a switch, a choice or a number.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use wavebits::view::FieldView;
use wavebits_web::store::{Change, Edit};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::components::{Choice, Number, hue_class};
use crate::stage::use_stage;
use crate::{browser, send};

thread_local! {
    /// The latest of the store's requests to reveal a field that some control has taken.
    static ANSWERED: Cell<u32> = Cell::default();
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The index of the word that the field is in.
    pub word: usize,
    pub view: FieldView,
}

#[component]
pub fn Control(&Props { word, ref view }: &Props) -> Html {
    let stage = use_stage();
    let node = use_node_ref();
    let request = (stage.reveal.key == view.key).then_some(stage.reveal.count);
    use_effect_with((request, node.clone()), |(request, node)| {
        let is_new = |request: &u32| ANSWERED.replace(*request) < *request;
        if let Some((control, _)) = node.cast::<Element>().zip(request.filter(is_new)) {
            focus_within(&control);
        }
    });

    let &FieldView { field, amount, most, .. } = view;
    let setting = move |amount: u32| Change::from(Edit::Quantity { word, field, amount });
    let input = if field.values.len() > field.max() as usize {
        let onchange = move |value: usize| send(setting(value as u32));
        html! {
            <Choice
                label={field.label}
                options={field.values.to_vec()}
                chosen={Some(amount as usize)}
                {onchange}
            />
        }
    } else if field.width() == 1 {
        html! {
            <label class="switch">
                <input
                    type="checkbox"
                    role="switch"
                    checked={amount == 1}
                    onchange={move |_| send(setting(amount ^ 1))}
                />
                { field.label }
            </label>
        }
    } else {
        let hint = view.reading.clone().unwrap_or_default();
        let place = format!("{word} {}", view.key);
        html! { <Number label={field.label} {place} value={amount} {most} {hint} change={setting} /> }
    };
    let class = classes!(
        "control",
        (field.width() == 1 && field.values.is_empty()).then_some("flag"),
        (amount != 0).then_some("set"),
        hue_class(view.hue),
        stage.spot_class(&view.key),
    );
    html! { <div {class} ref={node} data-f={view.key.clone()}>{ input }</div> }
}

fn focus_within(control: &Element) {
    browser::scroll_to(control);
    if let Ok(Some(input)) = control.query_selector("input, select") {
        _ = input.unchecked_into::<HtmlElement>().focus();
    }
}
