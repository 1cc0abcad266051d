//! Spotlights and the choice of panes, as a style sheet over the other views. Its selectors hold
//! only names from core's tables, never a link's own text.

use gloo_timers::callback::Timeout;
use gloo_utils::document;
use wasm_bindgen::JsCast;
use wavebits::Diagnostic;
use wavebits::lesson::stage::{self, Spot};
use wavebits::lesson::{Scene, Step};
use wavebits::limits::lesson::STAGE_NAMES;
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

#[derive(Default, PartialEq)]
pub struct Stage {
    pub spots: Vec<Spot>,
    pub panes: Vec<&'static str>,
    pub problems: Vec<Diagnostic>,
}

fn selector(spot: Spot) -> String {
    match spot.field {
        Some(_) => format!("[data-f~=\"{}\"]", spot.key()),
        None => format!("[data-f^=\"{}.\"]", spot.key()),
    }
}

impl Stage {
    pub fn new(step: &Step, start: Option<&Scene>) -> Stage {
        let mut stage = Stage::default();
        for (scene, name) in start.into_iter().cycle().zip(&step.spots).take(STAGE_NAMES) {
            match Spot::parse(scene, name) {
                Ok(spot) => stage.spots.push(spot),
                Err(problem) => stage.problems.push(problem),
            }
        }
        for name in step.panes.iter().take(STAGE_NAMES) {
            match stage::pane(&step.start, name) {
                Ok(pane) => stage.panes.push(pane),
                Err(problem) => stage.problems.push(problem),
            }
        }
        stage
    }

    pub fn style(&self, hides_panes: bool) -> Html {
        let any = |selectors: Vec<String>| format!(":is({})", selectors.join(","));
        let mut css = String::new();
        let (fields, registers): (Vec<Spot>, Vec<Spot>) =
            self.spots.iter().partition(|spot| spot.field.is_some());
        let [fields, registers] =
            [fields, registers].map(|spots| any(spots.into_iter().map(selector).collect()));
        if !self.spots.is_empty() {
            css += &format!(
                ".card:has({fields},{registers}){{order:-1}}\
                 :is(.piece,.control){fields},.card:has({registers}){{outline:var(--spot);outline-offset:-1px;background-color:var(--spot-tint)}}\
                 .piece{fields}{{outline-offset:0}}.line:has(.name{fields}){{background:var(--spot-tint)}}"
            );
        }
        if hides_panes && !self.panes.is_empty() {
            // A comparison shows only when something is pinned, so it is never in the way.
            let names = self.panes.iter().chain(&["compare"]);
            let shown = any(names.map(|name| format!("[data-pane={name}]")).collect());
            css += &format!(
                "main [data-pane]:not({shown}),main :is(.column,.r6-column):not(:has({shown})){{display:none}}\
                 main .r6-columns{{grid-template-columns:none;grid-auto-flow:column;grid-auto-columns:minmax(0,1fr)}}\
                 main .r6-explorer{{grid-column:span 2}}"
            );
            // On a phone, the pairs then take over as the hex that stays in view.
            if !self.panes.contains(&"bytes") {
                css += "@media (width<1100px){main [data-pane=pairs]{position:sticky;top:0;z-index:2;order:-1;max-height:9rem}}";
            }
        }
        html! { <style>{ css }</style> }
    }
}

fn control(spot: Spot) -> Option<HtmlElement> {
    let found = document().query_selector(&format!(".control{}", selector(spot))).ok()??;
    if let Some(fold) = found.closest("details").ok()? {
        fold.set_attribute("open", "").ok()?;
    }
    found.dyn_into().ok()
}

/// Makes the Meaning pane explain the first spot, once the other views have been drawn.
pub fn point_at(spots: Vec<Spot>) {
    let point = move || {
        let controls: Vec<HtmlElement> =
            spots.into_iter().filter(|spot| spot.field.is_some()).filter_map(control).collect();
        if let Ok(Some(column)) = document().query_selector(".causes") {
            column.set_scroll_top(0);
        }
        controls.first().inspect(|control| control.click());
    };
    Timeout::new(0, point).forget();
}

/// Whether the page is showing a control for it.
pub fn is_shown(spot: Spot) -> bool {
    control(spot).is_some_and(|control| control.offset_width() > 0)
}

/// Scrolls to a field's control and gives it the focus.
pub fn reveal(spot: Spot) -> Option<()> {
    let control = control(spot)?;
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Center);
    control.scroll_into_view_with_scroll_into_view_options(&options);
    control.query_selector("input, select").ok()??.dyn_into::<HtmlElement>().ok()?.focus().ok()
}
