//! A field in natural units: a switch, a choice or a number.

use wavebits::view::FieldView;
use wavebits_web::browser;
use wavebits_web::components::hue_class;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::state::{Action, Sender};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The word that the field is in.
    pub index: usize,
    pub view: FieldView,
    pub send: Sender,
}

#[component]
pub fn Control(&Props { index, ref view, ref send }: &Props) -> Html {
    let &FieldView { field, amount, most, .. } = view;
    let set = |typed_in: Option<AttrValue>| {
        let send = send.clone();
        Callback::from(move |amount: u32| {
            send.dispatch(Action::Edit(
                typed_in.clone(),
                Box::new(move |document| document.set_quantity(index, &field, amount)),
            ))
        })
    };
    let input = if field.values.len() > field.max() as usize {
        html! { <Choice label={field.label} options={field.values.to_vec()} chosen={Some(amount as usize)} onchange={set(None).reform(|value: usize| value as u32)} /> }
    } else if field.width() == 1 {
        html! {
            <label class="switch">
                <input type="checkbox" role="switch" checked={amount == 1} onchange={set(None).reform(move |_| amount ^ 1)} />{ field.label }
            </label>
        }
    } else {
        let hint = view.reading.clone().unwrap_or_default();
        html! { <Number label={field.label} value={amount} {most} {hint} onchange={set(Some(view.key.clone().into()))} /> }
    };
    html! { <div class={classes!("control", (field.width() == 1).then_some("flag"), hue_class(view.hue))} data-f={view.key.clone()}>{ input }</div> }
}

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    pub label: &'static str,
    pub options: Vec<&'static str>,
    /// With none, it is a menu that returns to its prompt.
    pub chosen: Option<usize>,
    pub onchange: Callback<usize>,
}

#[component]
pub fn Choice(&ChoiceProps { label, ref options, chosen, ref onchange }: &ChoiceProps) -> Html {
    let node = use_node_ref();
    // Once the user has chosen, a select ignores its options' attributes.
    let show = Callback::from({
        let node = node.clone();
        move |()| {
            node.cast::<HtmlSelectElement>().into_iter().for_each(|select| {
                select.set_value(&chosen.map(|index| index.to_string()).unwrap_or_default())
            })
        }
    });
    let (reset, onchange) = (show.clone(), onchange.clone());
    use_effect(move || show.emit(()));
    let onchange = move |event: Event| {
        browser::value_of(&event).parse().into_iter().for_each(|index| onchange.emit(index));
        reset.emit(());
    };
    html! {
        <label class="labelled">
            <span>{ label }</span>
            <select ref={node} {onchange}>
                if chosen.is_none() { <option value="">{ "choose…" }</option> }
                { for options.iter().enumerate().map(|(index, name)| html! { <option value={index.to_string()}>{ name }</option> }) }
            </select>
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct NumberProps {
    pub label: &'static str,
    pub value: u32,
    pub most: u32,
    #[prop_or_default]
    pub hint: AttrValue,
    pub onchange: Callback<u32>,
}

/// Sends each number as it is typed, and leaves the text alone until the focus goes.
#[component]
pub fn Number(&NumberProps { label, value, most, ref hint, ref onchange }: &NumberProps) -> Html {
    let draft = use_state_eq(|| None::<String>);
    let read = move |text: &str| wavebits::text::number(text).filter(|&number| number <= most);
    let invalid = draft.as_deref().is_some_and(|text| read(text).is_none());
    let typed = Callback::from({
        let (draft, onchange) = (draft.setter(), onchange.clone());
        move |text: Option<String>| {
            text.as_deref().and_then(read).into_iter().for_each(|number| onchange.emit(number));
            draft.set(text);
        }
    });
    let (stepped, shown) = (typed.clone(), draft.as_deref().and_then(read).unwrap_or(value));
    let onkeydown = move |press: KeyboardEvent| {
        let next = match press.key().as_str() {
            "ArrowUp" => shown.saturating_add(1).min(most),
            "ArrowDown" => shown.saturating_sub(1),
            _ => return,
        };
        press.prevent_default();
        stepped.emit(Some(next.to_string()));
    };
    html! {
        <>
            <label class="labelled">
                <span>{ label }</span>
                <input inputmode="numeric" autocomplete="off" aria-invalid={invalid.then_some("true")} value={draft.as_ref().cloned().unwrap_or(value.to_string())}
                    oninput={typed.reform(|event: InputEvent| Some(browser::value_of(&event)))} onblur={typed.reform(|_| None)} {onkeydown} />
            </label>
            if invalid { <small class="wrong">{ format!("use 0 to {most}") }</small> } else { <small>{ hint }</small> }
        </>
    }
}
