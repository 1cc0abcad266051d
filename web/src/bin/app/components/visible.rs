//! Drawing only the rows that show.

use std::ops::Range;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::window;
use web_sys::Element;
use yew::prelude::*;

/// A list with no more rows than this is drawn whole.
pub const FEW_ROWS: usize = 100;
/// The range moves in steps of this many rows, and has at least as many spare on each side.
const STEP: usize = 8;

/// The rows that the window shows, of `count` equal ones that fill the height of `list`.
/// `clip` selects an element around it that may show less.
#[hook]
pub fn use_visible_rows(list: &NodeRef, clip: &'static str, count: usize) -> Range<usize> {
    let rows = use_state_eq(|| 0..FEW_ROWS);
    let setter = rows.setter();
    use_effect_with((list.clone(), count), move |(list, count)| {
        let (list, count) = (list.clone(), *count);
        let measure = move || {
            if let Some(rows) = list.cast().and_then(|list| rows_showing(&list, clip, count)) {
                setter.set(rows);
            }
        };
        let listen = |name: &'static str| {
            let measure = measure.clone();
            // Scrolling does not bubble, but it can be caught on its way down.
            let options = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(&window(), name, options, move |_| measure())
        };
        let listeners = (count > FEW_ROWS).then(|| {
            measure();
            ["scroll", "resize"].map(listen)
        });
        move || drop(listeners)
    });
    if count <= FEW_ROWS { 0..count } else { rows.start.min(count)..rows.end.min(count) }
}

fn rows_showing(list: &Element, clip: &str, count: usize) -> Option<Range<usize>> {
    let whole = list.get_bounding_client_rect();
    let clip = list.closest(clip).ok()??.get_bounding_client_rect();
    let row_height = whole.height() / count as f64;
    if row_height <= 0.0 {
        return None;
    }
    let row_at = |y: f64| ((y - whole.top()) / row_height).max(0.0) as usize / STEP * STEP;
    let first = row_at(clip.top().max(0.0));
    let last = row_at(clip.bottom().min(window().inner_height().ok()?.as_f64()?));
    Some(first.saturating_sub(STEP)..last.max(first) + 2 * STEP)
}
