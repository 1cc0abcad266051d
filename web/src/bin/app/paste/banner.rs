//! Says how a paste was read, and offers its other readings and programs.

use wavebits::Diagnostic;
use wavebits_web::store::paste::Summary;
use wavebits_web::store::{Action, Change, Paste, PasteAction};
use yew::prelude::*;

use super::gpu_choice::GpuChoice;
use crate::components::{FileButton, Problem, with_code};
use crate::{browser, send, sending};

const MOST_READINGS_IN_ROW: usize = 2;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub paste: Paste,
}

#[component]
pub fn Banner(Props { paste }: &Props) -> Html {
    let &Paste { ref input, reading, program, .. } = paste;
    let Some(current) = input.readings.get(reading) else {
        return Html::default();
    };
    let mut other_readings = Vec::new();
    for (other, summary) in input.readings.iter().enumerate().filter(|&(other, _)| other != reading)
    {
        let choose = sending(PasteAction::Choose { reading: other, program: 0 });
        other_readings.push(html! {
            <button class="small" onclick={choose}>
                { with_code(&format!("Read it as {}", summary.how)) }
            </button>
        });
    }
    let name_target = {
        let input = input.clone();
        move |target| super::reading::name_target(&input, target)
    };
    let supply_binary = {
        let input = input.clone();
        move |list| super::files::supply_binary(&input, list)
    };
    let read_for = input.link(reading, program).and_then(|link| link.target()?.ok());
    let is_named = input.settings.is_named;
    html! {
        <div class="banner" data-testid="read-as">
            <div>
                <div class="row">
                    <p class="read-as">{ with_code(&format!("Read as {}.", current.how)) }</p>
                    if input.leaves_target_open(reading) {
                        <GpuChoice
                            target={read_for.filter(|_| !is_named).unwrap_or(input.settings.target)}
                            {is_named}
                            onchange={name_target}
                        />
                    }
                    if current.programs.len() > 1 {
                        { chooser(current, reading, program) }
                    }
                    if let Some(link) = input.place(reading, program) {
                        <button class="small" onclick={sending(Change::Load(link))}>
                            { "Open the code there" }
                        </button>
                    }
                    if current.has_waves {
                        <FileButton
                            label="Find in a binary…"
                            id="wave-binary"
                            onfiles={supply_binary}
                        />
                    }
                    if other_readings.len() <= MOST_READINGS_IN_ROW {
                        { for other_readings.clone() }
                    }
                    <button
                        class="small"
                        onclick={sending(Action::FillPasteBox(input.clone()))}
                    >
                        { "Edit the paste" }
                    </button>
                </div>
                if other_readings.len() > MOST_READINGS_IN_ROW {
                    <details class="readings">
                        <summary>
                            { format!("{} other ways to read it", other_readings.len()) }
                        </summary>
                        <div class="row">{ for other_readings }</div>
                    </details>
                }
                { problems(input.remarks(reading, program)) }
            </div>
            <button class="quiet" aria-label="Dismiss" onclick={sending(PasteAction::CloseBanner)}>
                { "✕" }
            </button>
        </div>
    }
}

pub fn problems(remarks: Vec<Diagnostic>) -> Html {
    const MOST_SHOWN: usize = 8;
    let more = remarks.len().saturating_sub(MOST_SHOWN);
    let problem = |diagnostic| html! { <Problem {diagnostic} /> };
    html! {
        <>
            { for remarks.into_iter().take(MOST_SHOWN).map(problem) }
            if more > 0 {
                <p class="muted">
                    { with_code(&format!("And {more} more, which `wavebits explain` lists.")) }
                </p>
            }
        </>
    }
}

fn chooser(summary: &Summary, reading: usize, chosen: usize) -> Html {
    let onchange = move |event: Event| {
        if let Ok(program) = browser::value_of(&event).parse() {
            send(PasteAction::Choose { reading, program });
        }
    };
    let mut options = Vec::new();
    for (index, listed) in summary.programs.iter().enumerate() {
        // Once the user has chosen, a select ignores its options' attributes. Undo must move it.
        let key = format!("{index} {}", index == chosen);
        options.push(html! {
            <option {key} value={index.to_string()} selected={index == chosen}>
                { format!("{} of {}: {}", index + 1, summary.count, listed.name) }
            </option>
        });
    }
    html! { <select aria-label="Program to show" {onchange}>{ for options }</select> }
}
