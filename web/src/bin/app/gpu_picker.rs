//! Choosing the GPU, by any of its names.

use wavebits::target::{GPUS, Gpu, Target};
use wavebits_web::browser;
use wavebits_web::components::Dialog;
use yew::prelude::*;

use crate::fields::Choice;
use crate::state::{Action, Sender};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub target: Target,
    pub send: Sender,
}

#[component]
pub fn GpuPicker(&Props { target, ref send }: &Props) -> Html {
    // The search text, while the dialog is open.
    let search = use_state(|| None::<String>);
    let set_search = Callback::from({
        let search = search.setter();
        move |text: Option<String>| search.set(text)
    });
    let retarget = Callback::from({
        let send = send.clone();
        move |target: Target| send.dispatch(Action::Retarget(target))
    });
    let known_as = target.gpu.products().next().unwrap_or(target.gpu.family.architecture);
    html! {
        <>
            <button class="gpu" data-testid="gpu" aria-haspopup="dialog" title="Choose a GPU" onclick={set_search.reform(|_| Some(String::new()))}>
                <b>{ target.to_string() }</b><span class="wide-only">{ known_as }</span>
            </button>
            { search.as_ref().map(|text| dialog(target, text, &set_search, &retarget)) }
        </>
    }
}

fn dialog(
    target: Target,
    search: &str,
    set_search: &Callback<Option<String>>,
    retarget: &Callback<Target>,
) -> Html {
    let pick = Callback::from({
        let (set_search, retarget) = (set_search.clone(), retarget.clone());
        move |target: Target| {
            retarget.emit(target);
            set_search.emit(None);
        }
    });
    let exact = search.parse::<Target>().ok();
    let found: Vec<&'static Gpu> = GPUS
        .iter()
        .filter(|gpu| gpu.matches(search) || exact.is_some_and(|exact| exact.gpu == *gpu))
        .collect();
    let first = exact.filter(|exact| *exact != Target::new(exact.gpu)).or(exact
        .map(|exact| exact.gpu)
        .or(found.first().copied())
        .map(|gpu| target.moved_to(gpu)));
    let on_enter = pick.clone();
    let onkeydown = move |press: KeyboardEvent| {
        if let Some(first) = first.filter(|_| press.key() == "Enter") {
            press.prevent_default();
            on_enter.emit(first);
        }
    };
    let option = |&gpu: &&'static Gpu| {
        html! {
            <button aria-current={(gpu == target.gpu).then_some("true")} onclick={pick.reform(move |_| target.moved_to(gpu))}>
                <b>{ gpu.name }</b><span>{ gpu.products().take(2).chain(gpu.aliases().take(1)).collect::<Vec<_>>().join(" · ") }</span>
            </button>
        }
    };
    let family = |gpus: &[&'static Gpu]| {
        html! {
            <>
                <h3>{ gpus[0].family.architecture }<span>{ gpus[0].family.name }</span></h3>
                { for gpus.iter().map(option) }
            </>
        }
    };
    let feature = |(name, setting): (&'static str, Option<bool>)| {
        let settings = [None, Some(true), Some(false)];
        let onchange =
            retarget.reform(move |index: usize| target.with_feature(name, settings[index]));
        html! { <Choice label={name} options={vec!["any", "on", "off"]} chosen={settings.iter().position(|known| *known == setting)} {onchange} /> }
    };
    html! {
        <Dialog title="Choose a GPU" class="gpu-picker" onclose={set_search.reform(|()| None)}>
            <div class="row">
                <input type="search" autofocus=true aria-label="Search GPUs" placeholder="gfx1100, MI300X, RX 7900 XTX, tahiti, CDNA…" value={search.to_owned()}
                    oninput={set_search.reform(|event: InputEvent| Some(browser::value_of(&event)))} {onkeydown} />
                { for target.features().map(feature) }
            </div>
            <div class="gpus" data-arrows="">
                { for found.chunk_by(|a, b| a.family.tag == b.family.tag).rev().map(family) }
                if found.is_empty() { <p class="muted">{ "No GPU goes by that name." }</p> }
            </div>
        </Dialog>
    }
}
