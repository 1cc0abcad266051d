//! What differs between the pinned state and this one.

use std::rc::Rc;

use wavebits::compare::{self, Change};
use wavebits::document::Document;
use wavebits_web::store;
use yew::prelude::*;

use crate::components::Pane;
use crate::sending;

const UNCHANGED: &str =
    "Pinned. Change a field, or choose another GPU, and what differs is listed here.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pin: Rc<Document>,
    pub document: Rc<Document>,
}

#[component]
pub fn Compare(Props { pin, document }: &Props) -> Html {
    let changes = compare::compare(pin, document);
    let unpin = sending(store::Change::Pin(false));
    let tools = html! { <button class="small" onclick={unpin}>{ "Unpin" }</button> };
    html! {
        <Pane name="compare" title="Compare" {tools}>
            <div class="compare" data-testid="compare" tabindex="0">
                if changes.is_empty() {
                    <p class="muted">{ UNCHANGED }</p>
                } else {
                    <table>
                        <thead>
                            <tr>
                                <th>{ "Field" }</th>
                                <th>{ heading("Pinned", pin) }</th>
                                <th>{ heading("Now", document) }</th>
                            </tr>
                        </thead>
                        <tbody>{ for changes.iter().map(row) }</tbody>
                    </table>
                }
            </div>
        </Pane>
    }
}

fn heading(side: &str, document: &Document) -> Html {
    let name = if document.is_kernel() { &document.name } else { document.kind.title };
    html! {
        <>
            { format!("{side}, {}", document.target) }
            <small title={name.to_owned()}>{ name }</small>
        </>
    }
}

fn row(Change { register, field, kind, before, after, .. }: &Change) -> Html {
    // A word that is all one field has that field's name.
    let place = (register != field).then(|| format!("{register}, "));
    html! {
        <tr data-f={format!("{register}.{field}")} data-kind={kind.name()}>
            <th scope="row">
                <code>{ field }</code>
                <small>{ place }<span class="kind">{ kind.name() }</span></small>
            </th>
            <td>{ before.as_deref().unwrap_or("absent") }</td>
            <td>{ after.as_deref().unwrap_or("absent") }</td>
        </tr>
    }
}
