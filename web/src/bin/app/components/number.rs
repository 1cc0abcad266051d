//! A box for one number.

use std::rc::Rc;

use wavebits::text;
use wavebits_web::store::{Action, Change};
use yew::prelude::*;

use crate::{browser, send};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// Tells its keys from those of other boxes, for Undo. The label will do where it is unique.
    pub place: AttrValue,
    pub value: u32,
    #[prop_or(0)]
    pub least: u32,
    pub most: u32,
    #[prop_or_default]
    pub hint: AttrValue,
    /// The change that sets a number.
    pub change: Callback<u32, Change>,
}

/// Text that was typed, and the value that the store had once it took that text.
#[derive(Clone, PartialEq)]
struct Typed {
    text: String,
    leaves: Option<u32>,
}

/// Each key sends the whole text, which the store judges from the state before the first key.
/// The text stays as it was typed until the value changes elsewhere, or the focus leaves it good.
#[component]
pub fn Number(props: &Props) -> Html {
    let &Props { label, value, least, most, .. } = props;
    let typed = use_mut_ref(|| None::<Typed>);
    let redraw = use_force_update();
    typed.borrow_mut().take_if(|typed| *typed.leaves.get_or_insert(value) != value);

    let read =
        move |text: &str| text::amount(text).filter(|number| (least..=most).contains(number));
    let text =
        typed.borrow().as_ref().map_or_else(|| value.to_string(), |typed| typed.text.clone());
    let is_invalid = typed.borrow().is_some() && read(&text).is_none();

    let take_text = {
        let (typed, redraw) = (typed.clone(), redraw.clone());
        let place: Rc<str> = props.place.as_str().into();
        let change = props.change.clone();
        Callback::from(move |text: String| {
            let change = read(&text).map(|number| change.emit(number));
            typed.replace(Some(Typed { text, leaves: None }));
            send(Action::Retype { place: place.clone(), change });
            redraw.force_update();
        })
    };
    let let_go = Callback::from(move |()| {
        typed.take();
        redraw.force_update();
    });
    let onblur = {
        let let_go = let_go.clone();
        move |_| {
            if !is_invalid {
                let_go.emit(());
            }
            send(Action::EndTyping);
        }
    };
    let shown = read(&text).unwrap_or(value);
    let oninput = take_text.reform(|event: InputEvent| browser::value_of(&event));
    let onkeydown = move |press: KeyboardEvent| {
        match press.key().as_str() {
            "ArrowUp" => take_text.emit(shown.saturating_add(1).min(most).to_string()),
            "ArrowDown" => take_text.emit(shown.saturating_sub(1).max(least).to_string()),
            "Escape" if is_invalid => let_go.emit(()),
            _ => return,
        }
        press.prevent_default();
    };
    html! {
        <>
            <label class="labelled">
                <span>{ label }</span>
                <input
                    autocomplete="off"
                    spellcheck="false"
                    autocapitalize="off"
                    aria-invalid={is_invalid.then_some("true")}
                    value={text}
                    {oninput}
                    {onblur}
                    {onkeydown}
                />
            </label>
            if is_invalid {
                <small class="wrong" role="status">
                    { format!("use {least} to {most}; it is still {value}") }
                </small>
            } else {
                <small>{ &props.hint }</small>
            }
        </>
    }
}
