//! The file's name, how far reading has come, and what could not be read.

use std::rc::Rc;

use wavebits::text;
use wavebits_web::store::Build;
use yew::prelude::*;

use super::baseline::ChooseBaseline;
use super::cells::{grouped, size_and_time};
use super::details::message;
use super::welcome::PRIVACY;
use crate::browser;
use wavebits_web::protocol::{Phase, Request, Snapshot};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub build: Build,
    pub snapshot: Rc<Snapshot>,
    pub failure: Option<AttrValue>,
    pub send: Callback<Request>,
}

#[component]
pub fn Summary(Props { build, snapshot, failure, send }: &Props) -> Html {
    let Snapshot { phase, kernels, with_warnings, problem_count, .. } = **snapshot;
    let percent = (snapshot.progress * 100.0) as u32;
    let (phase_name, status) = match phase {
        Phase::Reading => ("reading", "Reading…".to_owned()),
        Phase::Stopped => ("stopped", format!("Stopped at {percent}%")),
        Phase::Done => ("done", "Done".to_owned()),
    };
    let figure = |number: usize, noun: &str| {
        html! {
            <>
                <b>{ grouped(number) }</b>
                { format!(" {noun}{}", if number == 1 { "" } else { "s" }) }
            </>
        }
    };
    html! {
        <section class="pane file-summary" aria-label="File">
            <div class="file-line">
                <div class="file-name">
                    <h2>{ text::printable(&build.name) }</h2>
                    <p class="muted">
                        { size_and_time(build) }
                        { " · " }
                        <span role="status">{ status }</span>
                        { " · " }
                        { PRIVACY }
                    </p>
                </div>
                <p class="figures">
                    <span
                        data-testid="kernel-count"
                        data-count={kernels.to_string()}
                        data-phase={phase_name}
                    >
                        { figure(kernels, "kernel") }
                    </span>
                    <span>{ figure(snapshot.targets.len(), "target") }</span>
                    <span class={(with_warnings > 0).then_some("warned")}>
                        <b>{ grouped(with_warnings) }</b>
                        { " with warnings" }
                    </span>
                </p>
                if kernels > 0 { <ChooseBaseline /> }
                if (phase == Phase::Reading || snapshot.is_busy) && failure.is_none() {
                    <button onclick={send.reform(|_| Request::Stop)}>{ "Cancel" }</button>
                } else {
                    <button onclick={|_| browser::choose_file()}>{ "Open another" }</button>
                }
            </div>
            if phase == Phase::Reading {
                <progress
                    max="100"
                    value={percent.to_string()}
                    aria-label="Share of the file read"
                />
            }
            if let Some(failure) = failure {
                <p class="failure" role="alert">{ failure }</p>
            }
            if problem_count > 0 {
                <div
                    class="file-problems"
                    role="group"
                    aria-label="Parts that gave no kernels"
                    tabindex="0"
                >
                    { for snapshot.problems.iter().map(message) }
                    if problem_count > snapshot.problems.len() {
                        <p class="muted">
                            { format!("{} more are not shown.", grouped(problem_count - snapshot.problems.len())) }
                        </p>
                    }
                </div>
            }
        </section>
    }
}
