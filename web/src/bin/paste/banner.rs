//! Says how a paste was read, and offers its other readings and programs.

use std::rc::Rc;

use wavebits::document::Document;
use wavebits_web::browser;
use wavebits_web::components::Problem;
use yew::prelude::*;

use crate::input::Input;

/// A select with more options than this is no use, and slow to build.
const MOST_PROGRAMS: usize = 5000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub input: Rc<Input>,
    pub open: Callback<String>,
    pub onedit: Callback<()>,
    pub onclose: Callback<()>,
}

#[component]
pub fn Banner(Props { input, open, onedit, onclose }: &Props) -> Html {
    let chosen = use_state(|| (0, 0));
    let (reading, program) = *chosen;
    let choose = Callback::from({
        let (input, open) = (input.clone(), open.clone());
        move |(reading, program): (usize, usize)| {
            chosen.set((reading, program));
            input.link(reading, program).into_iter().for_each(|link| open.emit(link));
        }
    });
    let Some(current) = input.readings.get(reading) else { return Html::default() };
    let others = input.readings.iter().enumerate().filter(|&(index, _)| index != reading).map(|(index, other)| {
        html! { <button class="small" onclick={choose.reform(move |_| (index, 0))}>{ format!("Read it as {}", other.how) }</button> }
    });
    let documents = &current.outcome.documents;
    let option = |(index, document): (usize, &Document)| {
        html! { <option value={index.to_string()} selected={index == program}>{ format!("{} of {}: {}", index + 1, documents.len(), document.identifier()) }</option> }
    };
    let onchange = choose
        .reform(move |event: Event| (reading, browser::value_of(&event).parse().unwrap_or(0)));
    html! {
        <div class="banner" role="status" data-testid="read-as">
            <div>
                <div class="row">
                    <p class="read-as">{ format!("Read as {}.", current.how) }</p>
                    if documents.len() > 1 {
                        <select aria-label="Program to show" {onchange}>{ for documents.iter().enumerate().take(MOST_PROGRAMS).map(option) }</select>
                    }
                    { for others }
                    <button class="small" onclick={onedit.reform(|_| ())}>{ "Edit the paste" }</button>
                </div>
                { for input.remarks(reading, program).into_iter().map(|diagnostic| html! { <Problem {diagnostic} /> }) }
            </div>
            <button class="quiet" aria-label="Dismiss" onclick={onclose.reform(|_| ())}>{ "✕" }</button>
        </div>
    }
}
