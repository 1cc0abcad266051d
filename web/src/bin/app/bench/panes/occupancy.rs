//! Waves per SIMD, and a step chart for each resource.

use crate::components::Pane;
use wavebits::demand::MAX_WORKGROUP_SIZE;
use wavebits::meaning::occupancy::{Demand, Step};
use wavebits::target::Gpu;
use wavebits::{Limiter, text};
use wavebits_web::store::{Change, Edit};
use yew::prelude::*;

use crate::components::Number;
use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub demand: Demand,
    pub size_is_assumed: bool,
}

#[component]
pub fn Occupancy(&Props { gpu, ref demand, size_is_assumed }: &Props) -> Html {
    let found = wavebits::meaning::occupancy::of_demand(gpu, demand);
    let (waves, slots) = (found.waves_per_simd, found.max_waves_per_simd);
    let limiters: Vec<&str> = found.limiters.iter().map(|limiter| limiter.label()).collect();
    let mut verdict = if limiters.is_empty() {
        "Every wave slot is in use.".to_owned()
    } else {
        format!("Limited by {}.", text::list(&limiters, "and"))
    };
    verdict.extend(found.to_gain_a_wave.map(|change| format!(" To gain a wave: {change}.")));
    let llvm = found.llvm_differs_because.map(|reason| {
        html! {
            <p class="llvm">
                { format!("LLVM 22 says {}, because {reason}.", found.llvm_waves_per_simd) }
            </p>
        }
    });
    let chart = |resource: Limiter| {
        html! {
            <Chart
                {resource}
                steps={resource.steps(gpu, demand)}
                amount={resource.amount(demand)}
                {slots}
                limits={found.limiters.contains(&resource)}
            />
        }
    };
    html! {
        <Pane name="occupancy" title="Occupancy" term="occupancy">
            <div class="occupancy" data-testid="occupancy" data-waves={waves.to_string()}>
                <div class="headline">
                    <p data-flash=""><b>{ waves }</b>{ format!(" of {slots} waves per SIMD") }</p>
                    <div
                        class="slots"
                        aria-hidden="true"
                        style={format!("--waves:{waves};--slots:{slots}")}
                    />
                </div>
                <p>{ verdict }</p>
                { llvm }
                <div class="charts">{ for Limiter::ALL.map(chart) }</div>
                <div class="control">
                    <Number
                        label="Workgroup size"
                        value={demand.workgroup_size}
                        most={MAX_WORKGROUP_SIZE}
                        hint={if size_is_assumed { "assumed: the bits do not hold it" } else { "" }}
                        place="workgroup"
                        least=1
                        change={|size| Change::from(Edit::Demand(Limiter::Workgroup, size))}
                    />
                </div>
            </div>
        </Pane>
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

/// Each step is a button that moves to the most that still gives its waves.
#[component]
fn Chart(&ChartProps { resource, ref steps, amount, slots, limits }: &ChartProps) -> Html {
    let label = resource.label();
    let most = steps.last().map_or(1, |step| step.last);
    let bar = |&Step { first, last, waves }: &Step| {
        let current = (first..=last).contains(&amount.min(most));
        let title = format!("{label} {first} to {last}: {}", text::count(waves, "wave"));
        html! {
            <button
                style={format!("flex-grow:{};--height:{}%", last - first + 1, 100 * waves / slots)}
                aria-label={title.clone()}
                {title}
                aria-current={current.then_some("true")}
                tabindex={if current { "0" } else { "-1" }}
                onclick={sending(Edit::Demand(resource, last))}
            />
        }
    };
    html! {
        <div
            class={classes!("chart", limits.then_some("limits"))}
            role="group"
            aria-label={format!("Waves by {label}")}
        >
            <p>{ label }{ limits.then_some(" (limit)") }<b>{ amount }</b></p>
            <div
                class="steps"
                data-arrows=""
                style={format!("--at:{}%", 100 * amount.min(most) / most)}
            >
                { for steps.iter().map(bar) }
            </div>
        </div>
    }
}
