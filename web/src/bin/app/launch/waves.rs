//! One workgroup: its work-items, and the waves that they are cut into.

use wavebits::document::Document;
use wavebits::launch::{Axes, Launch, Point};
use wavebits::text;
use wavebits_web::store::LaunchAction;
use yew::prelude::*;

use super::scene::product;
use crate::components::Pane;
use crate::sending;

pub fn pane(program: &Document, launch: &Launch) -> Html {
    let wave = &launch.wave;
    let lanes = program.wave_size();
    let items: u32 = wave.group_size.iter().product();
    let width = row_length(wave.group_size);
    let height = items.div_ceil(width);
    let key = |index: u32| (index == wave.index).then(|| Point::Wave.key());
    let numbers = |index: u32| index * lanes..items.min((index + 1) * lanes);
    let area = |index: u32| {
        let shade = if index.is_multiple_of(2) { "even" } else { "odd" };
        html! {
            <path
                class={classes!(shade, (index == wave.index).then_some("chosen"))}
                d={outline(numbers(index), width)}
                data-f={key(index)}
                onclick={sending(LaunchAction::Wave(index))}
            />
        }
    };
    let button = |index: u32| {
        let is_partial = numbers(index).len() < lanes as usize;
        html! {
            <button
                class={classes!(is_partial.then_some("cut"))}
                aria-label={format!("Wave {index}")}
                aria-pressed={(index == wave.index).to_string()}
                tabindex={if index == wave.index { "0" } else { "-1" }}
                data-f={key(index)}
                onclick={sending(LaunchAction::Wave(index))}
            >
                { index }
            </button>
        }
    };
    let chosen = numbers(wave.index);
    let caption =
        format!("Wave {} runs work-items {} to {}.", wave.index, chosen.start, chosen.end - 1);
    let summary =
        format!("{} in {}", product(wave.group_size), text::count(wave.waves_in_group, "wave"));
    let tools = html! { <span class="muted" data-flash="">{ summary }</span> };
    html! {
        <Pane name="waves" title="Workgroup" term="wave" class="launch-step" {tools}>
            <div class="launch-body">
                <svg
                    class="work-items"
                    role="img"
                    aria-label={caption.clone()}
                    viewBox={format!("0 0 {width} {height}")}
                    style={format!("--across:{width}")}
                >
                    { for (0..wave.waves_in_group).map(area) }
                    <path class="rules" d={rules(width, height)} />
                </svg>
                <div
                    class="groups"
                    role="group"
                    aria-label="Waves"
                    data-arrows="8"
                    style="--columns: 8"
                >
                    { for (0..wave.waves_in_group).map(button) }
                </div>
                <p class="muted" data-flash="">{ caption }</p>
            </div>
        </Pane>
    }
}

/// Rows are those of the workgroup while that makes a picture. Planes come one under another.
fn row_length(size: Axes) -> u32 {
    let items: u32 = size.iter().product();
    let width = size[0];
    let is_flat = width <= 64 && items / width <= 4 * width;
    if is_flat && (width < items || width <= 32) { width } else { items.min(32) }
}

/// A rectangle for each row that a run of work-items touches.
fn outline(numbers: std::ops::Range<u32>, width: u32) -> String {
    let mut path = String::new();
    let mut next = numbers.start;
    while next < numbers.end {
        let (x, y) = (next % width, next / width);
        let length = (width - x).min(numbers.end - next);
        path += &format!("M{x} {y}h{length}v1h-{length}z");
        next += length;
    }
    path
}

fn rules(width: u32, height: u32) -> String {
    let upright = (1..width).map(|x| format!("M{x} 0v{height}"));
    let level = (1..height).map(|y| format!("M0 {y}h{width}"));
    upright.chain(level).collect()
}
