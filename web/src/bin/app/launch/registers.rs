//! The chosen wave's EXEC, SGPRs and VGPRs.

use wavebits::document::Document;
use wavebits::launch::values::{self, WORKITEM_IDS};
use wavebits::launch::{Launch, Point, Source};
use wavebits::view;
use wavebits_web::store::{Look, View};
use yew::prelude::*;

use crate::components::{Pane, hue_class};
use crate::sending;

pub fn pane(program: &Document, launch: &Launch) -> Html {
    let wave = &launch.wave;
    let lane_mark = |lane: usize| {
        html! { <i class={classes!((lane < wave.work_items.len()).then_some("on"))} /> }
    };
    let lanes = program.wave_size() as usize;
    let vgprs: Vec<Html> =
        wave.lanes.iter().map(|(name, values)| vgpr(program, name, values)).collect();
    let tools = html! {
        <>
            <span class="muted" data-flash="">
                { format!("{} of {lanes} lanes run", wave.work_items.len()) }
            </span>
            if program.is_kernel() {
                <button class="small quiet" onclick={sending(Look::View(View::Code))}>
                    { "Run its code →" }
                </button>
            }
        </>
    };
    html! {
        <Pane
            name="wave"
            title={format!("Wave {} starts with", wave.index)}
            term="SGPR"
            class="launch-step"
            {tools}
        >
            <div class="launch-body" data-testid="wave">
                <div class="exec" tabindex="0" data-f={launch.keys(Point::Exec)}>
                    <b>{ "EXEC" }</b>
                    <code data-testid="exec" data-flash="">{ &wave.exec }</code>
                    <span class="lane-marks" aria-hidden="true">
                        { for (0..lanes).map(lane_mark) }
                    </span>
                </div>
                <ul class="scalars" aria-label="Scalar registers">
                    { for scalars(program, launch) }
                </ul>
                { for vgprs }
            </div>
        </Pane>
    }
}

/// A run with no known value takes one tile.
fn scalars(program: &Document, launch: &Launch) -> Vec<Html> {
    let mut tiles = Vec::new();
    let all = &launch.wave.scalars;
    for (index, held) in all.iter().enumerate() {
        let is_one_run = held.source == Source::Elsewhere;
        if is_one_run && index > 0 && all[index - 1].part_of == held.part_of {
            continue;
        }
        let place = held.part_of.place;
        let hue = view::hue(place.register, program.gpu(), place.field);
        let location = if is_one_run { held.part_of.location() } else { held.location() };
        let value = match (held.value, held.source) {
            (None, _) => "?".to_owned(),
            (Some(value), Source::Group(_) | Source::Wave) => value.to_string(),
            (Some(value), _) => format!("{value:#010x}"),
        };
        let holds = match held.source {
            Source::Arguments(dword) => launch
                .buffer
                .in_dword(dword)
                .next()
                .map(|entry| launch.buffer.entries[entry].label.clone()),
            _ => None,
        };
        tiles.push(html! {
            <li
                class={hue_class(hue.filter(|_| held.value.is_some()))}
                tabindex="0"
                data-register={location.clone()}
                data-f={launch.keys(Point::Scalar(index))}
            >
                <b>{ location }</b>
                <code data-flash="">{ value }</code>
                <small>{ holds.unwrap_or_else(|| held.part_of.holds.replace('_', " ")) }</small>
            </li>
        });
    }
    tiles
}

fn vgpr(program: &Document, name: &str, values: &[u32]) -> Html {
    let mut parts = values::of(program);
    parts.retain(|part| part.registers == name && WORKITEM_IDS.contains(&part.holds));
    let Some(place) = parts.first().map(|part| part.place) else { return Html::default() };
    let is_packed = parts.len() > 1;
    let holds: Vec<String> = parts
        .iter()
        .map(|part| match part.bits.filter(|_| is_packed) {
            Some([msb, lsb]) => format!("{} in bits {msb}:{lsb}", part.holds.replace('_', " ")),
            None => part.holds.replace('_', " "),
        })
        .collect();
    let caption =
        format!("{}, by lane{}", holds.join(", "), if is_packed { ", in hex" } else { "" });
    let spell = |value: u32| if is_packed { format!("{value:x}") } else { value.to_string() };
    let digits = values.iter().map(|&value| spell(value).len()).max().unwrap_or(1);
    let cell = |lane: usize| match values.get(lane) {
        Some(&value) => html! { <li data-f={Point::Lane(lane).key()}>{ spell(value) }</li> },
        None => html! { <li class="off">{ "·" }</li> },
    };
    let hue = view::hue(place.register, program.gpu(), place.field);
    html! {
        <div class={classes!("vgpr", hue_class(hue))} data-register={name.to_owned()}>
            <p data-f={view::key(place.register, place.field)} tabindex="0">
                <b>{ name }</b>
                <small>{ caption }</small>
            </p>
            <ol class={classes!((digits > 5).then_some("wide"))} start="0">
                { for (0..program.wave_size() as usize).map(cell) }
            </ol>
        </div>
    }
}
