//! The stack's depth after each of the finalizer's steps.

use crate::components::Pane;
use wavebits::r600::explain::{Held, Step};
use yew::prelude::*;

use super::model::Action;
use super::stepper::Props;

const WIDTH: f32 = 360.0;
const LEFT: f32 = 22.0;
const TOP: f32 = 16.0;
const BOTTOM: f32 = 92.0;
/// More lines than this would run together.
const MOST_GRID_LINES: u32 = 5;

#[component]
pub fn Stack(Props { built, step, send }: &Props) -> Html {
    let (steps, size) = (&built.steps, built.assembly.stack_size());
    let deepest = steps.iter().map(Step::depth).max().unwrap_or(0);
    let peak = steps.iter().position(|step| step.depth() == deepest).unwrap_or(0);
    let per_entry = Step::SUB_ENTRIES_PER_ENTRY;
    let stride = (WIDTH - LEFT) / steps.len() as f32;
    let x = |step: usize| LEFT + stride * step as f32;
    let y = |depth: u32| BOTTOM - (BOTTOM - TOP) * depth as f32 / (size.max(1) * per_entry) as f32;

    let grid = (0..=size.max(1)).rev().step_by(size.div_ceil(MOST_GRID_LINES).max(1) as usize).map(
        |entries| {
            let y = y(entries * per_entry);
            html! {
                <>
                    <path class="grid" d={format!("M{LEFT} {y}H{WIDTH}")} />
                    <text x="16" y={(y + 3.5).to_string()} text-anchor="end">{ entries }</text>
                </>
            }
        },
    );
    let area = |hue: &'static str, depth: fn(&Step) -> u32| {
        let tops = steps
            .iter()
            .enumerate()
            .map(|(index, step)| format!("V{}H{}", y(depth(step)), x(index + 1)));
        html! {
            <path
                class={classes!("area", hue)}
                d={format!("M{LEFT} {BOTTOM}{}V{BOTTOM}Z", tops.collect::<String>())}
            />
        }
    };
    let (peak_x, peak_y) = (x(peak) + stride / 2.0, y(deepest));
    let shown = &steps[step.unwrap_or(peak)];
    let frame = |held: &Held| {
        let (hue, name) = if held.is_loop { ("h2", "LOOP") } else { ("h3", "IF") };
        html! {
            <span class={classes!("r6-frame", hue)}>
                { name }
                { for (0..held.sub_entries).map(|_| html! { <i /> }) }
            </span>
        }
    };
    let count = steps.len();
    let onclick = send.reform(move |event: MouseEvent| {
        let chart = event.target_unchecked_into::<web_sys::Element>().get_bounding_client_rect();
        let across = (f64::from(event.client_x()) - chart.left()) / chart.width();
        Action::Step(Some(
            (((across as f32 * WIDTH - LEFT) / stride).max(0.0) as usize).min(count - 1),
        ))
    });
    let label = format!(
        "Stack depth at each step. It peaks at step {}: {}.",
        peak + 1,
        steps[peak].arithmetic()
    );
    html! {
        <Pane
            name="r600-stack"
            title="Stack depth"
            tools={html! { <span class="muted" data-testid="r600-stack">{ format!("STACK_SIZE = {size}") }</span> }}
        >
            <div class="r6-body">
                <svg
                    class="r6-chart"
                    viewBox={format!("0 0 {WIDTH} {}", BOTTOM + 6.0)}
                    role="img"
                    aria-label={label}
                    {onclick}
                >
                    { for grid }
                    { area("h3", Step::depth) }
                    { area("h2", Step::held_by_loops) }
                    if let Some(step) = *step {
                        <rect
                            class="cursor"
                            x={x(step).to_string()}
                            y="0"
                            width={stride.max(1.5).to_string()}
                            height={BOTTOM.to_string()}
                        />
                    }
                    if deepest > 0 {
                        <circle cx={peak_x.to_string()} cy={peak_y.to_string()} r="3" />
                        <text
                            class="peak"
                            x={peak_x.min(WIDTH - 14.0).to_string()}
                            y={(peak_y - 6.0).to_string()}
                            text-anchor="middle"
                        >
                            { "peak" }
                        </text>
                    }
                </svg>
                <div class="row r6-frames" data-testid="r600-frames">
                    <span class="muted">
                        { if step.is_some() { "Now" } else { "At the peak" } }
                    </span>
                    { for shown.stack.iter().map(frame) }
                    <code>{ shown.arithmetic() }</code>
                </div>
            </div>
        </Pane>
    }
}
