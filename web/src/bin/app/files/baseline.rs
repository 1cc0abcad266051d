//! Choosing an older build, and what the comparison with it came to.

use std::rc::Rc;

use wavebits::build::comparison::Verdict;
use wavebits::text;
use wavebits_web::store::{FilesAction, OpenFile};
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::cells::grouped;
use super::details::message;
use crate::send;
use wavebits_web::protocol::{BaselineSnapshot, Phase, Snapshot};

#[component]
pub fn ChooseBaseline() -> Html {
    let input = use_node_ref();
    let onclick = {
        let input = input.clone();
        move |_| {
            if let Some(input) = input.cast::<HtmlElement>() {
                input.click();
            }
        }
    };
    let onchange = |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            send(FilesAction::SetBaseline(file));
        }
        // So that choosing the same file again, after a rebuild, is a change.
        input.set_value("");
    };
    html! {
        <>
            <button {onclick}>{ "Compare with a baseline" }</button>
            <input type="file" data-testid="baseline" hidden=true ref={input} {onchange} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub baseline: OpenFile,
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
                    <p>{ "Compared with " }<b>{ text::printable(&baseline.file.name()) }</b></p>
                    <p class="muted" role="status">{ status(snapshot, state) }</p>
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
