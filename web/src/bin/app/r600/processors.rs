//! The same program on the other processors.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wavebits::limits::r600::PAGE_LINES;
use wavebits::r600::explain::{self, Variant};
use wavebits::target::{Gpu, Target};
use wavebits_web::store::Change;
use yew::prelude::*;

use super::model::{Difference, Shared};
use crate::components::{FEW_ROWS, Pane};
use crate::sending;

/// A long program is assembled for all sixteen only after a pause this long in the typing.
const PAUSE_MS: u32 = 600;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub source: Rc<str>,
    pub difference: Option<Shared<Difference>>,
}

#[component]
pub fn Processors(Props { gpu, source, difference }: &Props) -> Html {
    let paused_at = use_state(|| source.clone());
    let lines = source.lines().count();
    let setter = paused_at.setter();
    use_effect_with(source.clone(), move |source| {
        let source = source.clone();
        let timer = Timeout::new(PAUSE_MS, move || setter.set(source));
        move || drop(timer)
    });
    let compared = if lines <= FEW_ROWS { source } else { &*paused_at };
    let variants = use_memo(compared.clone(), |source| match source.lines().nth(PAGE_LINES) {
        Some(_) => Vec::new(),
        None => explain::variants(source),
    });
    let caption = if compared == source { "Each row gives the same bits" } else { "Working…" };
    html! {
        <Pane
            name="r600-processors"
            title="Processors"
            tools={html! { <span class="muted">{ caption }</span> }}
        >
            <div role="status" data-testid="r600-difference">
                { difference.as_ref().map(|difference| what_differs(difference, gpu)) }
            </div>
            <ul class="r6-body r6-variants">
                { for variants.iter().map(|variant| row(variant, gpu)) }
            </ul>
        </Pane>
    }
}

fn row(variant: &Variant, current: &Gpu) -> Html {
    let buttons = variant.gpus.iter().map(|&gpu| {
        let onclick = sending(Change::Retarget(Target::new(gpu)));
        html! {
            <button class="small" aria-pressed={(gpu == current).to_string()} {onclick}>
                { gpu.name }
            </button>
        }
    });
    html! {
        <li>
            <span class="row">{ for buttons }</span>
            <span class="muted">{ &variant.summary }</span>
        </li>
    }
}

fn what_differs(difference: &Difference, gpu: &Gpu) -> Html {
    let sentences = difference.sentences.iter().map(|sentence| html! { <li>{ sentence }</li> });
    html! {
        <div class="r6-difference">
            <b>{ format!("What differs from {} to {}", difference.from.name, gpu.name) }</b>
            <ul>{ for sentences }</ul>
        </div>
    }
}
