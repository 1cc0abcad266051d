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
    let words: Option<Vec<u32>> = quad.iter().copied().collect();
    let as_buffer =
        words.and_then(|words| Document::from_dwords(&buffer::KIND, program.target, &words).ok());
    html! {
        <tr>
            <th scope="row">{ format!("{first} to {}", first + 3) }</th>
            { for (first..).zip(quad).map(cell) }
            <td>
                if let Some(buffer) = as_buffer {
                    <button class="small" onclick={sending(Change::Load(Link::of(&buffer)))}>
                        { "Open as a buffer" }
                    </button>
                }
            </td>
        </tr>
    }
}
