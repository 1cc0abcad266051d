//! A kind's values in natural units, each with a control.

use std::rc::Rc;

use wavebits::document::{Amount, Document, Value};
use wavebits::view;
use wavebits_web::store::{Change, Edit};
use yew::prelude::*;

use crate::components::{Choice, Pane, TypedBox, hue_class, use_typed_box};
use crate::send;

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

/// The value itself judges the text: an address, a fraction or letters.
#[component]
fn ValueBox(&BoxProps { ref document, name, label, ref shown }: &BoxProps) -> Html {
    let is_whole_number = matches!(document.natural(name), Some(Amount::Number(_)));
    let document = document.clone();
    let judge = move |text: String| match Document::clone(&document).set_value(name, &text) {
        Ok(()) => Ok(setting(name, &text)),
        Err(error) => Err(error.help.map_or(error.message, String::from)),
    };
    use_typed_box(TypedBox {
        label,
        place: name.into(),
        value: shown.clone(),
        is_whole_number,
        hint: None,
        judge: judge.into(),
        step: None,
    })
}
