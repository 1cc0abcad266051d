//! Works out what the panes share, and lays them out.

use std::rc::Rc;

use wavebits::isa::Field;
use wavebits::listing::{Listing, Row};
use wavebits_web::store::{Coding, Cursor, Editing};
use yew::prelude::*;

use super::buffers::{self, Buffers};
use super::margin::Margin;
use super::matrix::{MatrixPane, first_registers};
use super::running::use_run;
use super::text::TextPane;
use super::{call, controls, instruction, lds, live, problems, toolbar, wave};
use crate::stage::use_stage;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editing: Editing,
    pub cursor: Cursor,
}

#[component]
pub fn CodeView(Props { editing, cursor }: &Props) -> Html {
    html! {
        <div id="code-view">
            if let Some(code) = editing.code.clone() {
                <Panes editing={editing.clone()} {code} cursor={*cursor} />
            } else {
                { toolbar::welcome(editing) }
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PanesProps {
    editing: Editing,
    code: Coding,
    cursor: Cursor,
}

#[component]
fn Panes(&PanesProps { ref editing, ref code, cursor }: &PanesProps) -> Html {
    let stage = use_stage();
    let listed = code.listed(&editing.document);
    let listing = listed.listing.clone();
    let session = use_run(editing, listing.clone(), cursor);
    let checked = problems::use_checks(editing, listing.clone());
    let sight = session.sight();
    let next = sight.next_offset();
    let chosen =
        listing.as_ref().and_then(|it| it.row_at(cursor.pc.or(next).unwrap_or(0)).copied());
    let picked = listing.as_deref().zip(chosen);
    let fields: Rc<[Field]> =
        picked.map(|(listing, row)| fields_of(listing, &row)).unwrap_or_default().into();
    let found = problems::all(&listed, &checked, &sight);
    let margin = Margin {
        chosen,
        next,
        last: sight.last_offset(),
        tallies: sight.tallies(),
        wave_size: editing.document.wave_size(),
        pressure: checked.pressure.clone().filter(|_| stage.shows("live")),
        remarks: found.iter().filter_map(problems::Found::remark).collect(),
    };
    let matrix = picked.and_then(|(listing, row)| listing.decode(&row).ok());
    let matrix = matrix.filter(|it| wavebits::matrix::is_matrix(it.name()));
    let is_matrix_alone = matrix.is_some()
        && stage.shows("matrix")
        && !stage.shows("instruction")
        && !stage.shows("run");
    let class = classes!(
        "code-columns",
        (!listed.errors.is_empty()).then_some("stale"),
        is_matrix_alone.then_some("matrix-alone")
    );
    let tally = chosen.and_then(|row| margin.tallies.get(&row.offset).copied());
    let (gpu, wave_size) = (editing.document.gpu(), editing.document.wave_size());
    let matrix = matrix.map(|instruction| {
        let (name, firsts) = (instruction.name(), first_registers(&instruction));
        html! { <MatrixPane {gpu} {wave_size} {name} {firsts} /> }
    });
    let instruction = picked.map(|(listing, row)| {
        instruction::pane(editing.document.target, listing, row, &fields, tally)
    });
    let live = checked.pressure.as_ref().zip(checked.analysis.as_ref());
    let live = live.map(|(pressure, analysis)| live::pane(pressure, analysis, chosen, cursor));
    let typed_bytes = code.typed_bytes();
    let writing = [
        html! { <TextPane listed={listed.clone()} {typed_bytes} {fields} {margin} {cursor} /> },
        instruction.unwrap_or_default(),
    ];
    let running = [
        matrix.unwrap_or_default(),
        controls::pane(editing, &session, &sight, cursor, chosen),
        problems::pane(&found, cursor),
        wave::pane(&sight, listing.as_deref(), cursor),
        lds::pane(&sight, cursor),
        html! { <Buffers buffers={buffers::of(&sight)} /> },
        call::pane(editing),
        live.unwrap_or_default(),
    ];
    html! {
        <>
            { toolbar::bar(editing, code, &listed) }
            <div {class}>
                <div class="code-column writing">{ for writing.map(slot) }</div>
                <div class="code-column running">{ for running.map(slot) }</div>
            </div>
        </>
    }
}

/// Yew panics if a pane comes while a later one goes, with an empty component between them.
fn slot(pane: Html) -> Html {
    html! { <div class="pane-slot">{ pane }</div> }
}

fn fields_of(listing: &Listing, row: &Row) -> Vec<Field> {
    match listing.decode(row) {
        Ok(instruction) => instruction.fields(),
        Err(undecoded) => listing.set.fields_of(&undecoded, &listing.bytes()[row.range()]),
    }
}
