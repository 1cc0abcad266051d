//! The kernel table. Only the rows in view exist; spacers stand for the rest.

use std::ops::Range;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_utils::window;
use wavebits::build::table::Query;
use web_sys::Element;
use yew::prelude::*;

use super::{differences, kernels};
use wavebits_web::protocol::{Lines, Request, Snapshot};

const ROW_PIXELS: usize = 30;

/// Rows kept beyond each edge, so that scrolling and tabbing never reach a gap.
const SPARE_ROWS: usize = 10;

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
            if let Some(top) = top {
                element.set_scroll_top(top);
            }
            scroll_top.replace(element.scroll_top());
            onrows.emit(rows_at(element.scroll_top().max(0) as usize));
        }
    });
    use_effect_with((query.clone(), std::mem::discriminant(&snapshot.lines)), {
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
    let (class, headings, rows) = match lines {
        Lines::Kernels(lines) => {
            ("of-kernels", kernels::headings(query, onquery), kernels::rows(lines, first, send))
        }
        Lines::Differences(lines) => {
            ("of-differences", differences::headings(), differences::rows(lines, first))
        }
    };
    let rows_below = selected - first - rows.len();
    let is_filtered = !query.search.is_empty() || query.target.is_some();
    let when_empty = match lines {
        Lines::Differences(_) if !is_filtered => "The two builds launch every kernel alike.",
        _ => "No kernel matches the search and the filters.",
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
                {class}
                aria-rowcount={(selected + 1).to_string()}
                style={format!("--row:{ROW_PIXELS}px")}
            >
                <thead><tr aria-rowindex="1">{ headings }</tr></thead>
                { spacer(first) }
                <tbody>{ for rows }</tbody>
                { spacer(rows_below) }
            </table>
            if selected == 0 { <p class="no-match">{ when_empty }</p> }
        </div>
    }
}
