//! The three columns of the Descriptor and Config stream views: causes, encodings and meaning.

use std::rc::Rc;

use wavebits::meaning::occupancy::Demand;
use wavebits::meaning::{launch, lint};
use wavebits::{Diagnostic, view};
use wavebits_web::components::Problem;
use yew::prelude::*;

use crate::fields::Fields;
use crate::header::sending;
use crate::panes::{Compare, Encodings, Launch, Meaning, Occupancy, Problems};
use crate::state::{Action, Sender, Snapshot};
use crate::toolbar::{Shown, Toolbar};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub now: Snapshot,
    pub notices: Rc<[Diagnostic]>,
    pub send: Sender,
}

#[component]
pub fn Workbench(Props { now, notices, send }: &Props) -> Html {
    html! {
        <>
            <div role="status">
                if !notices.is_empty() {
                    <div class="banner" data-testid="notices">
                        <div>{ for notices.iter().take(12).map(|notice| html! { <Problem diagnostic={notice.clone()} /> }) }</div>
                        <button class="quiet" aria-label="Dismiss" onclick={sending(send, || Action::Dismiss)}>{ "✕" }</button>
                    </div>
                }
            </div>
            if let Some(document) = now.document() {
                <Columns document={document.clone()} now={now.clone()} send={send.clone()} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ColumnsProps {
    document: Rc<wavebits::document::Document>,
    now: Snapshot,
    send: Sender,
}

#[component]
fn Columns(ColumnsProps { document, now, send }: &ColumnsProps) -> Html {
    let latest = use_mut_ref(|| document.clone());
    latest.replace(document.clone());
    let words: Rc<[view::WordView]> = view::words(document).into();
    let gpu = document.gpu();
    let values = launch::of(document);
    html! {
        <>
            <Toolbar {latest} shown={Shown::of(document, now.pin.is_some())} send={send.clone()} />
            <div class="columns">
                <div class="column causes"><Fields words={words.clone()} send={send.clone()} /></div>
                <div class="column encodings">
                    <Encodings document={document.clone()} words={words.clone()} draft={now.draft.clone()} send={send.clone()} />
                </div>
                <div class="column effects">
                    if let Some(pin) = &now.pin {
                        <Compare pin={pin.clone()} document={document.clone()} send={send.clone()} />
                    }
                    <Meaning document={document.clone()} {words} />
                    <Problems findings={lint::check(document)} send={send.clone()} />
                    if !values.is_empty() {
                        <Launch {gpu} {values} arguments={document.context.arguments.clone()} />
                    }
                    if let Some(demand) = Demand::of(document) {
                        <Occupancy {gpu} {demand} size_is_assumed={document.context.workgroup_size.is_none()} send={send.clone()} />
                    }
                </div>
            </div>
        </>
    }
}
