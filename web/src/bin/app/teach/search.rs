//! The search dialog. A result leads to its control, its register's layout or its definition.

use std::rc::Rc;

use crate::browser;
use crate::components::Dialog;
use wavebits::document::Document;
use wavebits::launch;
use wavebits::lesson::search::{self, Entry, Place};
use wavebits::lesson::stage::Spot;
use wavebits_web::store::{self, Action, Change, Look, View};
use yew::prelude::*;

use crate::stage::use_stage;
use crate::{send, state};

const MOST_RESULTS: usize = 40;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Option<Rc<Document>>,
    /// Only a few of its fields have a control on show.
    pub is_launched: bool,
}

#[component]
pub fn Search(&Props { ref document, is_launched }: &Props) -> Html {
    let index = use_memo(document.clone(), |document| search::index(document.as_deref()));
    let (query, chosen) = (use_state(String::new), use_state(|| 0_usize));
    let found = results(&index, &query);
    let shown = &found[..found.len().min(MOST_RESULTS)];
    let stage = use_stage();
    let launched = document.clone().filter(|_| is_launched);
    let visit = Callback::from(move |(place, is_here): (Place, bool)| match place {
        Place::Term(term) => send(store::Dialog::Glossary(term.name.into())),
        Place::Kind(kind) => {
            send(Look::Kind(kind));
            send(Action::CloseDialog);
        }
        Place::Instruction(name) => {
            let example = search::example_of(name, state::current().workspace.target().gpu);
            example.into_iter().for_each(|link| send(Change::Load(link)));
            send(Action::CloseDialog);
        }
        Place::R600 => send(store::Dialog::Help("r600".into())),
        Place::Bits(spot) if is_here && spot.field.is_some() && is_launched => {
            launched.iter().for_each(|program| reveal_in_launch(program, spot));
        }
        Place::Bits(spot) if is_here && spot.field.is_some() && stage.shows("fields") => {
            send(Action::Reveal(spot.key()));
        }
        Place::Bits(spot) => send(store::Dialog::Generations(spot.key())),
    });
    use_effect_with((*chosen, (*query).clone()), |(chosen, _)| {
        let id = format!("result-{chosen}");
        if let Some(result) = gloo_utils::document().get_element_by_id(&id) {
            browser::scroll_to(&result);
        }
    });
    let oninput = {
        let (query, chosen) = (query.setter(), chosen.setter());
        move |event: InputEvent| {
            query.set(browser::value_of(&event));
            chosen.set(0);
        }
    };
    let onkeydown = {
        let (chosen, visit, last) = (chosen.clone(), visit.clone(), shown.len().saturating_sub(1));
        let index = index.clone();
        move |press: KeyboardEvent| {
            match press.key().as_str() {
                "ArrowDown" => chosen.set(last.min(*chosen + 1)),
                "ArrowUp" => chosen.set(chosen.saturating_sub(1)),
                "Enter" => {
                    // The box may be ahead of what is drawn.
                    let found = results(&index, &browser::value_of(&press));
                    if let Some(entry) = found.get(*chosen) {
                        visit.emit((entry.place, entry.is_here));
                    }
                }
                _ => return,
            }
            press.prevent_default();
        }
    };
    let result = |(index, entry): (usize, &Entry)| {
        let target = (entry.place, entry.is_here);
        html! {
            <li
                id={format!("result-{index}")}
                role="option"
                aria-selected={(index == *chosen).to_string()}
                onclick={visit.reform(move |_| target)}
            >
                <span class="kind">{ entry.kind }</span>
                <span><b>{ &entry.name }</b>{ " " }<small>{ &entry.context }</small></span>
                <span class="about">{ entry.meaning.replace('`', "") }</span>
            </li>
        }
    };
    let summary = match found.len() {
        0 => "Nothing has that name, address or meaning.".to_owned(),
        all if all > shown.len() => {
            format!("The best {} of {all}. ↑ ↓ to choose, Enter to go.", shown.len())
        }
        all => format!("{all} found. ↑ ↓ to choose, Enter to go."),
    };
    html! {
        <Dialog title="Search" class="finder">
            <input
                autofocus=true
                role="combobox"
                aria-label="Search fields, directives and registers"
                aria-controls="results"
                aria-expanded={(!shown.is_empty()).to_string()}
                aria-activedescendant={(!shown.is_empty()).then(|| format!("result-{}", *chosen))}
                placeholder="A field, directive, register, address, opcode or question"
                maxlength="200"
                autocomplete="off"
                spellcheck="false"
                value={(*query).clone()}
                {oninput}
                {onkeydown}
            />
            <p class="muted" role="status">{ summary }</p>
            <ul id="results" role="listbox" aria-label="Results" hidden={shown.is_empty()}>
                { for shown.iter().enumerate().map(result) }
            </ul>
        </Dialog>
    }
}

/// Instructions come first, but after a kind that is named for one, such as a wait.
fn results(index: &[Entry], query: &str) -> Vec<Entry> {
    let mut found: Vec<Entry> = search::find(index, query).into_iter().cloned().collect();
    let is_named = |entry: &&Entry| {
        query.trim().strip_prefix("s_").unwrap_or(query.trim()).eq_ignore_ascii_case(&entry.name)
    };
    let ahead = found.iter().take_while(is_named).count();
    found.splice(ahead..ahead, search::instructions(query, MOST_RESULTS));
    found
}

fn reveal_in_launch(program: &Document, spot: Spot) {
    let mut on_show = launch::deciding_fields(program).into_iter();
    if !on_show
        .any(|(word, field)| word.register == spot.register && Some(field.name) == spot.field)
    {
        if View::of(program.kind) != View::Descriptor {
            return send(store::Dialog::Generations(spot.key()));
        }
        send(Look::View(View::Descriptor));
    }
    send(Action::Reveal(spot.key()));
}
