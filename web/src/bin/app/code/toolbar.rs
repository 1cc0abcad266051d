//! Presets and exports, and what the view shows for a kernel with no code.

use wavebits::export;
use wavebits::run::PRESETS;
use wavebits_web::store::{CodeAction, Coding, Editing, Listed};
use yew::prelude::*;

use crate::components::{Choice, CopyButton, Menu, PresetMenu};
use crate::{browser, send, sending};

const WAVE_SIZES: [u32; 2] = [32, 64];

pub fn bar(editing: &Editing, code: &Coding, listed: &Listed) -> Html {
    let kernel = &editing.document;
    let preset = code.preset(kernel);
    let has_choice = editing.is_bare && WAVE_SIZES.iter().all(|&it| kernel.gpu().has_wave_size(it));
    html! {
        <div class="toolbar">
            <p class="intro">
                { "Edit the text or the bytes, or flip a bit. Every change runs the kernel again." }
            </p>
            <div class="row">
                <PresetMenu
                    titles={PRESETS.iter().map(|preset| preset.title).collect::<Vec<_>>()}
                    loaded={preset.map(|(preset, _)| AttrValue::Static(preset.title))}
                    is_edited={preset.is_some_and(|(_, is_same)| !is_same)}
                    onchange={|index| send(CodeAction::Preset(index))}
                />
                if has_choice {
                    <Choice
                        label="Wave size"
                        options={vec!["32", "64"]}
                        chosen={WAVE_SIZES.iter().position(|&it| it == kernel.wave_size())}
                        onchange={|index: usize| send(CodeAction::WaveSize(WAVE_SIZES[index]))}
                    />
                }
                { exports(editing, listed) }
            </div>
        </div>
    }
}

fn exports(editing: &Editing, listed: &Listed) -> Html {
    let is_stale = !listed.errors.is_empty() || editing.is_stale();
    let stem =
        if editing.is_bare { "code".to_owned() } else { export::file_stem(&editing.document) };
    let source = {
        let (kernel, is_bare, text) =
            (editing.document.clone(), editing.is_bare, listed.text.clone());
        Callback::from(move |()| {
            let whole = export::source_around(&kernel, "", &text).filter(|_| !is_bare);
            whole.unwrap_or_else(|| text.to_string())
        })
    };
    let listing = listed.listing.clone();
    let bytes = Callback::from(move |()| {
        listing.as_ref().map(|it| it.bytes().to_vec()).unwrap_or_default()
    });
    let download = |extension: &'static str, contents: Callback<(), Vec<u8>>| {
        let name = [&stem, extension].concat();
        let onclick = move |_| _ = browser::download(&name, &contents.emit(()));
        html! {
            <button
                class="small"
                aria-label={format!("Download {extension}")}
                disabled={is_stale}
                {onclick}
            >
                { extension }
            </button>
        }
    };
    let files = [
        download(".s", {
            let source = source.clone();
            Callback::from(move |()| source.emit(()).into_bytes())
        }),
        download(".bin", bytes.clone()),
    ];
    html! {
        <Menu label="Export">
            if is_stale { <p class="caution">{ "The text has an error. Mend it first." }</p> }
            <div class="group" role="group" aria-label="Copy">
                <span>{ "Copy" }</span>
                <CopyButton label="Text" disabled={is_stale} text={source} />
                <CopyButton
                    label="Hex"
                    disabled={is_stale}
                    text={move |()| hex::encode(bytes.emit(()))}
                />
            </div>
            <div class="group"><span>{ "Download" }</span>{ for files }</div>
        </Menu>
    }
}

pub fn welcome(editing: &Editing) -> Html {
    let preset = |(index, preset): (usize, &wavebits::run::Preset)| {
        html! {
            <button
                class={(index == 0).then_some("primary")}
                onclick={sending(CodeAction::Preset(index))}
            >
                { preset.title }
            </button>
        }
    };
    html! {
        <section class="code-welcome" aria-label="No code yet">
            <h2>{ "Write a kernel, and step a wave through it" }</h2>
            <p>
                { "See each instruction's bits, every lane's registers, and what lands in memory. It needs no GPU. Start from one of these:" }
            </p>
            <div class="row">{ for PRESETS.iter().enumerate().map(preset) }</div>
            <p>
                { "The descriptor that is open has no code yet. Pasted instructions, hex and files open here too." }
            </p>
            <div class="row">
                <button onclick={sending(CodeAction::Complete)}>
                    { "Write code for " }
                    <code>{ export::identifier(&editing.document) }</code>
                </button>
            </div>
        </section>
    }
}
