//! Choosing an older build, and what the comparison with it came to.

use std::rc::Rc;

use wavebits::build::comparison::Verdict;
use wavebits::text;
use wavebits_web::store::{FilesAction, OpenBuild};
use yew::prelude::*;

use super::cells::{grouped, size_and_time};
use super::details::message;
use crate::components::FileButton;
use crate::{drops, send};
use wavebits_web::protocol::{BaselineSnapshot, Phase, Snapshot};

#[component]
pub fn ChooseBaseline() -> Html {
    let onfiles = |files| drops::open_baseline(drops::given(files));
    html! {
        <>
            <FileButton label="Compare with a baseline" id="baseline" {onfiles} />
            <FileButton label="Or with a folder" id="baseline-folder" is_folder=true {onfiles} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub baseline: OpenBuild,
    pub snapshot: Rc<Snapshot>,
}

#[component]
pub fn BaselineBar(Props { baseline, snapshot }: &Props) -> Html {
    let state = snapshot.baseline.as_ref();
    let problems = state.map(|state| &state.problems[..]).unwrap_or_default();
    html! {
        <section class="pane file-summary baseline" aria-label="Baseline">
            <div class="file-line">
                <div class="file-name">
                    <p>{ "Compared with " }<b>{ text::printable(&baseline.build.name) }</b></p>
                    <p class="muted">
                        { size_and_time(&baseline.build) }
                        { " · " }
                        <span role="status">{ status(snapshot, state) }</span>
                    </p>
                </div>
                if let Some((counts, same)) = state.and_then(|state| state.tally.as_ref()) {
                    <p class="figures" data-testid="tally">
                        { for counts.iter().map(count) }
                        <span><b>{ grouped(*same) }</b>{ " the same" }</span>
                    </p>
                }
                <button
                    onclick={|_| send(FilesAction::SwapWithBaseline)}
                >
                    { "Swap" }
                </button>
                <button onclick={|_| send(FilesAction::DropBaseline)}>{ "Stop comparing" }</button>
            </div>
            if !problems.is_empty() {
                <div
                    class="file-problems"
                    role="group"
                    aria-label="Parts of the baseline that gave no kernels"
                    tabindex="0"
                >
                    { for problems.iter().map(message) }
                </div>
            }
        </section>
    }
}

fn count(&(verdict, count): &(Verdict, usize)) -> Html {
    let class = (count > 0).then_some(verdict.name());
    html! { <span {class}><b>{ grouped(count) }</b>{ " " }{ verdict.name() }</span> }
}

fn status(snapshot: &Snapshot, state: Option<&BaselineSnapshot>) -> String {
    let Some(state) = state else { return "Reading…".to_owned() };
    if [state.phase, snapshot.phase].contains(&Phase::Stopped) {
        return "Not compared, since a file was not read to its end.".to_owned();
    }
    if state.phase == Phase::Reading {
        return format!("Reading… {}%", (state.progress * 100.0) as u32);
    }
    let kernels = text::count(state.kernels as u32, "kernel");
    if state.kernels > 0 && state.problems.len() + snapshot.problem_count > 0 {
        return format!("{kernels}. Those of a part that was not read show as added or removed.");
    }
    kernels
}
