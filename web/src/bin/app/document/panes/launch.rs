//! The registers of a wave that has just started, drawn as strips.

use crate::components::{CopyButton, Pane, hue_class};
use wavebits::document::Argument;
use wavebits::launch::values;
use wavebits::target::Gpu;
use wavebits::{LaunchValue, view};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub values: Vec<LaunchValue>,
    pub arguments: Vec<Argument>,
}

#[component]
pub fn Launch(Props { gpu, values, arguments }: &Props) -> Html {
    let slot = |value: &LaunchValue| {
        let values::Place { register, field, count, .. } = value.place;
        let hue = view::hue(register, gpu, field).filter(|_| value.holds != values::PADDING);
        html! {
            <li
                class={hue_class(hue)}
                style={format!("--count:{}", count.min(8))}
                data-f={view::key(register, field)}
                data-holds={value.holds}
            >
                <b>{ value.location() }</b>
                { value.holds.replace('_', " ") }
            </li>
        }
    };
    let strip = |values: &[LaunchValue]| {
        html! { <ul class="strip" data-flash="">{ for values.iter().map(slot) }</ul> }
    };
    let notes = values.iter().filter_map(|value| {
        Some(html! {
            <p class="muted"><code>{ value.location() }</code>{ ": " }{ value.note.as_ref()? }</p>
        })
    });
    let lines = values::set_lines(values);
    html! {
        <Pane
            name="launch"
            title="At launch"
            term="user SGPR"
            tools={html! { <CopyButton label="Copy .set lines" text={move |()| lines.clone()} /> }}
        >
            <div class="launch" data-testid="launch">
                { for values.chunk_by(|a, b| a.place.file == b.place.file).map(strip) }
                { for notes }
                if !arguments.is_empty() { { argument_table(arguments) } }
            </div>
        </Pane>
    }
}

fn argument_table(arguments: &[Argument]) -> Html {
    let row = |Argument { offset, size, kind, name }: &Argument| {
        html! {
            <tr>
                { for [offset.to_string(), size.to_string(), format!("{name} {kind}")].map(|cell| html! { <td>{ cell }</td> }) }
            </tr>
        }
    };
    html! {
        <table data-testid="arguments">
            <thead>
                <tr>
                    { for ["Offset", "Bytes", "Argument"].map(|title| html! { <th>{ title }</th> }) }
                </tr>
            </thead>
            <tbody>{ for arguments.iter().map(row) }</tbody>
        </table>
    }
}
