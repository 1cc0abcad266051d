//! Waves per SIMD, and a step chart for each resource.

use wavebits::kernel::occupancy::{Demand, Step};
use wavebits::residency::MAX_WORKGROUP_SIZE;
use wavebits::target::Gpu;
use wavebits::{Limiter, Rebuilt, SizeBasis, text};
use wavebits_web::store::{Change, Edit};
use yew::prelude::*;

use crate::components::{Number, Pane};
use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub demand: Demand,
    pub found: wavebits::Occupancy,
}

#[component]
pub fn Occupancy(&Props { gpu, ref demand, ref found }: &Props) -> Html {
    let waves = found.waves_per_simd;
    let slots = found.max_waves_per_simd;
    let llvm = found
        .llvm_differs_because
        .as_ref()
        .map(|reason| format!("LLVM 22 says {}, because {reason}.", found.llvm_waves_per_simd));
    let chart = |resource: Limiter| {
        let steps = resource.steps(gpu, demand);
        let limits = found.limiters.contains(&resource);
        html! { <Chart {resource} {steps} amount={resource.amount(demand)} {slots} {limits} /> }
    };
    let size_hint = match found.workgroup_size_is {
        SizeBasis::Assumed => "assumed: the bits do not hold it",
        SizeBasis::Required => "required by the metadata",
        SizeBasis::Largest => "the largest that the metadata allows",
        _ => "",
    };
    html! {
        <Pane name="occupancy" title="Occupancy" term="occupancy">
            <div class="occupancy" data-testid="occupancy" data-waves={waves.to_string()}>
                <div class="headline">
                    <p data-flash="">
                        { found.at_most.then_some("at most ") }
                        <b>{ waves }</b>
                        { format!(" of {slots} waves per SIMD") }
                    </p>
                    <div
                        class="slots"
                        aria-hidden="true"
                        style={format!("--waves:{waves};--slots:{slots}")}
                    />
                </div>
                <p>{ verdict(found) }</p>
                if let Some(rebuilt) = &found.rebuilt { { after_a_rebuild(rebuilt, waves) } }
                if let Some(llvm) = llvm { <p class="llvm">{ llvm }</p> }
                <div class="charts">{ for Limiter::ALL.map(chart) }</div>
                <div class="control">
                    <Number
                        label="Workgroup size"
                        place="workgroup"
                        value={demand.workgroup_size}
                        least=1
                        most={MAX_WORKGROUP_SIZE}
                        hint={size_hint}
                        change={|size| Change::from(Edit::Demand(Limiter::Workgroup, size))}
                    />
                </div>
                <div class="control">
                    <Number
                        label="LDS added at launch"
                        place="launch-lds"
                        value={demand.launch_lds_bytes}
                        most={gpu.family.lds_limit}
                        change={|bytes| Change::from(Edit::LaunchLds(bytes))}
                    />
                </div>
            </div>
        </Pane>
    }
}

fn sentence(words: &str) -> String {
    let (first, rest) = words.split_at_checked(1).unwrap_or_default();
    format!("{}{rest}.", first.to_ascii_uppercase())
}

fn verdict(found: &wavebits::Occupancy) -> String {
    let limiters: Vec<&str> = found.limiters.iter().map(|limiter| limiter.label()).collect();
    let mut sentences = vec![sentence(&found.residency())];
    if found.at_most {
        sentences.push(
            "The launch adds LDS: give its size below, or drop Triton's .json with the kernel."
                .to_owned(),
        );
    }
    if limiters.is_empty() {
        sentences.push("Every wave slot is in use.".to_owned());
    } else {
        sentences.push(format!("Limited by {}.", text::list(&limiters, "and")));
    }
    // With padding, the advice that the source can follow is the rebuild's.
    if let Some(change) = found.to_gain_a_wave.as_ref().filter(|_| found.rebuilt.is_none()) {
        sentences.push(format!("To gain a wave: {change}."));
    }
    sentences.join(" ")
}

fn after_a_rebuild(rebuilt: &Rebuilt, waves: u32) -> Html {
    html! {
        <p class="rebuilt" data-testid="rebuilt" data-waves={rebuilt.waves_per_simd.to_string()}>
            { sentence(&rebuilt.padding()) }
            <b>{ " After a rebuild: " }</b>
            { sentence(&rebuilt.outlook()) }
            if rebuilt.waves_per_simd != waves {
                <button class="small" onclick={sending(Edit::Rebuild)}>
                    { "Show those bits" }
                </button>
            }
        </p>
    }
}

#[derive(PartialEq, Properties)]
struct ChartProps {
    resource: Limiter,
    steps: Vec<Step>,
    amount: u32,
    slots: u32,
    limits: bool,
}

/// The share of the axis, in percent, that one character of a label needs.
const CHARACTER_PERCENT: u32 = 5;
/// And the share that stays empty between two labels of the axis.
const TICK_GAP_PERCENT: u32 = 10;

/// Each step is a button that moves to the most that still gives its waves.
#[component]
fn Chart(&ChartProps { resource, ref steps, amount, slots, limits }: &ChartProps) -> Html {
    let label = resource.label();
    let most = steps.last().map_or(1, |step| step.last);
    let bar = |&Step { first, last, waves }: &Step| {
        let is_current = (first..=last).contains(&amount.min(most));
        let title = format!("{label} {first} to {last}: {}", text::count(waves, "wave"));
        let width = last - first + 1;
        let has_room = 100 * width / most >= CHARACTER_PERCENT * waves.to_string().len() as u32;
        html! {
            <button
                style={format!("flex-grow:{width};--height:{}%", 100 * waves / slots)}
                aria-label={title.clone()}
                {title}
                aria-current={is_current.then_some("true")}
                data-label={has_room.then(|| waves.to_string())}
                tabindex={if is_current { "0" } else { "-1" }}
                onclick={sending(Edit::Demand(resource, last))}
            />
        }
    };
    let tick = |(percent, text): (u32, String)| {
        html! { <span style={format!("left:{percent}%")}>{ text }</span> }
    };
    html! {
        <div
            class={classes!("chart", limits.then_some("limits"))}
            role="group"
            aria-label={format!("Waves by {label}")}
        >
            <p>{ label }{ limits.then_some(" (limit)") }<b>{ amount }</b></p>
            <div class="scale" aria-hidden="true"><span>{ slots }</span><span>{ "0" }</span></div>
            <div
                class="steps"
                data-arrows=""
                style={format!("--at:{}%", 100 * amount.min(most) / most)}
            >
                { for steps.iter().map(bar) }
            </div>
            <div class="ticks" aria-hidden="true">{ for ticks(steps).into_iter().map(tick) }</div>
        </div>
    }
}

/// The ends of as many steps as have room for a label, each with its place in percent.
fn ticks(steps: &[Step]) -> Vec<(u32, String)> {
    let most = steps.last().map_or(1, |step| step.last);
    let mut ticks = Vec::new();
    // A label ends at its tick, so each takes room to the left.
    let mut free_below = 100;
    for step in steps.iter().rev() {
        let text = match step.last {
            bytes @ 2048.. if bytes.is_multiple_of(1024) => format!("{}K", bytes / 1024),
            amount => amount.to_string(),
        };
        let percent = 100 * step.last / most;
        let width = CHARACTER_PERCENT * text.len() as u32;
        if (width..=free_below).contains(&percent) {
            free_below = (percent - width).saturating_sub(TICK_GAP_PERCENT);
            ticks.push((percent, text));
        }
    }
    ticks
}
