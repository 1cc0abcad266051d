//! The row above the panes: presets, what a stream does not record, pinning and exports.

use std::rc::Rc;

use wavebits::document::Document;
use wavebits::kinds::config::Stage;
use wavebits::presets;
use wavebits::read::outcome::Outcome;
use wavebits_web::browser;
use wavebits_web::components::CopyButton;
use yew::prelude::*;

use crate::fields::Choice;
use crate::header::sending;
use crate::state::{Action, Sender};

/// The document, for handlers that read it on a click. It never makes a component draw again.
pub type Latest = Rc<std::cell::RefCell<Rc<Document>>>;

#[derive(Properties)]
pub struct Props {
    pub latest: Latest,
    pub shown: Shown,
    pub send: Sender,
}

/// All that the toolbar draws.
#[derive(PartialEq)]
pub struct Shown {
    is_descriptor: bool,
    stage: Option<Stage>,
    wave_size: Option<([u32; 2], u32)>,
    pinned: bool,
}

impl Shown {
    pub fn of(document: &Document, pinned: bool) -> Shown {
        let is_descriptor = document.descriptor().is_some();
        Shown {
            is_descriptor,
            stage: if is_descriptor { None } else { document.stage() },
            wave_size: document.wave_size_choices().map(|choices| (choices, document.wave_size())),
            pinned,
        }
    }
}

impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        self.shown == other.shown
    }
}

type Export = fn(&Document) -> String;

fn json(document: &Document) -> String {
    let report = serde_wasm_bindgen::to_value(&Outcome::linted(vec![document.clone()]).report())
        .unwrap_or_default();
    let text = js_sys::JSON::stringify_with_replacer_and_space(
        &report,
        &wasm_bindgen::JsValue::NULL,
        &2.into(),
    );
    text.map(String::from).unwrap_or_default()
}

#[component]
pub fn Toolbar(Props { latest, shown, send }: &Props) -> Html {
    let &Shown { is_descriptor, stage, wave_size, pinned } = shown;
    let choosing = |action: Box<dyn Fn(usize) -> Action>| {
        let send = send.clone();
        Callback::from(move |index: usize| send.dispatch(action(index)))
    };
    let presets = if is_descriptor { presets::KERNELS } else { presets::STREAMS };
    let load = choosing(Box::new(move |index| {
        Action::edit(move |document| *document = presets[index].document())
    }));
    let restage = choosing(Box::new(|index| {
        Action::Edit(
            None,
            Box::new(move |document| {
                document.restaged(document.target, Stage::ALL[index]).map(|moved| *document = moved)
            }),
        )
    }));
    let wave_size = wave_size.map(|(choices, lanes)| {
        let onchange = choosing(Box::new(move |index| Action::edit(move |document| document.adjust(|document| document.set_wave_size(Some(choices[index]))))));
        html! { <Choice label="Wave size" options={vec!["32", "64"]} chosen={choices.iter().position(|&choice| choice == lanes)} {onchange} /> }
    });
    let copies: [(&str, Export); 4] = [
        ("Hex", Document::hex),
        ("Text", Document::assembly),
        ("C array", Document::c_array),
        ("JSON", json),
    ];
    let copy = |(label, export): (&'static str, Export)| {
        let latest = latest.clone();
        html! { <CopyButton {label} text={move |()| export(&latest.borrow())} /> }
    };
    type Contents = fn(&Document) -> Vec<u8>;
    let files: [(&str, Contents); 2] =
        [(".s", |document| document.assembly().into_bytes()), (".bin", Document::bytes)];
    let save = |(extension, contents): (&'static str, Contents)| {
        let latest = latest.clone();
        let onclick = move |_| {
            let document = latest.borrow();
            drop(browser::download(
                &format!("{}-{}{extension}", document.identifier(), document.gpu().name),
                &contents(&document),
            ));
        };
        html! { <button class="small" aria-label={format!("Download {extension}")} {onclick}>{ extension }</button> }
    };
    html! {
        <div class="toolbar">
            <Choice label="Preset" options={presets.iter().map(|preset| preset.title).collect::<Vec<_>>()} chosen={None} onchange={load} />
            if !is_descriptor {
                <Choice label="Stage" options={Stage::ALL.map(Stage::name).to_vec()} chosen={stage.map(|stage| stage as usize)} onchange={restage} />
            }
            { wave_size }
            <button class="small" aria-pressed={pinned.to_string()} onclick={sending(send, move || Action::Pin(!pinned))}>{ "Pin to compare" }</button>
            <a class="invitation" href="#v=1&view=lessons">{ "New to this? Take the short course →" }</a>
            <div class="group" role="group" aria-label="Copy"><span>{ "Copy" }</span>{ for copies.map(copy) }</div>
            <div class="group"><span>{ "Download" }</span>{ for files.map(save) }</div>
        </div>
    }
}
