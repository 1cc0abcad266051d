//! What a PM4 dispatch has in place of a call: the user data that its stream wrote.

use wavebits::document::Document;
use wavebits::kinds::{buffer, pm4};
use wavebits::launch::Point;
use wavebits::link::Link;
use wavebits::register::dispatch::USER_DATA;
use wavebits_web::store::{Change, Look};
use yew::prelude::*;

use crate::components::Pane;
use crate::{sending, state};

pub fn pane(program: &Document) -> Html {
    let values: Vec<Option<u32>> =
        USER_DATA.iter().map(|register| program.value(register)).collect();
    let used = values.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let quads = values[..used.next_multiple_of(4)].chunks(4).enumerate();
    let rows: Vec<Html> = quads.map(|(index, quad)| row(program, 4 * index as u32, quad)).collect();
    let has_stream = state::current().workspace.has_shown(&pm4::KIND);
    let tools = html! {
        if has_stream {
            <button class="small quiet" onclick={sending(Look::Kind(&pm4::KIND))}>
                { "← The stream" }
            </button>
        }
    };
    html! {
        <Pane
            name="user-data"
            title="User data from the PM4 stream"
            term="user SGPR"
            class="launch-step"
            {tools}
        >
            <div class="launch-body">
                if rows.is_empty() {
                    <p class="muted">{ "The stream writes none before this dispatch." }</p>
                } else {
                    <table data-testid="user-data"><tbody>{ for rows }</tbody></table>
                    { other_starts(program, &values) }
                }
            </div>
        </Pane>
    }
}

fn row(program: &Document, first: u32, quad: &[Option<u32>]) -> Html {
    let cell = |(number, value): (u32, &Option<u32>)| {
        let digits = value.map_or("unwritten".to_owned(), |value| format!("{value:08x}"));
        html! { <td data-f={Point::UserData(number).key()}>{ digits }</td> }
    };
    html! {
        <tr>
            <th scope="row">{ format!("{first} to {}", first + 3) }</th>
            { for (first..).zip(quad).map(cell) }
            <td>
                if let Some(open) = opening(program, quad) {
                    <button class="small" onclick={sending(open)}>{ "Open as a buffer" }</button>
                }
            </td>
        </tr>
    }
}

/// A driver may put a buffer after a pointer or a constant, across two rows.
fn other_starts(program: &Document, values: &[Option<u32>]) -> Html {
    let button = |(first, quad): (usize, &[Option<u32>])| {
        let onclick = sending(opening(program, quad).filter(|_| first % 4 != 0)?);
        Some(html! {
            <button class="small" {onclick}>{ format!("{first} to {}", first + 3) }</button>
        })
    };
    let buttons: Vec<Html> = values.windows(4).enumerate().filter_map(button).collect();
    html! {
        if !buttons.is_empty() {
            <p class="other-buffers">{ "Other words as a buffer:" }{ for buttons }</p>
        }
    }
}

fn opening(program: &Document, quad: &[Option<u32>]) -> Option<Change> {
    let words: Vec<u32> = quad.iter().copied().collect::<Option<_>>()?;
    let buffer = Document::from_dwords(&buffer::KIND, program.target, &words).ok()?;
    Some(Change::Load(Link::of(&buffer)))
}
