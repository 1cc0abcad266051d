//! The argument buffer.

use wavebits::launch::{Entry, Launch, Origin, Part, Point};
use wavebits::text;
use yew::prelude::*;

use super::scene::{Scene, refusals};
use crate::components::Pane;

/// Nobody types values that far down. The exports have them all.
const MOST_ROWS: usize = 128;

pub fn pane(scene: &Scene, launch: &Launch) -> Html {
    let buffer = &launch.buffer;
    let mut errors = Vec::new();
    let mut rows = Vec::new();
    for (index, entry) in buffer.entries.iter().enumerate().take(MOST_ROWS) {
        let (class, value) = match entry.origin {
            Origin::Call(number) if entry.size <= 8 => {
                let example = entry.value.map_or("?".to_owned(), |value| format!("{value:#x}"));
                let label = format!("Value of {}", entry.label);
                let (input, error) = scene.text_box(Part::Value(number), &label, &example);
                errors.push(error);
                ("passed", input)
            }
            Origin::Call(_) => ("passed", known(entry)),
            Origin::Hidden(..) => ("hidden-argument", known(entry)),
            Origin::Padding => ("padding", Html::default()),
        };
        rows.push(html! {
            <tr {class} data-f={launch.keys(Point::Argument(index))}>
                <td>{ entry.offset }</td>
                <td>{ entry.size }</td>
                <th scope="row">{ &entry.label }</th>
                <td data-flash="">{ value }</td>
            </tr>
        });
    }
    let tools =
        html! { <span class="muted" data-flash="">{ text::count(buffer.size, "byte") }</span> };
    html! {
        <Pane name="arguments" title="Argument buffer" term="kernarg" class="launch-step" {tools}>
            <div class="launch-body" tabindex="0" role="group" aria-label="Arguments by offset">
                if rows.is_empty() {
                    <p class="muted">
                        { "No argument is known. Type a signature in the call to lay them out." }
                    </p>
                } else {
                    <table data-testid="argument-buffer">
                        <thead>
                            <tr>
                                <th>{ "At" }</th>
                                <th>{ "Bytes" }</th>
                                <th>{ "Argument" }</th>
                                <th>{ "Value" }</th>
                            </tr>
                        </thead>
                        <tbody>{ for rows }</tbody>
                    </table>
                }
                if buffer.entries.len() > MOST_ROWS {
                    <p class="muted">
                        { format!("The first {MOST_ROWS} of {} rows.", buffer.entries.len()) }
                    </p>
                }
            </div>
            { refusals(errors) }
        </Pane>
    }
}

fn known(entry: &Entry) -> Html {
    entry.value.map_or("?".to_owned(), |value| value.to_string()).into()
}
