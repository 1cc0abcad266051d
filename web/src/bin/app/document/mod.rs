//! A document of any kind, in three columns: causes, encodings and effects.

pub mod export;
pub mod fields;
pub mod panes;
pub mod toolbar;

use std::rc::Rc;

use wavebits::document::Document;
use wavebits::kernel::occupancy::{self, Demand};
use wavebits::launch::values;
use wavebits::view::{self, WordView};
use wavebits_web::store::{Editing, Form};
use yew::prelude::*;

use crate::stage::use_stage;
use fields::Fields;
use panes::{Compare, Encodings, Launch, Meaning, Occupancy, Problems};
use toolbar::{Shown, Toolbar};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editing: Editing,
    pub pin: Option<Rc<Document>>,
}

#[component]
pub fn DocumentView(Props { editing, pin }: &Props) -> Html {
    let document = &editing.document;
    let words: Rc<[WordView]> = view::words(document).into();
    let stage = use_stage();
    let effects = html! {
        <div class="column effects" key="effects">
            if let Some(pin) = pin { <Compare pin={pin.clone()} document={document.clone()} /> }
            if !stage.leads_with_answer { <Meaning document={document.clone()} /> }
            <Problems editing={editing.clone()} />
            { as_a_program(document) }
        </div>
    };
    let causes =
        html! { <div class="column causes" key="causes"><Fields words={words.clone()} /></div> };
    let encodings = html! {
        <div class="column encodings" key="encodings">
            <Encodings editing={editing.clone()} {words} forms={Form::of(document).to_vec()} />
        </div>
    };
    html! {
        <div id="document">
            <Toolbar shown={Shown::of(editing, pin.is_some())} />
            <div class={classes!("columns", editing.is_stale().then_some("stale"))}>
                { for stage.in_order(vec![causes, encodings], effects) }
            </div>
        </div>
    }
}

/// The panes of anything that starts waves.
pub fn as_a_program(document: &Document) -> Html {
    let gpu = document.gpu();
    let values = values::of(document);
    html! {
        <>
            if !values.is_empty() {
                <Launch {gpu} {values} arguments={document.context.arguments.to_vec()} />
            }
            if let Some((demand, found)) = Demand::of(document).zip(occupancy::of(document)) {
                <Occupancy {gpu} {demand} {found} />
            }
        </>
    }
}
