//! A kind's values in natural units, each with a control.

use std::rc::Rc;

use wavebits::document::{Amount, Document, Value};
use wavebits::view;
use wavebits_web::store::{Action, Change, Edit};
use yew::prelude::*;

use crate::components::{Choice, Pane, hue_class};
use crate::{browser, send};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
}

#[component]
pub fn Values(Props { document }: &Props) -> Html {
    let controls: Vec<Html> =
        document.values().map(|(value, amount)| control(document, value, &amount)).collect();
    if controls.is_empty() {
        return Html::default();
    }
    html! {
        <Pane name="values" title="Values">
            <div class="controls values" data-testid="values">{ for controls }</div>
        </Pane>
    }
}

fn setting(name: &'static str, text: &str) -> Change {
    Edit::Value { name, text: text.into() }.into()
}

fn control(document: &Rc<Document>, value: &'static Value, amount: &Amount) -> Html {
    let Value { name, label, meaning, .. } = *value;
    let pieces: Vec<_> =
        value.form.pieces().into_iter().filter_map(|piece| document.find(piece)).collect();
    let keys: Vec<String> =
        pieces.iter().map(|(word, field)| view::key(word.register, field.name)).collect();
    let hue = pieces
        .first()
        .and_then(|(word, field)| view::hue(word.register, document.gpu(), field.name));
    let is_set = pieces.iter().any(|(word, field)| field.get(word.value) != 0);
    let shown = amount.to_string();
    let options = value.form.choices(document);
    let input = if options.is_empty() {
        html! { <ValueBox document={document.clone()} {name} {label} {shown} /> }
    } else {
        let chosen = options.iter().position(|option| *option == shown);
        let names = options.clone();
        let onchange = move |index: usize| send(setting(name, &names[index]));
        html! { <Choice<String> {label} {options} {chosen} prompt={shown} {onchange} /> }
    };
    let class = classes!("control", is_set.then_some("set"), hue_class(hue));
    html! { <div key={name} {class} data-f={keys.join(" ")} title={meaning}>{ input }</div> }
}

#[derive(PartialEq, Properties)]
struct BoxProps {
    document: Rc<Document>,
    name: &'static str,
    label: &'static str,
    shown: String,
}

/// Text that was typed, and how the value read once the store had taken that text.
struct Typed {
    text: String,
    leaves: Option<String>,
}

/// Like `Number`, but the value itself judges the text: an address, a fraction or letters.
#[component]
fn ValueBox(&BoxProps { ref document, name, label, ref shown }: &BoxProps) -> Html {
    let typed = use_mut_ref(|| None::<Typed>);
    let redraw = use_force_update();
    typed.borrow_mut().take_if(|typed| typed.leaves.get_or_insert_with(|| shown.clone()) != shown);

    let refusal = {
        let document = document.clone();
        move |text: &str| Document::clone(&document).set_value(name, text).err()
    };
    let text = typed.borrow().as_ref().map_or(shown.clone(), |typed| typed.text.clone());
    let error = typed.borrow().as_ref().and_then(|typed| refusal(&typed.text));
    let is_invalid = error.is_some();

    let oninput = {
        let (typed, redraw) = (typed.clone(), redraw.clone());
        move |event: InputEvent| {
            let text = browser::value_of(&event);
            let change = refusal(&text).is_none().then(|| setting(name, &text));
            typed.replace(Some(Typed { text, leaves: None }));
            send(Action::Retype { place: name.into(), change });
            redraw.force_update();
        }
    };
    let let_go = Callback::from(move |()| {
        typed.take();
        redraw.force_update();
    });
    let onkeydown =
        let_go.filter_reform(|press: KeyboardEvent| (press.key() == "Escape").then_some(()));
    let onblur = move |_| {
        if !is_invalid {
            let_go.emit(());
        }
        send(Action::EndTyping);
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
                    onkeydown={move |press| _ = onkeydown.emit(press)}
                />
            </label>
            if let Some(error) = error {
                <small class="wrong" role="status">
                    { format!("{}; it is still {shown}", error.help.as_deref().unwrap_or(&error.message)) }
                </small>
            }
        </>
    }
}
