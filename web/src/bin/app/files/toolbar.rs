//! Search, filters and export.

use std::rc::Rc;

use crate::browser::value_of;
use wavebits::build::table::{Column, Query};
use yew::prelude::*;

use super::cells::grouped;
use wavebits_web::protocol::{Format, Lines, Phase, Request, Snapshot};

const FILTERS: [(Column, &str); 4] = [
    (Column::Warnings, "Warnings"),
    (Column::Spills, "Spills"),
    (Column::Scratch, "Scratch"),
    (Column::Lds, "LDS"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub snapshot: Rc<Snapshot>,
    pub query: Query,
    pub onquery: Callback<Query>,
    /// Whether to list all the kernels, rather than those that differ from the baseline's.
    pub onall: Callback<bool>,
    pub send: Callback<Request>,
}

#[component]
pub fn Toolbar(Props { snapshot, query, onquery, onall, send }: &Props) -> Html {
    let oninput = onquery.reform({
        let query = query.clone();
        move |event: InputEvent| Query { search: value_of(&event), ..query.clone() }
    });
    let onchange = onquery.reform({
        let query = query.clone();
        move |event: Event| Query { target: value_of(&event).parse().ok(), ..query.clone() }
    });
    let target = |(index, (id, kernels)): (usize, &(String, usize))| {
        html! {
            <option value={index.to_string()} selected={query.target == Some(index)}>
                { format!("{id} ({})", grouped(*kernels)) }
            </option>
        }
    };
    let filter = |(column, label): (Column, &str)| {
        let pressed = query.having == Some(column);
        let next = Query { having: (!pressed).then_some(column), ..query.clone() };
        html! {
            <button
                class="small"
                aria-pressed={pressed.to_string()}
                onclick={onquery.reform(move |_| next.clone())}
            >
                { label }
            </button>
        }
    };
    let export = |(format, label): (Format, &str)| {
        html! {
            <button
                class="small"
                aria-label={format!("Export {label}")}
                disabled={snapshot.phase == Phase::Reading}
                onclick={send.reform(move |_| Request::Export(format))}
            >
                { label }
            </button>
        }
    };
    let is_compared = snapshot.baseline.as_ref().is_some_and(|baseline| baseline.tally.is_some());
    let shows_all = matches!(snapshot.lines, Lines::Kernels(_));
    let mode = |(all, label): (bool, &str)| {
        html! {
            <button
                class="small"
                aria-pressed={(all == shows_all).to_string()}
                onclick={onall.reform(move |_| all)}
            >
                { label }
            </button>
        }
    };
    let export_label = match snapshot.phase {
        Phase::Reading => "Export when read",
        Phase::Stopped => "Export the part read",
        Phase::Done => "Export",
    };
    html! {
        <div class="kernel-tools">
            if is_compared {
                <div class="group" role="group" aria-label="List">
                    { for [(false, "Differences"), (true, "All kernels")].map(mode) }
                </div>
            }
            <input
                type="search"
                aria-label="Search kernel names"
                placeholder="Search kernels"
                spellcheck="false"
                autocapitalize="off"
                {oninput}
            />
            <select aria-label="Target" {onchange}>
                <option value="" selected={query.target.is_none()}>{ "All targets" }</option>
                { for snapshot.targets.iter().enumerate().map(target) }
            </select>
            <div class="group" role="group" aria-label="Only kernels with" hidden={!shows_all}>
                <span>{ "With" }</span>
                { for FILTERS.map(filter) }
            </div>
            <span
                class="muted selected"
                data-testid="selected-count"
                data-count={snapshot.selected.to_string()}
            >
                if shows_all && snapshot.selected < snapshot.kernels {
                    { format!("{} of {}", grouped(snapshot.selected), grouped(snapshot.kernels)) }
                }
            </span>
            <div class="group">
                <span>{ export_label }</span>
                { for [(Format::Csv, "CSV"), (Format::Json, "JSON")].map(export) }
            </div>
        </div>
    }
}
