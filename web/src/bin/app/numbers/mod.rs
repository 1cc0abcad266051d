//! The Numbers view: any kind that has no view of its own, beside a list of them all.

mod access;
mod copy;
mod elsewhere;
mod lanes;
mod list;
mod reached;
mod values;

use std::rc::Rc;

use wavebits::document::{Document, Notation};
use wavebits::kinds::hwreg;
use wavebits::view::{self, WordView};
use wavebits_web::store::{Change, Editing, Form};
use yew::prelude::*;

use crate::components::{Choice, Pane, with_code};
use crate::document::as_a_program;
use crate::document::fields::Fields;
use crate::document::panes::{Compare, Encodings, Meaning, Problems};
use crate::document::toolbar::{Shown, Toolbar};
use crate::stage::{Stage, use_stage};
use crate::{packets, send};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editing: Editing,
    pub pin: Option<Rc<Document>>,
    /// A change of GPU keeps the bits, and not what they are meant to do.
    pub keeps_bits: bool,
}

#[component]
pub fn NumbersView(Props { editing, pin, keeps_bits }: &Props) -> Html {
    let stage = use_stage();
    let document = &editing.document;
    html! {
        <div id="numbers">
            <list::KindList shown={document.kind} />
            <div id="document" key={document.kind.key}>
                <Toolbar shown={Shown::of(editing, pin.is_some())} intro={document.kind.about}>
                    { packets::launch_button(document) }
                    if !stage.is_narrow { { keeping_choice(*keeps_bits) } }
                </Toolbar>
                // A stream can have millions of words, so it is drawn a packet at a time.
                if document.kind.notation == Notation::Packets {
                    <packets::Stream editing={editing.clone()} pin={pin.clone()} />
                } else {
                    { columns(editing, pin.as_ref(), &stage) }
                }
                if stage.is_narrow { <div class="toolbar">{ keeping_choice(*keeps_bits) }</div> }
            </div>
        </div>
    }
}

fn columns(editing: &Editing, pin: Option<&Rc<Document>>, stage: &Stage) -> Html {
    let document = &editing.document;
    let words: Rc<[WordView]> = view::words(document).into();
    let (trailing, leading): (Vec<Form>, Vec<Form>) =
        Form::of(document).iter().partition(|&&form| form == Form::Bytes);
    // Under a single word there is room for it, and the table of generations moves up.
    let meaning = html! { <Meaning document={document.clone()} /> };
    let is_one_word = words.len() == 1;
    let mut cards = richest_first(&words, document);
    let lead = stage.is_narrow.then(|| take_lead(&mut cards, stage)).flatten();
    let causes = html! {
        <div class="column causes" key="causes">
            if let Some(lead) = lead { <Fields words={Rc::from([lead])} /> }
            <div class="forms">
                <Encodings editing={editing.clone()} words={words.clone()} forms={leading} />
            </div>
            <values::Values document={document.clone()} />
            if !cards.is_empty() { <Fields words={Rc::from(cards)} /> }
            if is_one_word { { meaning.clone() } }
            <Encodings editing={editing.clone()} words={words.clone()} forms={trailing} />
            <copy::Copies document={document.clone()} is_stale={editing.is_stale()} />
        </div>
    };
    let effects = html! {
        <div class="column effects" key="effects">
            if let Some(pin) = pin { <Compare pin={pin.clone()} document={document.clone()} /> }
            { effect(document) }
            <Problems editing={editing.clone()} />
            { picture(document) }
            if !is_one_word && !stage.leads_with_answer { { meaning } }
            <elsewhere::Elsewhere document={document.clone()} />
            { as_a_program(document) }
        </div>
    };
    html! {
        <div class={classes!("columns", editing.is_stale().then_some("stale"))}>
            { for stage.in_order(vec![causes], effects) }
        </div>
    }
}

/// A word that is only a piece of one value comes after those with fields to explore.
fn richest_first(words: &[WordView], document: &Document) -> Vec<WordView> {
    let mut words = words.to_vec();
    if !document.kind.values.is_empty() {
        words.sort_by_key(|view| view.fields.len() == 1);
    }
    words
}

/// A phone has room for one word's bits above the rest: a spotlit one, or that with most fields.
fn take_lead(words: &mut Vec<WordView>, stage: &Stage) -> Option<WordView> {
    let rank = |view: &WordView| (stage.has_spot_in(view.word.register.name), view.fields.len());
    let index = (0..words.len()).rev().max_by_key(|&index| rank(&words[index]))?;
    Some(words.remove(index))
}

fn keeping_choice(keeps_bits: bool) -> Html {
    html! {
        <Choice
            label="On another GPU, keep"
            options={vec!["the intent", "the bits"]}
            chosen={Some(usize::from(keeps_bits))}
            onchange={|index| send(Change::KeepBits(index == 1))}
        />
    }
}

fn effect(document: &Document) -> Html {
    let sentences = document.in_words();
    if sentences.is_empty() {
        return Html::default();
    }
    html! {
        <Pane name="effect" title="What it does">
            <div class="effect" data-testid="effect">
                { for sentences.into_iter().map(|sentence| html! { <p>{ with_code(&sentence) }</p> }) }
            </div>
        </Pane>
    }
}

/// What only some kinds can draw.
fn picture(document: &Rc<Document>) -> Html {
    if let Some(sources) = document.source_lanes() {
        html! { <lanes::Lanes {sources} /> }
    } else if let Some(selection) = hwreg::Selection::of(document) {
        html! { <reached::Reached gpu={document.gpu()} {selection} /> }
    } else {
        html! { <access::AccessPane document={document.clone()} /> }
    }
}
