//! A register's layout through the generations, one row each, and its pictures for slides.

use std::rc::Rc;

use crate::browser;
use crate::components::{Dialog, hue_class};
use wavebits::bits::Field;
use wavebits::compare::{self, Era};
use wavebits::lesson::diagram::{self, Row};
use wavebits::lesson::{Scene, slide};
use wavebits::link::Link;
use wavebits::register::{self, Register};
use wavebits::view;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// `REGISTER`, or `REGISTER.FIELD` to start with that field chosen.
    pub name: AttrValue,
    pub link: Rc<Link>,
}

fn save(register: &Register, svg: &str) {
    _ = browser::download(&format!("{}.svg", register.name), svg.as_bytes());
}

/// One generation is drawn large, and several as a slide.
fn save_eras(register: &'static Register, eras: &[Era]) -> Callback<MouseEvent> {
    let eras = eras.to_vec();
    Callback::from(move |_| {
        let svg = match &eras[..] {
            [era] => diagram::svg(
                register,
                &Row { caption: era.name(), layout: &era.layout, value: None },
            ),
            several => slide::svg(register, several),
        };
        save(register, &svg);
    })
}

#[component]
pub fn Generations(Props { name, link }: &Props) -> Html {
    let (name, field) = name.split_once('.').unwrap_or((name, ""));
    let register = wavebits::kinds::all_words()
        .into_iter()
        .find(|known| known.name == name)
        .unwrap_or(&register::UNKNOWN);
    let eras = use_memo(register, |register| compare::eras(register));
    let scene = Scene::of(link);
    let is_current = |era: &Era| scene.as_ref().is_some_and(|scene| scene.gpu().has(era.on));
    let chosen = use_state(|| {
        let nearest_first = eras.iter().filter(|era| is_current(era)).chain(&*eras);
        nearest_first.flat_map(|era| &era.layout).find(|known| known.name == field).copied()
    });
    let cell = |field: &Field, before: Option<&Era>, leads: bool| {
        let style = format!("grid-column:span {}", field.width());
        if field.is_reserved() {
            return html! { <span class="gap" {style} /> };
        }
        let stays = |old: &Field| old.name == field.name && old.mask() == field.mask();
        let is_new = before.is_some_and(|before| !before.layout.iter().any(stays));
        let (label, pressed) =
            (view::short_name(field), chosen.is_some_and(|chosen| chosen.name == field.name));
        let class = classes!(
            hue_class(diagram::hue(register, field)),
            is_new.then_some("new"),
            label
                .split(' ')
                .any(|word| word.len() > 4 * field.width() as usize)
                .then_some("upright")
        );
        let (field, chosen) = (*field, chosen.setter());
        let choose = Callback::from(move |()| chosen.set(Some(field)));
        html! {
            <button
                {class}
                {style}
                title={field.name}
                aria-label={format!("{label}, {}", field.position())}
                aria-pressed={pressed.to_string()}
                tabindex={if leads { "0" } else { "-1" }}
                onclick={choose.reform(|_| ())}
                onfocus={choose.reform(|_| ())}
            >
                <span>{ label }</span>
            </button>
        }
    };
    let row = |(index, era): (usize, &Era)| {
        let before = index.checked_sub(1).map(|index| &eras[index]);
        let top = era.layout.iter().rfind(|field| !field.is_reserved());
        let caption = match before {
            _ if top.is_none() => "No fields: every bit is reserved.".to_owned(),
            Some(before) => diagram::changes(before, era),
            None => String::new(),
        };
        html! {
            <div class="era" data-testid="era" aria-current={is_current(era).then_some("true")}>
                <div class="era-bar">
                    <h3>{ era.name() }</h3>
                    if is_current(era) { <span class="here">{ "your GPU" }</span> }
                    <p class="muted">{ caption }</p>
                    <button
                        class="small quiet"
                        aria-label={format!("SVG of {}", era.name())}
                        onclick={save_eras(register, &eras[index..=index])}
                    >
                        { "SVG" }
                    </button>
                </div>
                <div class="era-bits" data-arrows="">
                    { for era.layout.iter().rev().map(|field| cell(field, before, Some(field) == top)) }
                </div>
            </div>
        }
    };
    let current =
        scene.as_ref().and_then(|scene| Some((scene.gpu(), scene.document.value(register)?)));
    let save_current = current.map(|(gpu, value)| {
        move |_| {
            let caption = format!("{value:#010x} on {}", gpu.name);
            let row = Row { caption, layout: &register.layout(gpu), value: Some(value) };
            save(register, &diagram::svg(register, &row));
        }
    });
    html! {
        <Dialog title={register.name} class="generations">
            <div class="row">
                <p class="grow">{ register.title }{ "." }</p>
                if let Some(onclick) = save_current {
                    <button class="small" {onclick}>{ "SVG with my value" }</button>
                }
                <button
                    class="small"
                    onclick={save_eras(register, &eras)}
                >
                    { "SVG of every generation" }
                </button>
            </div>
            <div class="eras" style={format!("--width:{}", register.width)}>
                <div class="era-bits ruler" aria-hidden="true">
                    { for (0..register.width).rev().map(|bit| html! { <span>{ bit }</span> }) }
                </div>
                { for eras.iter().enumerate().map(row) }
            </div>
            <p class="chosen" role="status">
                if let Some(field) = *chosen {
                    <b><code>{ field.name }</code></b>
                    { format!(", {}. {}", field.position(), field.meaning) }
                } else {
                    { "Choose a field to read what it does. A solid one is new or has moved since the row above." }
                }
            </p>
        </Dialog>
    }
}
