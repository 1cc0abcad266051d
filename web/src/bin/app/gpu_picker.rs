//! Choosing the GPU, by any of its names.

use wavebits::target::{GPUS, Gpu, Target};
use wavebits_web::store::{Action, Change};
use yew::prelude::*;

use crate::components::{Choice, Dialog};
use crate::{browser, send};

const FEATURE_SETTINGS: [Option<bool>; 3] = [None, Some(true), Some(false)];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub target: Target,
}

#[component]
pub fn GpuPicker(&Props { target }: &Props) -> Html {
    let search = use_state(String::new);
    let found = matching(&search);
    let onkeydown = move |press: KeyboardEvent| {
        // The box may be ahead of what is drawn.
        let best = || best_match(target, &browser::value_of(&press));
        if let Some(best) = (press.key() == "Enter").then(best).flatten() {
            press.prevent_default();
            pick(best);
        }
    };
    let setter = search.setter();
    let oninput = move |event: InputEvent| setter.set(browser::value_of(&event));
    let families = found.chunk_by(|a, b| a.family.tag == b.family.tag).map(|gpus| {
        let family = gpus[0].family;
        let other_name = Some(family.name).filter(|name| *name != family.architecture);
        html! {
            <>
                <h3>{ family.architecture }<span>{ other_name }</span></h3>
                { for gpus.iter().map(|gpu| option(target, gpu)) }
            </>
        }
    });
    html! {
        <Dialog title="Choose a GPU" class="gpu-picker">
            <div class="row">
                <input
                    type="search"
                    autofocus=true
                    aria-label="Search GPUs"
                    placeholder="gfx1100, MI300X, RX 7900 XTX, tahiti, CDNA…"
                    value={(*search).clone()}
                    {oninput}
                    {onkeydown}
                />
                { for target.features().map(|(name, setting)| feature(target, name, setting)) }
            </div>
            <div class="gpus" data-arrows="">
                { for families }
                if found.is_empty() { <p class="muted">{ "No GPU goes by that name." }</p> }
            </div>
        </Dialog>
    }
}

/// In the order of the rows: the one that is named exactly, and then the newest family first.
fn matching(search: &str) -> Vec<&'static Gpu> {
    let exact = search.parse::<Target>().ok().map(|exact| exact.gpu);
    let found: Vec<&Gpu> =
        GPUS.iter().filter(|gpu| gpu.matches(search) || exact == Some(gpu)).collect();
    let mut rows: Vec<&Gpu> =
        found.chunk_by(|a, b| a.family.tag == b.family.tag).rev().flatten().copied().collect();
    rows.sort_by_key(|gpu| exact.map(|exact| (gpu.family.tag != exact.family.tag, *gpu != exact)));
    rows
}

/// It keeps the features of `current`, unless the search names its own.
fn best_match(current: Target, search: &str) -> Option<Target> {
    match search.parse::<Target>() {
        Ok(plain) if plain == Target::new(plain.gpu) => Some(current.moved_to(plain.gpu)),
        Ok(with_features) => Some(with_features),
        Err(_) if search.trim().is_empty() => None,
        Err(_) => matching(search).first().map(|gpu| current.moved_to(gpu)),
    }
}

fn pick(target: Target) {
    send(Change::Retarget(target));
    send(Action::CloseDialog);
}

fn option(target: Target, gpu: &'static Gpu) -> Html {
    let other_names: Vec<&str> = gpu.products().take(2).chain(gpu.aliases().take(1)).collect();
    html! {
        <button
            aria-current={(gpu == target.gpu).then_some("true")}
            onclick={move |_| pick(target.moved_to(gpu))}
        >
            <b>{ gpu.name }</b>
            <span>{ other_names.join(" · ") }</span>
        </button>
    }
}

fn feature(target: Target, name: &'static str, setting: Option<bool>) -> Html {
    let chosen = FEATURE_SETTINGS.iter().position(|known| *known == setting);
    let onchange = move |index: usize| {
        send(Change::Retarget(target.with_feature(name, FEATURE_SETTINGS[index])));
    };
    html! { <Choice label={name} options={vec!["any", "on", "off"]} {chosen} {onchange} /> }
}
