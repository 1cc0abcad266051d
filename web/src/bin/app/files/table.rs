//! The kernel table. Only the rows in view exist; spacers stand for the rest.

use std::ops::Range;
use std::rc::Rc;

use crate::browser;
use gloo_events::EventListener;
use gloo_utils::window;
use wavebits::read::object::table::{Column, Query, Sort};
use web_sys::Element;
use yew::prelude::*;

use super::grouped;
use super::protocol::{Line, Request, Snapshot};

const ROW_PIXELS: usize = 30;

/// Rows kept beyond each edge, so that scrolling and tabbing never reach a gap.
const SPARE_ROWS: usize = 10;

/// More than the column can show. Laying out the rest of a long name would only take time.
const NAME_CHARACTERS: usize = 160;

const COLUMNS: [(Column, &str, &str); 10] = [
    (Column::Name, "Kernel", "The demangled name"),
    (Column::Target, "Target", "The GPU that it was built for"),
    (Column::Vgprs, "VGPRs", "Vector registers; with the AGPRs where the two share a file"),
    (Column::Agprs, "AGPRs", "Accumulation registers"),
    (Column::Sgprs, "SGPRs", "Scalar registers, with the special ones"),
    (Column::Lds, "LDS", "Bytes of shared memory for a workgroup"),
    (Column::Scratch, "Scratch", "Bytes of private memory for a work-item"),
    (Column::Spills, "Spills", "VGPRs and SGPRs that the compiler spilled"),
    (Column::Waves, "Occupancy", "Waves per SIMD, in the largest workgroup that the kernel allows"),
    (Column::Warnings, "Warnings", "What is likely to fail on a GPU"),
];

/// The rows to hold when scrolled this far. The range moves in steps, to save redrawing.
pub fn rows_at(scroll_top: usize) -> Range<usize> {
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0);
    let first = (scroll_top / ROW_PIXELS / 4 * 4).saturating_sub(SPARE_ROWS);
    first..first + height as usize / ROW_PIXELS + 2 * SPARE_ROWS
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub snapshot: Rc<Snapshot>,
    pub query: Query,
    pub is_shown: bool,
    pub onquery: Callback<Query>,
    pub onrows: Callback<Range<usize>>,
    pub send: Callback<Request>,
}

#[component]
pub fn KernelTable(Props { snapshot, query, is_shown, onquery, onrows, send }: &Props) -> Html {
    let scroller = use_node_ref();
    let scroll_top = use_mut_ref(|| 0);
    let scroll_to = use_callback((), {
        let (scroller, scroll_top, onrows) = (scroller.clone(), scroll_top.clone(), onrows.clone());
        move |top: Option<i32>, ()| {
            // A hidden element has no height, and forgets where it was.
            let Some(element) = scroller.cast::<Element>().filter(|it| it.client_height() > 0)
            else {
                return;
            };
            top.inspect(|&top| element.set_scroll_top(top));
            scroll_top.replace(element.scroll_top());
            onrows.emit(rows_at(element.scroll_top().max(0) as usize));
        }
    });
    use_effect_with(query.clone(), {
        let scroll_to = scroll_to.clone();
        move |_| scroll_to.emit(Some(0))
    });
    use_effect_with(*is_shown, {
        let scroll_to = scroll_to.clone();
        move |_| {
            let top = *scroll_top.borrow();
            scroll_to.emit(Some(top));
            let resized = EventListener::new(&window(), "resize", move |_| scroll_to.emit(None));
            move || drop(resized)
        }
    });

    let Snapshot { first, selected, ref lines, .. } = **snapshot;
    let spacer = |rows: usize| {
        html! {
            <tbody aria-hidden="true">
                <tr class="spacer" style={format!("height:{}px", rows * ROW_PIXELS)} />
            </tbody>
        }
    };
    let row = |(line, position): (&Line, usize)| {
        html! { <KernelRow key={line.id} line={line.clone()} {position} send={send.clone()} /> }
    };
    html! {
        <div
            class="kernel-scroller"
            ref={scroller}
            tabindex="0"
            role="group"
            aria-label="Kernel table"
            onscroll={scroll_to.reform(|_| None)}
        >
            <table
                aria-rowcount={(selected + 1).to_string()}
                style={format!("--row:{ROW_PIXELS}px")}
            >
                <thead>
                    <tr aria-rowindex="1">
                        { for COLUMNS.map(|column| heading(column, query, onquery)) }
                    </tr>
                </thead>
                { spacer(first) }
                <tbody>{ for lines.iter().zip(first..).map(row) }</tbody>
                { spacer(selected - first - lines.len()) }
            </table>
            if selected == 0 {
                <p class="no-match">{ "No kernel matches the search and the filters." }</p>
            }
        </div>
    }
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
    let shown = match name.char_indices().nth(NAME_CHARACTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.clone(),
    };
    let (function, signature) =
        shown.split_at(shown.find(['<', '(']).filter(|&at| at > 0).unwrap_or(shown.len()));
    let absent = || html! { <td class="nil">{ "–" }</td> };
    let count =
        |(index, count): (usize, Option<u32>)| {
            let bound = if line.rounded && index < 3 { "≤" } else { "" };
            count.map_or_else(absent, |count| html! {
                <td class={(count == 0).then_some("nil")}>{ bound }{ grouped(count as usize) }</td>
            })
        };
    let waves = line.waves.map_or_else(absent, |(waves, most)| {
        html! {
            <td>
                <span class="waves" style={format!("--waves:{waves};--most:{most}")} />
                { waves }
                <small>{ format!("/{most}") }</small>
            </td>
        }
    });
    let link = line.link.clone();
    let open = move |event: MouseEvent| {
        if browser::attribute_near(&event, "aria-haspopup").is_none() {
            super::open_kernel(&event, &link);
        }
    };
    html! {
        <tr aria-rowindex={(position + 2).to_string()} onclick={open}>
            <td>
                <a href={line.link.clone()} title={name.clone()}>
                    <b>{ function }</b>
                    { signature }
                </a>
            </td>
            <td>{ &line.target }</td>
            { for line.counts.into_iter().enumerate().map(count) }
            { waves }
            <td>
                <button
                    class={classes!("small", (warnings > 0).then_some("warned"))}
                    aria-haspopup="dialog"
                    onclick={send.reform(move |_| Request::Describe(id))}
                >
                    { if warnings > 0 { wavebits::text::count(warnings as u32, "warning") } else { "Details".to_owned() } }
                </button>
            </td>
        </tr>
    }
}
