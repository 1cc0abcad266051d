//! A labelled box whose text is judged whole.

use std::rc::Rc;

use wavebits_web::store::{Action, Change};
use yew::prelude::*;

use crate::{browser, send};

pub struct TypedBox {
    pub label: &'static str,
    /// Tells its keys from those of other boxes, for Undo.
    pub place: Rc<str>,
    /// What the store holds.
    pub value: String,
    /// A phone then shows its number keys.
    pub is_whole_number: bool,
    pub hint: Option<AttrValue>,
    /// The change that a text stands for, or what to type instead.
    pub judge: Callback<String, Result<Change, String>>,
    /// The text after Up (1) or Down (-1).
    pub step: Option<Callback<(String, i32), String>>,
}

/// Text that was typed, and the value that the store had once it took that text.
struct Typed {
    text: String,
    leaves: Option<String>,
}

/// Each key sends the whole text, which the store judges from the state before the first key.
/// The text stays as it was typed until the value changes elsewhere, or the focus leaves it good.
#[hook]
pub fn use_typed_box(spec: TypedBox) -> Html {
    let TypedBox { label, place, value, is_whole_number, hint, judge, step } = spec;
    let typed = use_mut_ref(|| None::<Typed>);
    let redraw = use_force_update();
    typed.borrow_mut().take_if(|typed| *typed.leaves.get_or_insert_with(|| value.clone()) != value);

    let own_text = typed.borrow().as_ref().map(|typed| typed.text.clone());
    let refusal = own_text.clone().and_then(|text| judge.emit(text).err());
    let is_invalid = refusal.is_some();

    let take_text = {
        let (typed, redraw, judge) = (typed.clone(), redraw.clone(), judge.clone());
        Callback::from(move |text: String| {
            let change = judge.emit(text.clone()).ok();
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
        let (let_go, judge) = (let_go.clone(), judge.clone());
        // The box may be ahead of what is drawn.
        move |event: FocusEvent| {
            if judge.emit(browser::value_of(&event)).is_ok() {
                let_go.emit(());
            }
            send(Action::EndTyping);
        }
    };
    let oninput = take_text.reform(|event: InputEvent| browser::value_of(&event));
    let onkeydown = move |press: KeyboardEvent| {
        let text = browser::value_of(&press);
        let is_refused = || judge.emit(text.clone()).is_err();
        match (press.key().as_str(), &step) {
            ("ArrowUp", Some(step)) => take_text.emit(step.emit((text, 1))),
            ("ArrowDown", Some(step)) => take_text.emit(step.emit((text, -1))),
            ("Escape", _) if is_refused() => let_go.emit(()),
            // Refused text changed nothing, so the store has no step for it.
            ("z", _) if (press.ctrl_key() || press.meta_key()) && is_refused() => let_go.emit(()),
            _ => return,
        }
        press.prevent_default();
    };
    html! {
        <>
            <label class="labelled">
                <span>{ label }</span>
                <input
                    inputmode={is_whole_number.then_some("numeric")}
                    autocomplete="off"
                    spellcheck="false"
                    autocapitalize="off"
                    aria-invalid={is_invalid.then_some("true")}
                    value={own_text.unwrap_or_else(|| value.clone())}
                    {oninput}
                    {onblur}
                    {onkeydown}
                />
            </label>
            if let Some(help) = refusal {
                <small class="wrong" role="status">
                    { format!("{help}; it is still {value}") }
                </small>
            } else if let Some(hint) = hint {
                <small>{ hint }</small>
            }
        </>
    }
}
