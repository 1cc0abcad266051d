//! The table's headings and rows when it lists one file's kernels.

use wavebits::build::table::{Column, Query, Sort};
use wavebits::text;
use yew::prelude::*;

use super::cells::grouped;
use super::cells::name_cell;
use crate::browser;
use wavebits_web::protocol::{Line, Request};

const COLUMNS: [(Column, &str, &str); 10] = [
    (Column::Name, "Kernel", "The demangled name"),
    (Column::Target, "Target", "The GPU that it was built for"),
    (Column::Vgprs, "VGPRs", "Vector registers, without the AGPRs"),
    (Column::Agprs, "AGPRs", "Accumulation registers"),
    (Column::Sgprs, "SGPRs", "Scalar registers, with the special ones"),
    (Column::Lds, "LDS", "Bytes of shared memory for a workgroup"),
    (Column::Scratch, "Scratch", "Bytes of private memory for a work-item"),
    (Column::Spills, "Spills", "VGPRs and SGPRs that the compiler spilled"),
    (Column::Waves, "Occupancy", "Waves per SIMD, in the largest workgroup that the kernel allows"),
    (Column::Warnings, "Warnings", "What is likely to fail on a GPU"),
];

pub fn headings(query: &Query, onquery: &Callback<Query>) -> Html {
    COLUMNS.into_iter().map(|column| heading(column, query, onquery)).collect()
}

/// `first` is the place of the first line in the whole table.
pub fn rows(lines: &[Line], first: usize, send: &Callback<Request>) -> Vec<Html> {
    let row = |(line, position): (&Line, usize)| {
        html! { <KernelRow key={line.id} line={line.clone()} {position} send={send.clone()} /> }
    };
    lines.iter().zip(first..).map(row).collect()
}

/// Clicks go from the telling order, through its reverse, back to the file's.
fn heading(
    (column, label, meaning): (Column, &str, &'static str),
    query: &Query,
    onquery: &Callback<Query>,
) -> Html {
    let largest_first = !matches!(column, Column::Name | Column::Target | Column::Waves);
    let current = query.sort.filter(|sort| sort.column == column).map(|sort| sort.descending);
    let descending = match current {
        None => Some(largest_first),
        Some(descending) => (descending == largest_first).then_some(!descending),
    };
    let next =
        Query { sort: descending.map(|descending| Sort { column, descending }), ..query.clone() };
    html! {
        <th
            scope="col"
            aria-sort={current.map(|descending| if descending { "descending" } else { "ascending" })}
        >
            <button title={meaning} onclick={onquery.reform(move |_| next.clone())}>
                { label }
            </button>
        </th>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    line: Line,
    position: usize,
    send: Callback<Request>,
}

#[component]
fn KernelRow(RowProps { line, position, send }: &RowProps) -> Html {
    let Line { id, warnings, ref name, .. } = *line;
    let absent = || html! { <td class="nil">{ "–" }</td> };
    let count = |(index, count): (usize, Option<u32>)| {
        let Some(count) = count else { return absent() };
        let bound = if line.rounded && index < 3 { "≤" } else { "" };
        html! { <td class={(count == 0).then_some("nil")}>{ bound }{ grouped(count as usize) }</td> }
    };
    let label = match warnings {
        0 => "Details".to_owned(),
        _ => text::count(warnings as u32, "warning"),
    };
    let waves = line.waves.map_or_else(absent, |(waves, most)| {
        html! {
            <td
                title={line.is_at_most.then_some("At most: the launch adds LDS, and nothing here says how much")}
            >
                <span class="waves" style={format!("--waves:{waves};--most:{most}")} />
                { line.is_at_most.then_some("≤") }
                { waves }
                <small>{ format!("/{most}") }</small>
            </td>
        }
    });
    let link = line.link.clone();
    let open = move |event: MouseEvent| {
        if browser::attribute_near(&event, "data-own-click").is_none() {
            super::cells::open_kernel(&event, &link);
        }
    };
    html! {
        <tr aria-rowindex={(position + 2).to_string()} onclick={open}>
            { name_cell(name, &line.link) }
            <td>{ &line.target }</td>
            { for line.counts.into_iter().enumerate().map(count) }
            { waves }
            <td>
                <button
                    class="small"
                    data-own-click=""
                    onclick={send.reform(move |_| Request::Code(id))}
                >
                    { "Code" }
                </button>
                { " " }
                <button
                    data-own-click=""
                    class={classes!("small", (warnings > 0).then_some("warned"))}
                    aria-haspopup="dialog"
                    onclick={send.reform(move |_| Request::Describe(id))}
                >
                    { label }
                </button>
            </td>
        </tr>
    }
}
