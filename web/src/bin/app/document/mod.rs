//! A document of any kind, in three columns: causes, encodings and effects.

pub mod export;
pub mod fields;
pub mod panes;
pub mod toolbar;

use std::rc::Rc;

use wavebits::document::Document;
use wavebits::kernel::lint;
use wavebits::kernel::occupancy::{self, Demand};
use wavebits::launch::values;
use wavebits::view::{self, WordView};
use wavebits_web::store::{Editing, Form};
use yew::prelude::*;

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
    let gpu = document.gpu();
    let values = values::of(document);
    html! {
        <div id="document">
            <Toolbar shown={Shown::of(editing, pin.is_some())} />
            <div class={classes!("columns", editing.is_stale().then_some("stale"))}>
                <div class="column causes"><Fields words={words.clone()} /></div>
                <div class="column encodings">
                    <Encodings
                        editing={editing.clone()}
                        words={words.clone()}
                        forms={Form::of(document).to_vec()}
                    />
                </div>
                <div class="column effects">
                    if let Some(pin) = pin {
                        <Compare pin={pin.clone()} document={document.clone()} />
                    }
                    <Meaning
                        document={document.clone()}
                    />
                    <Problems findings={lint::check(document)} is_stale={editing.is_stale()} />
                    if !values.is_empty() {
                        <Launch {gpu} {values} arguments={document.context.arguments.to_vec()} />
                    }
                    if let Some((demand, found)) = Demand::of(document).zip(occupancy::of(document)) {
                        <Occupancy {gpu} {demand} {found} />
                    }
                </div>
            </div>
        </div>
    }
}
