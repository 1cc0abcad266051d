//! What the table's columns have no room for.

use std::rc::Rc;

use crate::components::Dialog;
use yew::prelude::*;

use wavebits_web::protocol::{Details, Message};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub details: Rc<Details>,
    pub onclose: Callback<()>,
}

#[component]
pub fn DetailsDialog(Props { details, onclose }: &Props) -> Html {
    let fact =
        |(label, fact): &(String, String)| html! { <><dt>{ label }</dt><dd>{ fact }</dd></> };
    let link = details.link.clone();
    let open = move |event: MouseEvent| super::cells::open_kernel(&event, &link);
    html! {
        <Dialog title="Kernel details" class="kernel-details" onclose={onclose.clone()}>
            <p><code>{ &details.name }</code></p>
            <p>
                <a href={details.link.clone()} onclick={open}>
                    { "Open its bits in the playground" }
                </a>
            </p>
            <dl>{ for details.facts.iter().map(fact) }</dl>
            if !details.diagnostics.is_empty() {
                <div>{ for details.diagnostics.iter().map(message) }</div>
            }
            { table("Arguments", ["Offset", "Size", "Kind", "Name"], &details.arguments) }
            { table("amd_kernel_code_t", ["Field", "Value", "Meaning"], &details.header) }
        </Dialog>
    }
}

pub fn message(Message { severity, text }: &Message) -> Html {
    html! { <p class={classes!("problem", severity)}><b>{ severity }</b>{ text }</p> }
}

/// Leaves out the columns that no row fills.
fn table<const N: usize>(caption: &str, titles: [&str; N], rows: &[[String; N]]) -> Html {
    let filled: Vec<usize> =
        (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    let row = |row: &[String; N]| {
        html! { <tr>{ for filled.iter().map(|&column| html! { <td>{ &row[column] }</td> }) }</tr> }
    };
    html! {
        if !rows.is_empty() {
            <table>
                <caption>{ caption }</caption>
                <thead>
                    <tr>
                        { for filled.iter().map(|&column| html! { <th scope="col">{ titles[column] }</th> }) }
                    </tr>
                </thead>
                <tbody>{ for rows.iter().map(row) }</tbody>
            </table>
        }
    }
}
