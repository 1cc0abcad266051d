//! The control-flow program with its arrows, and the clauses.

use crate::components::Pane;
use wavebits::r600::explain::{Arrow, Entry};
use yew::prelude::*;

use super::model::{Action, Model, Pointer};

/// In pixels. The row height is also in `r600.css`.
const ROW: usize = 20;
const LANE: usize = 9;
const MARGIN: usize = 14;

pub fn panes(model: &Model, send: &Callback<Action>) -> Html {
    let (picture, pointed, step) = (&model.picture, model.pointed(), model.current_step());
    let is_lit = |slot| pointed.iter().any(|entry| entry.row.slot == slot || entry.owner == slot);
    let first_in_clause = picture.clauses.first().map(|section| section.entries[0].row.slot);
    let row = |entry: &Entry| {
        let slot = entry.row.slot;
        let mark = match (step, &model.difference) {
            (Some(step), _) if step.added.contains(&slot) => Some("new"),
            (Some(step), _) if step.patched.contains(&slot) => Some("patched"),
            (None, Some(difference)) if difference.slots.contains(&slot) => Some("differs"),
            _ => None,
        };
        let leads = slot == 0 || Some(slot) == first_in_clause;
        html! { <Slot entry={entry.clone()} lit={is_lit(slot)} {mark} {leads} {send} /> }
    };
    let lanes =
        picture.arrows.iter().map(|arrow| arrow.lane as usize + 1).max().unwrap_or(0).max(2);
    let (width, height) = (MARGIN + LANE * lanes, ROW * (picture.controls.len() + 1));
    let clauses = picture.clauses.iter().map(
        |section| html! { <><h3>{ &section.title }</h3>{ for section.entries.iter().map(row) }</> },
    );
    let summary = model.built.as_ref().map(|built| built.assembly.summary());
    html! {
        <>
            <Pane
                name="r600-cf"
                title="Control flow"
                tools={html! { <span class="muted">{ summary }</span> }}
            >
                <div
                    class="r6-rows r6-flow"
                    data-arrows=""
                    data-testid="r600-cf"
                    style={format!("--gutter:{width}px")}
                >
                    <svg aria-hidden="true" width={width.to_string()} height={height.to_string()}>
                        { for picture.arrows.iter().map(|arrow| draw(arrow, width, is_lit(arrow.from))) }
                    </svg>
                    { for picture.controls.iter().map(row) }
                </div>
            </Pane>
            <Pane name="r600-clauses" title="Clauses">
                <div class="r6-rows" data-arrows="" data-testid="r600-clauses">
                    if picture.clauses.is_empty() {
                        <p class="muted">
                            { if step.is_some() { "Clauses get their addresses last, once the control flow's length is known." } else { "This program has none." } }
                        </p>
                    }
                    { for clauses }
                </div>
            </Pane>
        </>
    }
}

fn draw(arrow: &Arrow, right: usize, lit: bool) -> Html {
    // It leaves just below a row's middle and lands just above, so that the two never merge.
    let (from, to) = (ROW * arrow.from + ROW / 2 + 3, ROW * arrow.to + ROW / 2 - 3);
    let (left, tip) = (right - MARGIN - LANE * arrow.lane as usize, right - 2);
    html! {
        <g
            class={classes!("r6-arrow", if arrow.is_loop { "h2" } else { "h3" }, lit.then_some("lit"))}
        >
            <path d={format!("M{tip} {from}H{left}V{to}H{}", tip - 4)} />
            <polygon points={format!("{tip},{to} {0},{1} {0},{2}", tip - 6, to - 3, to + 3)} />
        </g>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    entry: Entry,
    lit: bool,
    mark: Option<&'static str>,
    /// It is its list's one stop for the Tab key.
    leads: bool,
    send: Callback<Action>,
}

#[component]
fn Slot(Props { entry, lit, mark, leads, send }: &Props) -> Html {
    let (slot, text) = (entry.row.slot, entry.row.to_string());
    let point = move || Action::Point(Pointer::Slot(slot));
    let (name, operands) = if entry.is_literals() {
        ("literals", &text[..])
    } else {
        text.split_once(' ').unwrap_or((&text, ""))
    };
    html! {
        <button
            class={classes!("r6-row", lit.then_some("lit"), *mark)}
            data-slot={slot.to_string()}
            tabindex={if *leads { "0" } else { "-1" }}
            onpointermove={send.reform(move |_| point())}
            onfocus={send.reform(move |_| point())}
            onclick={send.reform(move |_| point())}
        >
            <span class="slot">{ slot }</span>
            <span class="text"><b>{ name }</b>{ " " }{ operands }</span>
            <span class="mark">{ *mark }</span>
            <span class="words">{ entry.row.hex() }</span>
        </button>
    }
}
