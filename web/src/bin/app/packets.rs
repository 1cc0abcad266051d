//! A PM4 stream: its dispatches, its packets a page at a time, and one packet's words.

use std::ops::Range;
use std::rc::Rc;

use wavebits::document::Document;
use wavebits::kinds::pm4;
use wavebits::launch::{Grid, grid};
use wavebits::link::Link;
use wavebits::view::WordView;
use wavebits_web::store::{Editing, Form, LaunchAction};
use yew::prelude::*;

use crate::components::Pane;
use crate::document::fields::Fields;
use crate::document::panes::{Compare, Encodings, Meaning, Problems};
use crate::sending;

const PAGE: usize = 50;
/// A longer stream is edited through its packets, since text of it would be slow to type in.
const MOST_WORDS_AS_TEXT: usize = 4096;
const MOST_WORDS_OF_PACKET: usize = 64;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editing: Editing,
    pub pin: Option<Rc<Document>>,
}

/// What takes a pass over the whole stream, and so is worked out once for each edit.
struct Index {
    words: Vec<u32>,
    /// Where each packet starts.
    starts: Vec<usize>,
    dispatches: Vec<pm4::Dispatch>,
}

impl Index {
    fn new(stream: &Document) -> Index {
        let words = stream.dwords();
        let starts = pm4::packets(&words).map(|packet| packet.at).collect();
        Index { words, starts, dispatches: pm4::dispatches(stream) }
    }

    fn span(&self, number: usize) -> Range<usize> {
        let start_of = |number: usize| self.starts.get(number).copied().unwrap_or(self.words.len());
        start_of(number)..start_of(number + 1)
    }
}

#[component]
pub fn Stream(Props { editing, pin }: &Props) -> Html {
    let stream = &editing.document;
    let index = use_memo(stream.clone(), |stream| Index::new(stream));
    let chosen = use_state_eq(|| 0);
    let packet_page = use_state_eq(|| 0);
    let dispatch_page = use_state_eq(|| 0);

    let number = (*chosen).min(index.starts.len().saturating_sub(1));
    let shown = index.span(number).take(MOST_WORDS_OF_PACKET).filter_map(|at| stream.word(at));
    let words: Rc<[WordView]> = shown.map(|word| WordView::new(stream, word)).collect();
    let (packets, packet_pager) = page(index.starts.len(), "packets", &packet_page);
    let (dispatches, dispatch_pager) = page(index.dispatches.len(), "dispatches", &dispatch_page);
    let packet = |each: usize| packet_row(stream, &index, each, each == number, chosen.setter());
    let dispatch = |each: usize| dispatch_row(stream, each, &index.dispatches[each]);
    html! {
        <div class={classes!("columns", editing.is_stale().then_some("stale"))}>
            <div class="column causes">
                if !Link::can_hold(stream) {
                    <p class="caution">
                        { "This stream is too long for a link, or for a reload to keep. Each of its dispatches has a link of its own." }
                    </p>
                }
                <Pane
                    name="dispatches"
                    title="Dispatches"
                    term="dispatch"
                    tools={dispatch_pager}
                >
                    <ul class="packet-list" data-testid="dispatches">
                        { for dispatches.map(dispatch) }
                    </ul>
                    if index.dispatches.is_empty() {
                        <p class="muted no-packets">{ "This stream starts none." }</p>
                    }
                </Pane>
                <Problems editing={editing.clone()} />
                <Pane name="packets" title="Packets" tools={packet_pager}>
                    <ul class="packet-list" data-testid="packets" data-arrows="1">
                        { for packets.map(packet) }
                    </ul>
                </Pane>
                if index.words.len() <= MOST_WORDS_AS_TEXT {
                    <Encodings
                        editing={editing.clone()}
                        words={words.clone()}
                        forms={Form::of(stream).to_vec()}
                    />
                }
            </div>
            <div class="column effects">
                if let Some(pin) = pin { <Compare pin={pin.clone()} document={stream.clone()} /> }
                <Meaning document={stream.clone()} />
                <Fields {words} />
            </div>
        </div>
    }
}

/// The rows to draw, and the buttons that lead to the others.
fn page(count: usize, noun: &str, state: &UseStateHandle<usize>) -> (Range<usize>, Html) {
    let last = count.saturating_sub(1) / PAGE;
    let now = (**state).min(last);
    let rows = now * PAGE..count.min((now + 1) * PAGE);
    let button = |sign: &'static str, which: &str, to: usize| {
        let setter = state.setter();
        html! {
            <button
                class="small quiet"
                aria-label={format!("{which} {noun}")}
                disabled={to == now}
                onclick={move |_| setter.set(to)}
            >
                { sign }
            </button>
        }
    };
    let pager = html! {
        if last == 0 {
            <span class="muted">{ count }</span>
        } else {
            <span class="muted">{ format!("{} to {} of {count}", rows.start + 1, rows.end) }</span>
            { button("⇤", "First", 0) }
            { button("←", "Earlier", now.saturating_sub(1)) }
            { button("→", "Later", last.min(now + 1)) }
            { button("⇥", "Last", last) }
        }
    };
    (rows, pager)
}

fn packet_row(
    stream: &Document,
    index: &Index,
    number: usize,
    is_chosen: bool,
    choose: UseStateSetter<usize>,
) -> Html {
    let span = index.span(number);
    let Some(packet) = pm4::packets(&index.words[span.clone()]).next() else {
        return Html::default();
    };
    html! {
        <li>
            <button
                aria-pressed={is_chosen.to_string()}
                tabindex={if is_chosen || number.is_multiple_of(PAGE) { "0" } else { "-1" }}
                onclick={move |_| choose.set(number)}
            >
                <code class="muted">{ format!("{:#06x}", 4 * span.start) }</code>
                <b>{ packet.name(stream.gpu()) }</b>
                <span class="muted">{ packet.summary(stream.gpu()) }</span>
            </button>
        </li>
    }
}

fn dispatch_row(stream: &Document, number: usize, dispatch: &pm4::Dispatch) -> Html {
    let state = dispatch.state(stream.target);
    let spell = |sizes| grid::spelled(sizes, 1).replace(',', " × ");
    let summary = match Grid::of_registers(&state) {
        Ok(grid) => format!(
            "{} workgroups of {}, in wave{}",
            spell(grid.groups),
            spell(grid.workgroup),
            state.wave_size()
        ),
        Err(error) => error.message,
    };
    html! {
        <li>
            <button
                aria-label={format!("Open dispatch {}: {summary}", number + 1)}
                onclick={sending(LaunchAction::ShownDispatch(number))}
            >
                <code class="muted">{ format!("{:#06x}", 4 * dispatch.at) }</code>
                <span>{ summary }</span>
                <b class="onward">{ "Its waves →" }</b>
            </button>
        </li>
    }
}

/// Leads from an AQL packet to the Launch view, which checks it against the descriptor.
pub fn launch_button(document: &Document) -> Html {
    let is_dispatch = Grid::of_packet(document).is_ok();
    html! {
        if is_dispatch {
            <button class="small" onclick={sending(LaunchAction::ShownPacket)}>
                { "Launch my descriptor with it →" }
            </button>
        }
    }
}
