//! The control-flow program with its arrows, and the clauses.

use std::ops::Range;
use std::rc::Rc;

use wavebits::r600::explain::{Arrow, Entry, Picture};
use yew::prelude::*;

use super::model::{Action, Model, Pointer, Shared};
use crate::components::{FEW_ROWS, Pane, use_visible_rows};

/// In sixteenths of a rem. The row height is also in `r600.css`.
const ROW: usize = 20;
const LANE: usize = 9;
const MARGIN: usize = 14;

/// The slots that stand out.
#[derive(Default, PartialEq)]
struct Marks {
    lit: Vec<usize>,
    new: Vec<usize>,
    patched: Vec<usize>,
    differing: Vec<usize>,
}

impl Marks {
    fn of(model: &Model) -> Marks {
        let pointed = model.pointed();
        let lit = pointed.iter().flat_map(|entry| [entry.row.slot, entry.owner]).collect();
        let mut marks = Marks { lit, ..Marks::default() };
        if let Some(step) = model.current_step() {
            marks.new.extend(step.added.clone());
            marks.patched.extend(step.patched.clone());
        } else if let Some(difference) = &model.difference {
            marks.differing.extend(&difference.slots);
        }
        marks
    }

    fn word_for(&self, slot: usize) -> Option<&'static str> {
        let words = [(&self.new, "new"), (&self.patched, "patched"), (&self.differing, "differs")];
        words.into_iter().find(|(slots, _)| slots.contains(&slot)).map(|(_, word)| word)
    }
}

pub fn panes(model: &Model, send: &Callback<Action>) -> Html {
    let picture = &model.picture;
    let marks = Rc::new(Marks::of(model));
    let summary = model.built.as_ref().map(|built| built.assembly.summary());
    let why_none = match model.step {
        Some(_) => "Clauses get their addresses last, once the control flow's length is known.",
        None => "This program has none.",
    };
    html! {
        <>
            <Pane
                name="r600-cf"
                title="Control flow"
                tools={html! { <span class="muted">{ summary }</span> }}
            >
                <Flow picture={picture.clone()} marks={marks.clone()} {send} />
            </Pane>
            <Pane name="r600-clauses" title="Clauses">
                <div class="r6-rows" data-arrows="" data-testid="r600-clauses">
                    if picture.clauses.is_empty() {
                        <p class="muted">{ why_none }</p>
                    } else {
                        <Clauses picture={picture.clone()} {marks} {send} />
                    }
                </div>
            </Pane>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    picture: Shared<Picture>,
    marks: Rc<Marks>,
    send: Callback<Action>,
}

impl ListProps {
    /// A row out of view is drawn only if it is lit, or is its list's stop for the Tab key.
    fn row(&self, entry: &Entry, at: usize, leads: bool, visible: &Range<usize>) -> Option<Html> {
        let slot = entry.row.slot;
        let lit = self.marks.lit.contains(&slot);
        let is_drawn = lit || leads || visible.contains(&at);
        is_drawn.then(|| {
            let mark = self.marks.word_for(slot);
            html! {
                <Slot key={at} entry={entry.clone()} {at} {lit} {mark} {leads} send={&self.send} />
            }
        })
    }
}

#[component]
fn Flow(props: &ListProps) -> Html {
    let Picture { controls, arrows, .. } = &*props.picture;
    let list = use_node_ref();
    let visible = use_visible_rows(&list, "main", controls.len());
    let rows = controls
        .iter()
        .enumerate()
        .filter_map(|(at, entry)| props.row(entry, at, at == 0, &visible));
    let lanes = arrows.iter().map(|arrow| arrow.lane as usize + 1).fold(2, usize::max);
    let width = MARGIN + LANE * lanes;
    let crosses_view = |arrow: &&Arrow| {
        arrow.from.min(arrow.to) <= visible.end && arrow.from.max(arrow.to) >= visible.start
    };
    let arrows = arrows.iter().filter(crosses_view);
    let arrows = arrows.map(|arrow| draw(arrow, width, props.marks.lit.contains(&arrow.from)));
    html! {
        <div
            class="r6-rows r6-flow"
            data-arrows=""
            data-testid="r600-cf"
            style={format!("--gutter:{width};--rows:{}", controls.len())}
        >
            <svg
                preserveAspectRatio="none"
                aria-hidden="true"
                viewBox={format!("0 0 {width} {}", ROW * (controls.len() + 1))}
            >
                { for arrows }
            </svg>
            <div class="r6-placed" ref={list}>{ for rows }</div>
        </div>
    }
}

#[component]
fn Clauses(props: &ListProps) -> Html {
    let sections = &props.picture.clauses;
    let count: usize = sections.iter().map(|section| 1 + section.entries.len()).sum();
    let list = use_node_ref();
    let visible = use_visible_rows(&list, "main", count);
    let mut rows = Vec::new();
    let mut at = 0;
    for section in sections {
        if visible.contains(&at) {
            rows.push(html! { <h3 key={at} style={format!("--at:{at}")}>{ &section.title }</h3> });
        }
        at += 1;
        for entry in &section.entries {
            rows.extend(props.row(entry, at, at == 1, &visible));
            at += 1;
        }
    }
    // The rows of a short list may wrap.
    let class = (count > FEW_ROWS).then_some("r6-placed");
    html! { <div {class} ref={list} style={format!("--rows:{count}")}>{ for rows }</div> }
}

fn draw(arrow: &Arrow, right: usize, lit: bool) -> Html {
    // It leaves just below a row's middle and lands just above, so that the two never merge.
    let from = ROW * arrow.from + ROW / 2 + 3;
    let to = ROW * arrow.to + ROW / 2 - 3;
    let left = right - MARGIN - LANE * arrow.lane as usize;
    let tip = right - 2;
    let hue = if arrow.is_loop { "h2" } else { "h3" };
    html! {
        <g class={classes!("r6-arrow", hue, lit.then_some("lit"))}>
            <path d={format!("M{tip} {from}H{left}V{to}H{}", tip - 4)} />
            <polygon points={format!("{tip},{to} {0},{1} {0},{2}", tip - 6, to - 3, to + 3)} />
        </g>
    }
}

#[derive(PartialEq, Properties)]
struct SlotProps {
    entry: Entry,
    /// Its place in the list.
    at: usize,
    lit: bool,
    mark: Option<&'static str>,
    /// It is its list's one stop for the Tab key.
    leads: bool,
    send: Callback<Action>,
}

#[component]
fn Slot(SlotProps { entry, at, lit, mark, leads, send }: &SlotProps) -> Html {
    let slot = entry.row.slot;
    let text = entry.row.to_string();
    let point = send.reform(move |()| Action::Point(Pointer::Slot(slot)));
    let (name, operands) = match text.split_once(' ') {
        _ if entry.is_literals() => ("literals", text.as_str()),
        Some(parts) => parts,
        None => (text.as_str(), ""),
    };
    html! {
        <button
            class={classes!("r6-row", lit.then_some("lit"), *mark)}
            style={format!("--at:{at}")}
            data-slot={slot.to_string()}
            tabindex={if *leads { "0" } else { "-1" }}
            onpointermove={point.reform(|_| ())}
            onfocus={point.reform(|_| ())}
            onclick={point.reform(|_| ())}
        >
            <span class="slot">{ slot }</span>
            <span class="text"><b>{ name }</b>{ " " }{ operands }</span>
            <span class="mark">{ *mark }</span>
            <span class="words">{ entry.row.hex() }</span>
        </button>
    }
}
