//! Which lane reads which: the lanes before, a line for each move, and the lanes after.

use std::ops::Range;

use wavebits::view::HUES;
use yew::prelude::*;

use crate::components::{Pane, hue_class};
use crate::stage::use_stage;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// For each lane of the wave, the lane that it reads.
    pub sources: Vec<Option<u32>>,
}

#[component]
pub fn Lanes(Props { sources }: &Props) -> Html {
    let across = if use_stage().is_narrow { 16 } else { 32 };
    let firsts = (0..sources.len() as u32).step_by(across as usize);
    let bands = firsts.map(|first| band(sources, first..first + across));
    let tools =
        html! { <span class="muted">{ "above: each lane; below: the lane that it reads" }</span> };
    html! {
        <Pane name="lanes" title="Lanes" {tools}>
            <div class="lanes" data-testid="lanes" style={format!("--across:{across}")}>
                { for bands }
            </div>
        </Pane>
    }
}

/// A value keeps its quad's colour as it moves.
fn colour(lane: u32) -> &'static str {
    hue_class(Some((lane as usize / 4 % HUES) as u8))
}

/// Pointing at a value lights it wherever it goes.
fn key(lane: u32) -> String {
    format!("lane-{lane}")
}

fn cell(lane: Option<u32>) -> Html {
    match lane {
        Some(lane) => html! { <span class={colour(lane)} data-f={key(lane)}>{ lane }</span> },
        None => html! { <span class="none">{ "–" }</span> },
    }
}

fn band(sources: &[Option<u32>], lanes: Range<u32>) -> Html {
    let source = |lane: u32| sources[lane as usize];
    // A source in another band lies past the edge, so its line runs off that way.
    let middle = |lane: u32| f64::from(lane) - f64::from(lanes.start) + 0.5;
    let line = |lane: u32| {
        let from = source(lane)?;
        let path = format!("M{0} 0C{0} 5 {1} 5 {1} 10", middle(from), middle(lane));
        Some(html! { <path class={colour(from)} data-f={key(from)} d={path} /> })
    };
    let said: Vec<String> = lanes
        .clone()
        .map(|lane| source(lane).map_or("none".to_owned(), |from| from.to_string()))
        .collect();
    let label = format!("Lanes {} to {} read {}", lanes.start, lanes.end - 1, said.join(", "));
    html! {
        <div class="band" role="img" aria-label={label}>
            <div class="cells">{ for lanes.clone().map(Some).map(cell) }</div>
            <svg
                viewBox={format!("0 0 {} 10", lanes.len())}
                preserveAspectRatio="none"
                aria-hidden="true"
            >
                { for lanes.clone().filter_map(line) }
            </svg>
            <div class="cells after">{ for lanes.clone().map(source).map(cell) }</div>
        </div>
    }
}
