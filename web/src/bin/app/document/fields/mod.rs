//! The Fields column: a card of bits and controls for each word.

mod control;

use std::rc::Rc;

use wavebits::text;
use wavebits::view::{FieldView, MOST_WORDS, WordView};
use wavebits_web::store::{Dialog, Edit};
use yew::prelude::*;

use crate::components::{BitGrid, Span};
use crate::stage::{Stage, use_stage};
use crate::{send, sending};
pub use control::Control;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Rc<[WordView]>,
}

#[component]
pub fn Fields(Props { words }: &Props) -> Html {
    let stage = use_stage();
    if !stage.shows("fields") {
        return Html::default();
    }
    let is_spotlit = |view: &WordView| stage.has_spot_in(view.word.register.name);
    let (numbers, registers): (Vec<&WordView>, Vec<&WordView>) =
        words.iter().take(MOST_WORDS).partition(|view| view.is_number());
    let last_spotlit = registers
        .iter()
        .rfind(|view| is_spotlit(view))
        .filter(|_| !numbers.iter().any(|view| is_spotlit(view)))
        .map(|view| view.word.index);
    let mut cards: Vec<(bool, Html)> = registers
        .into_iter()
        .map(|view| {
            (
                is_spotlit(view),
                html! {
                    <Card
                        key={view.word.index}
                        view={view.clone()}
                        is_last_spotlit={last_spotlit == Some(view.word.index)}
                    />
                },
            )
        })
        .collect();
    if !numbers.is_empty() {
        // The sizes come after the first two registers, since they are changed as often.
        let is_spotlit = numbers.iter().any(|view| is_spotlit(view));
        cards.insert(cards.len().min(2), (is_spotlit, sizes(&numbers, &stage)));
    }
    cards.sort_by_key(|(is_spotlit, _)| !is_spotlit);
    html! {
        <div class={classes!("cards", stage.is_crowded.then_some("crowded"))} data-pane="fields">
            <>{ for cards.into_iter().map(|(_, card)| card) }</>
            if words.len() > MOST_WORDS {
                <p class="muted">{ format!("Only the first {MOST_WORDS} words have controls.") }</p>
            }
            if words.is_empty() {
                <p class="muted">{ "This stream is empty. Type a pair, or choose a preset." }</p>
            }
        </div>
    }
}

/// The words that are one plain number each.
fn sizes(numbers: &[&WordView], stage: &Stage) -> Html {
    let fields: Vec<_> = numbers.iter().map(|view| (view.word.index, &view.fields[0])).collect();
    let spot = numbers.iter().find_map(|view| stage.spot_class(view.word.register.name));
    html! {
        <section key="sizes" class={classes!("pane", "card", spot)} aria-label="Sizes and counts">
            <div class="card-bar"><h2>{ "Sizes and counts" }</h2></div>
            { controls(&fields, stage, true) }
        </section>
    }
}

/// Takes each field with the index of its word.
fn controls(fields: &[(usize, &FieldView)], stage: &Stage, is_last_spotlit: bool) -> Html {
    let is_asked_for =
        |view: &FieldView| stage.spot_class(&view.key).is_some() || stage.reveal.key == view.key;
    let has_control =
        |view: &FieldView| !view.field.is_reserved() && (!view.is_in_a_value || is_asked_for(view));
    let mut fields: Vec<_> = fields.iter().filter(|(_, view)| has_control(view)).collect();
    // What is spotlit comes first. Switches come last, where they pack closer.
    fields
        .sort_by_key(|(_, view)| (stage.spot_class(&view.key).is_none(), view.field.width() == 1));
    let is_spotlit = |view: &FieldView| stage.spot_class(&view.key).is_some();
    let is_folded =
        stage.is_crowded && !is_last_spotlit && fields.iter().any(|(_, view)| is_spotlit(view));
    let (rare, usual): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|(_, view)| !is_spotlit(view) && (view.rare || is_folded));
    let count = rare.len() as u32;
    let summary = if is_folded {
        text::count(count, "more field")
    } else {
        text::count(count, "field") + " rarely set"
    };
    let is_open = rare.iter().any(|(_, view)| is_asked_for(view));
    let control = |&(word, view): &(usize, &FieldView)| {
        html! { <Control key={format!("{word} {}", view.key)} {word} view={view.clone()} /> }
    };
    html! {
        <>
            <div class="controls">{ for usual.iter().map(control) }</div>
            if !rare.is_empty() {
                <details open={is_open}>
                    <summary>{ summary }</summary>
                    <div class="controls">{ for rare.iter().map(control) }</div>
                </details>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct CardProps {
    view: WordView,
    /// No spotlight lies below it, so its controls may run off the slide.
    is_last_spotlit: bool,
}

#[component]
fn Card(CardProps { view, is_last_spotlit }: &CardProps) -> Html {
    let stage = use_stage();
    let word = view.word;
    let register = word.register;
    let span =
        |each: &FieldView| Span { field: each.field, key: each.key.clone().into(), hue: each.hue };
    let spans: Vec<Span> = view.fields.iter().map(span).collect();
    let fields: Vec<_> = view.fields.iter().map(|each| (word.index, each)).collect();
    let ontoggle = Callback::from(move |bit| send(Edit::ToggleBit { word: word.index, bit }));
    let digits = usize::from(register.width.div_ceil(4));
    html! {
        <section
            class={classes!("pane", "card", stage.spot_class(register.name))}
            aria-label={format!("{}, word {}", register.name, word.index + 1)}
        >
            <div class="card-bar">
                <div><h2>{ register.name }</h2><p>{ register.title }</p></div>
                <button
                    class="small quiet"
                    data-request={format!("diagram:{}", register.name)}
                    title="Its layout in every generation, and as an SVG"
                    onclick={sending(Dialog::Generations(register.name.to_owned()))}
                >
                    { "Generations" }
                </button>
                <code class="value" data-flash="">{ format!("0x{:0digits$x}", word.value) }</code>
            </div>
            <BitGrid name={register.name} value={word.value} {spans} {ontoggle} />
            { controls(&fields, &stage, *is_last_spotlit) }
        </section>
    }
}
