//! Says how a paste was read, and offers its other readings and programs.

use wavebits::document::Document;
use wavebits::export;
use wavebits_web::store::{Action, Paste, PasteAction};
use yew::prelude::*;

use crate::components::Problem;
use crate::{browser, send, sending};

/// A select with more options than this is no use, and slow to build.
const MOST_PROGRAMS: usize = 5000;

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
    let others = input.readings.iter().enumerate().filter(|&(index, _)| index != reading);
    let other_readings = others.map(|(reading, other)| {
        html! {
            <button class="small" onclick={sending(PasteAction::Choose { reading, program: 0 })}>
                { format!("Read it as {}", other.how) }
            </button>
        }
    });
    let remarks = input.remarks(reading, program).into_iter().map(|diagnostic| {
        html! { <Problem {diagnostic} /> }
    });
    html! {
        <div class="banner" data-testid="read-as">
            <div>
                <div class="row">
                    <p class="read-as">{ format!("Read as {}.", current.how) }</p>
                    if current.outcome.documents.len() > 1 {
                        { chooser(&current.outcome.documents, reading, program) }
                    }
                    { for other_readings }
                    <button
                        class="small"
                        onclick={sending(Action::FillPasteBox(input.clone()))}
                    >
                        { "Edit the paste" }
                    </button>
                </div>
                { for remarks }
            </div>
            <button class="quiet" aria-label="Dismiss" onclick={sending(PasteAction::CloseBanner)}>
                { "✕" }
            </button>
        </div>
    }
}

fn chooser(documents: &[Document], reading: usize, chosen: usize) -> Html {
    let onchange = move |event: Event| {
        if let Ok(program) = browser::value_of(&event).parse() {
            send(PasteAction::Choose { reading, program });
        }
    };
    let options = documents.iter().enumerate().take(MOST_PROGRAMS).map(|(index, document)| {
html! {
    <option
        key={format!("{index} {}", index == chosen)}
        value={index.to_string()}
        selected={index == chosen}
    >
        { format!("{} of {}: {}", index + 1, documents.len(), export::identifier(document)) }
    </option>
}});
    html! {
        // Once the user has chosen, a select ignores its options' attributes. Undo must move it.
        <select aria-label="Program to show" {onchange}>{ for options }</select>
    }
}
