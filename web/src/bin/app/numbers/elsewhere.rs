//! The same bits on each generation, and the bits there that do the same.

use std::rc::Rc;

use wavebits::compare::elsewhere::{self, Row};
use wavebits::document::{Document, Role, Size};
use wavebits::link::Link;
use wavebits_web::store::Change;
use yew::prelude::*;

use crate::components::Pane;
use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
}

#[component]
pub fn Elsewhere(Props { document }: &Props) -> Html {
    let is_small =
        document.kind.role == Role::Other && matches!(document.kind.size, Size::Bytes(_));
    let rows = if is_small { elsewhere::rows(document) } else { Vec::new() };
    if rows.len() < 2 {
        return Html::default();
    }
    let titles = ["GPUs", "The same bits there", "The same intent there"];
    html! {
        <Pane name="elsewhere" title="Other generations">
            <div class="elsewhere" data-testid="elsewhere">
                <table>
                    <thead><tr>{ for titles.map(|title| html! { <th>{ title }</th> }) }</tr></thead>
                    <tbody>{ for rows.iter().map(|each| row(each, document)) }</tbody>
                </table>
            </div>
        </Pane>
    }
}

fn row(row: &Row, document: &Document) -> Html {
    let name = row.name();
    let intent = match &row.same_intent {
        Some(moved) => {
            opener(moved, format!("the same intent on {name}"), other_words(moved, document))
        }
        None => html! { <span class="muted">{ "none known" }</span> },
    };
    html! {
        <tr aria-current={row.is_here.then_some("true")}>
            <th scope="row">
                { opener(&row.same_bits, format!("the same bits on {name}"), name.clone()) }
                if row.is_here { <small>{ "your GPU" }</small> }
            </th>
            <td class={row.warns.then_some("caution")}>
                if let Some(operand) = row.same_bits.operand().filter(|operand| !operand.is_empty()) {
                    <code>{ operand }</code>
                }
                { row.warns.then_some("⚠ ") }
                { &row.says }
            </td>
            <td class="intent">{ intent }</td>
        </tr>
    }
}

fn opener(document: &Document, what: String, text: String) -> Html {
    html! {
        <button
            class="link"
            title={format!("Open {what}")}
            onclick={sending(Change::Load(Link::of(document)))}
        >
            { text }
        </button>
    }
}

/// One word in full. Of several, those that differ.
fn other_words(moved: &Document, document: &Document) -> String {
    let (new, old) = (moved.dwords(), document.dwords());
    if let [only] = new[..] {
        let operand =
            moved.operand().filter(|operand| Some(operand) != document.operand().as_ref());
        let number = if moved.kind.operand.is_some() {
            format!("{only:#x}")
        } else {
            format!("{only:#010x}")
        };
        return operand.map_or(number.clone(), |operand| format!("{number}\n{operand}"));
    }
    let differing = (0..new.len()).filter(|&index| old.get(index) != Some(&new[index]));
    let lines: Vec<String> =
        differing.map(|index| format!("word {index}: {:#010x}", new[index])).collect();
    if lines.is_empty() { "the same words".to_owned() } else { lines.join("\n") }
}
