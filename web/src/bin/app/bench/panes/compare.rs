//! What differs between the pinned state and this one.

use std::rc::Rc;

use crate::components::Pane;
use wavebits::document::Document;
use wavebits::meaning::compare::{self, Change};
use wavebits_web::store;
use yew::prelude::*;

use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pin: Rc<Document>,
    pub document: Rc<Document>,
}

#[component]
pub fn Compare(Props { pin, document }: &Props) -> Html {
    let changes = compare::compare(pin, document);
    let row = |Change { register, field, kind, before, after }: &Change| {
        html! {
            <tr data-f={format!("{register}.{field}")} data-kind={kind.name()}>
                <th scope="row" title={*register}>
                    <code>{ field }</code>
                    <small>{ kind.name() }</small>
                </th>
                { for [before, after].map(|side| html! { <td>{ side.as_deref().unwrap_or("absent") }</td> }) }
            </tr>
        }
    };
    let tools = html! {
        <button class="small" onclick={sending(store::Change::Pin(false))}>{ "Unpin" }</button>
    };
    let titles = [
        "Field".to_owned(),
        format!("Pinned, {}", pin.target),
        format!("Now, {}", document.target),
    ];
    html! {
        <Pane name="compare" title="Compare" {tools}>
            <div class="compare" data-testid="compare" tabindex="0">
                if changes.is_empty() {
                    <p class="muted">
                        { "Pinned. Change a field, or choose another GPU, and what differs is listed here." }
                    </p>
                } else {
                    <table>
                        <thead>
                            <tr>{ for titles.map(|title| html! { <th>{ title }</th> }) }</tr>
                        </thead>
                        <tbody>{ for changes.iter().map(row) }</tbody>
                    </table>
                }
            </div>
        </Pane>
    }
}
