//! The row above the panes: presets, what a stream does not record, pinning and exports.

use wavebits::document::Notation;
use wavebits::kinds::config::{self, Stage};
use wavebits_web::store::{Change, DocumentAction, Edit, Editing};
use yew::prelude::*;

use super::export::ExportMenu;
use crate::components::{Choice, PresetMenu};
use crate::{send, sending};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub shown: Shown,
    /// In place of the sentence on what the page is.
    #[prop_or_default]
    pub intro: Option<AttrValue>,
    /// More controls, after the presets.
    #[prop_or_default]
    pub children: Html,
}

/// All that the toolbar draws, so that most edits leave it alone.
#[derive(PartialEq)]
pub struct Shown {
    presets: Vec<&'static str>,
    preset: Option<AttrValue>,
    is_edited: bool,
    is_stream: bool,
    stage: Option<Stage>,
    /// The choices, and the one made.
    wave_size: Option<([u32; 2], u32)>,
    is_pinned: bool,
    is_stale: bool,
}

impl Shown {
    pub fn of(editing: &Editing, is_pinned: bool) -> Shown {
        let document = &editing.document;
        let is_stream = document.kind.notation == Notation::Pairs;
        Shown {
            presets: editing.presets().iter().map(|preset| preset.title).collect(),
            preset: editing.preset.clone().map(AttrValue::from),
            is_edited: editing.is_edited,
            is_stream,
            stage: if is_stream { config::stage_of(document) } else { None },
            wave_size: document.wave_size_choices().map(|choices| (choices, document.wave_size())),
            is_pinned,
            is_stale: editing.is_stale(),
        }
    }
}

#[component]
pub fn Toolbar(Props { shown, intro, children }: &Props) -> Html {
    html! {
        <div class="toolbar">
            <p class="intro">
                if let Some(intro) = intro {
                    { intro }
                } else {
                    { "These bits launch a program on an AMD GPU. Click one, and watch the rest follow. " }
                    <a class="invitation" href="#v=1&view=lessons">
                        { "New to this? Take the short course →" }
                    </a>
                }
            </p>
            <div class="row">
                if !shown.presets.is_empty() {
                    <PresetMenu
                        titles={shown.presets.clone()}
                        loaded={shown.preset.clone()}
                        is_edited={shown.is_edited}
                        onchange={|index| send(DocumentAction::Preset(index))}
                    />
                }
                { children.clone() }
                if shown.is_stream {
                    { stage_choice(shown.stage) }
                }
                if let Some((choices, lanes)) = shown.wave_size {
                    { wave_size_choice(choices, lanes) }
                }
                <button
                    class="small"
                    aria-pressed={shown.is_pinned.to_string()}
                    onclick={sending(Change::Pin(!shown.is_pinned))}
                >
                    { "Pin to compare" }
                </button>
                <ExportMenu is_stale={shown.is_stale} />
            </div>
        </div>
    }
}

fn stage_choice(stage: Option<Stage>) -> Html {
    let chosen = Stage::ALL.iter().position(|known| Some(*known) == stage);
    let onchange = |index: usize| send(DocumentAction::Stage(Stage::ALL[index]));
    html! {
        <Choice label="Stage" options={Stage::ALL.map(Stage::name).to_vec()} {chosen} {onchange} />
    }
}

fn wave_size_choice(choices: [u32; 2], lanes: u32) -> Html {
    let chosen = choices.iter().position(|&choice| choice == lanes);
    let onchange = move |index: usize| send(Edit::WaveSize(choices[index]));
    html! { <Choice label="Wave size" options={vec!["32", "64"]} {chosen} {onchange} /> }
}
