//! The Fields column: a card of bits and controls for each register.

mod control;

use std::rc::Rc;

use wavebits::view::{FieldView, WordView};
use wavebits_web::components::{BitGrid, Span};
use yew::prelude::*;

use crate::state::{Action, Sender};
use control::Control;
pub use control::{Choice, Number};

/// A stream can be long, but nobody toggles bits that far down. The text views show all of it.
const MOST_CARDS: usize = 64;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Rc<[WordView]>,
    pub send: Sender,
}

#[component]
pub fn Fields(Props { words, send }: &Props) -> Html {
    let (numbers, registers): (Vec<&WordView>, Vec<&WordView>) =
        words.iter().take(MOST_CARDS).partition(|view| view.is_number());
    let numbers = numbers.iter().map(|view| (view.word.index, &view.fields[0]));
    let mut cards = registers
        .into_iter()
        .map(|view| html! { <Card view={view.clone()} send={send.clone()} /> });
    // The sizes come after the first two registers, since they are changed as often.
    let leading: Vec<Html> = cards.by_ref().take(2).collect();
    html! {
        <div class="cards" data-pane="fields">
            { for leading }
            if numbers.len() > 0 {
                <section class="pane card" aria-label="Sizes and counts">
                    <div class="card-bar"><h2>{ "Sizes and counts" }</h2></div>
                    { controls(numbers.collect(), send) }
                </section>
            }
            { for cards }
            if words.len() > MOST_CARDS { <p class="muted">{ format!("The first {MOST_CARDS} of {} pairs have controls.", words.len()) }</p> }
            if words.is_empty() { <p class="muted">{ "This stream is empty. Type a pair, or choose a preset." }</p> }
        </div>
    }
}

/// Takes each field with the index of its word.
fn controls(fields: Vec<(usize, &FieldView)>, send: &Sender) -> Html {
    let group = |rare: bool| -> Vec<Html> {
        let wanted = |is_switch: bool| {
            fields.iter().filter(move |(_, view)| {
                view.rare == rare
                    && !view.field.is_reserved()
                    && (view.field.width() == 1) == is_switch
            })
        };
        wanted(false).chain(wanted(true)).map(|&(index, view)| html! { <Control {index} view={view.clone()} send={send.clone()} /> }).collect()
    };
    let rare = group(true);
    html! {
        <>
            <div class="controls">{ for group(false) }</div>
            if !rare.is_empty() {
                <details>
                    <summary>{ format!("{} rarely set", wavebits::text::count(rare.len() as u32, "field")) }</summary>
                    <div class="controls">{ for rare }</div>
                </details>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct CardProps {
    view: WordView,
    send: Sender,
}

#[component]
fn Card(CardProps { view, send }: &CardProps) -> Html {
    let (word, register) = (view.word, view.word.register);
    let spans: Vec<Span> = view
        .fields
        .iter()
        .map(|each| Span { field: each.field, key: each.key.clone().into(), hue: each.hue })
        .collect();
    let sender = send.clone();
    let ontoggle = Callback::from(move |bit: u8| {
        sender.dispatch(Action::edit(move |document| document.toggle_bit(word.index, bit)))
    });
    let digits = usize::from(register.width / 4);
    html! {
        <section class="pane card" aria-label={format!("{}, word {}", register.name, word.index + 1)}>
            <div class="card-bar">
                <div><h2>{ register.name }</h2><p>{ register.title }</p></div>
                <button class="small quiet" data-request={format!("diagram:{}", register.name)} title="Its layout in every generation, and as an SVG">{ "Generations" }</button>
                <code class="value" data-flash="">{ format!("0x{:0digits$x}", word.value) }</code>
            </div>
            <BitGrid name={register.name} value={word.value} {spans} {ontoggle} />
            { controls(view.fields.iter().map(|each| (word.index, each)).collect(), send) }
        </section>
    }
}
