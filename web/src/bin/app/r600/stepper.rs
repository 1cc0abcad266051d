//! Walking through the finalizer.

use crate::browser;
use crate::components::Pane;
use yew::prelude::*;

use super::model::{Action, Built, Shared};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub built: Shared<Built>,
    pub step: Option<usize>,
    pub send: Callback<Action>,
}

#[component]
pub fn Stepper(&Props { ref built, step, ref send }: &Props) -> Html {
    use_effect_with(step, |step| {
        if step.is_some() {
            reveal_step();
        }
    });
    let count = built.steps.len();
    // The slider's last stop is the finished program.
    let position = step.unwrap_or(count);
    let go = move |to: usize| Action::Step((to < count).then_some(to));
    let next = step.map_or(0, |step| step + 1);
    let tools = html! {
        <>
            <button class="small" onclick={send.reform(move |_| go(position.saturating_sub(1)))}>
                { "Back" }
            </button>
            <button class="small primary" onclick={send.reform(move |_| go(next))}>
                { if step.is_some() { "Next" } else { "Step through" } }
            </button>
            <button class="small" onclick={send.reform(move |_| go(count))}>{ "Finish" }</button>
        </>
    };
    let oninput = send
        .reform(move |event: InputEvent| go(browser::value_of(&event).parse().unwrap_or(count)));
    let (heading, words) = match step {
        Some(step) => {
            (format!("Step {} of {count}.", step + 1), &built.steps[step].explanation[..])
        }
        None => (
            "Finished.".into(),
            "The finalizer turned the blocks into jumps and placed the clauses. Step through it to see each address patched in and the stack grow.",
        ),
    };
    html! {
        <Pane name="r600-stepper" title="Finalizer" {tools}>
            <div class="r6-stepper">
                <input
                    type="range"
                    aria-label="Finalizer step"
                    aria-valuetext={heading.clone()}
                    min="0"
                    max={count.to_string()}
                    value={position.to_string()}
                    {oninput}
                />
                <p aria-live="polite" data-testid="r600-step"><b>{ heading }</b>{ " " }{ words }</p>
            </div>
        </Pane>
    }
}

/// Scrolls the step's lines and slot into view, where the panes scroll by themselves.
fn reveal_step() {
    let panes_scroll = gloo_utils::window().match_media("(min-width: 1100px)");
    if !panes_scroll.ok().flatten().is_some_and(|query| query.matches()) {
        return;
    }
    for selector in [".r6-band", ".r6-row.lit"] {
        if let Ok(Some(element)) = gloo_utils::document().query_selector(selector) {
            browser::scroll_to(&element);
        }
    }
}
