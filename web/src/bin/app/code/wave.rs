//! The wave that is being stepped: EXEC, its registers, and its loads in flight.

use wavebits::listing::Listing;
use wavebits::run::register::{EXEC, SCC};
use wavebits::run::{Counter, Held, Load, Register, Wave, lanes};
use wavebits::text;
use wavebits_web::store::{Cursor, LanesAs, Look};
use yew::prelude::*;

use super::running::Sight;
use crate::components::{Choice, Pane};
use crate::send;

/// Of a large kernel's vector registers, those nearest to what just changed are drawn.
const MOST_VECTORS: usize = 32;

pub fn spelled(bits: u32, form: LanesAs) -> String {
    let (integer, float) = (bits as i32, f32::from_bits(bits));
    match form {
        LanesAs::Integers => integer.to_string(),
        LanesAs::Floats => format!("{float:?}"),
        LanesAs::Mixed if (-(1 << 20)..1 << 24).contains(&integer) => integer.to_string(),
        LanesAs::Mixed if (1e-4..1e9).contains(&float.abs()) => format!("{float:?}"),
        LanesAs::Hex | LanesAs::Mixed => format!("{bits:#x}"),
    }
}

pub fn pane(sight: &Sight, listing: Option<&Listing>, cursor: Cursor) -> Html {
    let Some((wave, listing)) = sight.wave().zip(listing) else { return Html::default() };
    let onchange =
        move |index: usize| send(Look::Cursor(Cursor { lanes_as: LanesAs::ALL[index], ..cursor }));
    let tools = html! {
        <Choice
            label="Show as"
            options={LanesAs::ALL.map(LanesAs::name).to_vec()}
            chosen={Some(cursor.lanes_as as usize)}
            {onchange}
        />
    };
    let exec = wave.exec();
    let lane = |lane: u32| html! { <i class={(exec >> lane & 1 == 1).then_some("on")} /> };
    let lanes_on = format!("{} of {} lanes", exec.count_ones(), wave.size);
    html! {
        <Pane name="wave" title="Wave" term="wave" {tools}>
            <div class="code-body">
                <div class="exec-mask" data-testid="exec" data-mask={format!("{exec:x}")}>
                    <b>{ "EXEC" }</b>
                    <span role="img" aria-label={format!("On: {}", lanes::in_words(exec))}>
                        { for (0..wave.size).map(lane) }
                    </span>
                    <span>{ lanes_on }</span>
                </div>
                { vectors(wave, cursor.lanes_as) }
                { scalars(wave, cursor.lanes_as) }
                <ul class="in-flight" data-testid="in-flight">
                    { for wave.flight.loads().iter().take(8).map(|load| in_flight(wave, load, listing)) }
                </ul>
            </div>
        </Pane>
    }
}

fn changed_lanes(wave: &Wave, register: Register) -> Option<u64> {
    let changes = wave.changes.iter().filter(|change| change.register == register);
    changes.map(|change| change.lanes).reduce(|all, lanes| all | lanes)
}

fn awaited_lanes(wave: &Wave, register: Register) -> Option<u64> {
    let loads =
        wave.flight.loads().iter().filter(|load| load.to.registers().any(|it| it == register));
    loads.map(|load| load.lanes).reduce(|all, lanes| all | lanes)
}

/// A load's value is known here at once, but the code may not count on it yet.
fn value(held: Held, is_awaited: bool, form: LanesAs) -> String {
    match held.unset as u32 {
        _ if is_awaited => "…".to_owned(),
        0 => spelled(held.bits as u32, form),
        u32::MAX => "?".to_owned(),
        _ => spelled((held.bits & !held.unset) as u32, form) + "?",
    }
}

fn scalars(wave: &Wave, form: LanesAs) -> Html {
    let numbers = (0..EXEC).chain([SCC]);
    let chip = |number: u8| {
        let (register, held) = (Register::Scalar(number), wave.scalar(number));
        let is_awaited = awaited_lanes(wave, register).is_some();
        let is_changed = changed_lanes(wave, register).is_some();
        let class = classes!(is_changed.then_some("changed"), is_awaited.then_some("awaited"));
        (held.unset as u32 != u32::MAX || is_awaited || is_changed).then(|| {
            html! {
                <li {class} data-register={wave.name(register)}>
                    <b>{ wave.name(register) }</b>
                    { value(held, is_awaited, form) }
                </li>
            }
        })
    };
    html! {
        <ul class="wave-scalars" aria-label="Scalar registers">{ for numbers.filter_map(chip) }</ul>
    }
}

fn vectors(wave: &Wave, form: LanesAs) -> Html {
    let is_changed = |number: u16| changed_lanes(wave, Register::Vector(number)).is_some();
    let has_value = |&number: &u16| {
        let unset = &wave.vector(number).unset[..wave.size as usize];
        is_changed(number) || unset.iter().any(|&bits| bits != u32::MAX)
    };
    let all: Vec<u16> = (0..wave.vectors.len() as u16).filter(has_value).collect();
    let middle = all.iter().position(|&number| is_changed(number)).unwrap_or(0);
    let first = middle.saturating_sub(MOST_VECTORS / 2).min(all.len().saturating_sub(MOST_VECTORS));
    let is_off = |lane: u32| (wave.exec() >> lane & 1 == 0).then_some("off");
    let row = |&number: &u16| {
        let register = Register::Vector(number);
        let changed = changed_lanes(wave, register).unwrap_or(0);
        let awaited = awaited_lanes(wave, register).unwrap_or(0);
        let cell = |lane: u32| {
            let class = if changed >> lane & 1 == 1 { Some("changed") } else { is_off(lane) };
            let held = wave.vector(number).lane(lane as usize);
            html! { <td {class}>{ value(held, awaited >> lane & 1 == 1, form) }</td> }
        };
        html! {
            <tr data-register={wave.name(register)}>
                <th scope="row">{ wave.name(register) }</th>
                { for (0..wave.size).map(cell) }
            </tr>
        }
    };
    let heading = |lane: u32| html! { <th scope="col" class={is_off(lane)}>{ lane }</th> };
    html! {
        <>
            <div class="by-lane" tabindex="0" role="group" aria-label="Vector registers by lane">
                <table>
                    <thead><tr><th>{ "lane" }</th>{ for (0..wave.size).map(heading) }</tr></thead>
                    <tbody>{ for all.iter().skip(first).take(MOST_VECTORS).map(row) }</tbody>
                </table>
            </div>
            if all.len() > MOST_VECTORS {
                <p class="muted">
                    { format!("{MOST_VECTORS} of the {} that are set, around the last change.", all.len()) }
                </p>
            }
        </>
    }
}

fn in_flight(wave: &Wave, load: &Load, listing: &Listing) -> Html {
    let names: Vec<String> = load.to.registers().map(|register| wave.name(register)).collect();
    let line = u32::try_from(load.offset).ok().and_then(|offset| listing.code.line_of(offset));
    let from = match load.counter {
        Counter::Vector => "vector load",
        Counter::Lds => "LDS read",
        Counter::Scalar => "scalar load",
    };
    let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let count = wave.flight.covering_count(load);
    html! {
        <li>
            <b>{ "In flight: " }</b>
            { format!("{}, from the {from}{place}. A wait for {count} covers it.", text::list(&names, "and")) }
        </li>
    }
}
