//! The search dialog. A result leads to its control, its register's layout or its definition.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wavebits::lesson::search::{self, Entry, Place};
use wavebits::read::link::Link;
use wavebits_web::browser;
use wavebits_web::components::Dialog;
use yew::prelude::*;

use crate::{Asked, stage};

const MOST_RESULTS: usize = 40;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Rc<Link>,
    pub ask: Callback<Asked>,
}

#[component]
pub fn Search(Props { link, ask }: &Props) -> Html {
    let index =
        use_memo(link.clone(), |link| search::index(link.document(&mut Vec::new()).as_ref()));
    let (query, chosen) = (use_state(String::new), use_state(|| 0_usize));
    let found = search::find(&index, &query);
    let shown = &found[..found.len().min(MOST_RESULTS)];
    let visit = ask.reform(|(place, is_here): (Place, bool)| match place {
        Place::Term(term) => ("glossary".into(), term.name.into()),
        Place::Bits(spot) if is_here && spot.field.is_some() && stage::is_shown(spot) => {
            // After the dialog has closed and handed the focus back.
            Timeout::new(0, move || stage::reveal(spot).unwrap_or_default()).forget();
            Asked::default()
        }
        Place::Bits(spot) => ("diagram".into(), spot.key()),
    });
    use_effect_with((*chosen, (*query).clone()), |(chosen, _)| {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        if let Some(result) = gloo_utils::document().get_element_by_id(&format!("result-{chosen}"))
        {
            result.scroll_into_view_with_scroll_into_view_options(&options);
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
        let target = shown.get(*chosen).map(|entry| (entry.place, entry.is_here));
        move |press: KeyboardEvent| {
            match (press.key().as_str(), target) {
                ("ArrowDown", _) => chosen.set(last.min(*chosen + 1)),
                ("ArrowUp", _) => chosen.set(chosen.saturating_sub(1)),
                ("Enter", Some(target)) => visit.emit(target),
                _ => return,
            }
            press.prevent_default();
        }
    };
    let result = |(index, entry): (usize, &&Entry)| {
        let target = (entry.place, entry.is_here);
        html! {
            <li id={format!("result-{index}")} role="option" aria-selected={(index == *chosen).to_string()} onclick={visit.reform(move |_| target)}>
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
        <Dialog title="Search" class="finder" onclose={ask.reform(|()| Asked::default())}>
            <input autofocus=true role="combobox" aria-label="Search fields, directives and registers" aria-controls="results" aria-expanded={(!shown.is_empty()).to_string()}
                aria-activedescendant={(!shown.is_empty()).then(|| format!("result-{}", *chosen))} placeholder="A field, directive, register, address or term"
                maxlength="200" autocomplete="off" spellcheck="false" value={(*query).clone()} {oninput} {onkeydown} />
            <p class="muted" role="status">{ summary }</p>
            <ul id="results" role="listbox" aria-label="Results" hidden={shown.is_empty()}>{ for shown.iter().enumerate().map(result) }</ul>
        </Dialog>
    }
}
