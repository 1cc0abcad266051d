//! The Export menu: the document on show, to copy or to download.

use wavebits::document::Document;

use wavebits::{export, report};
use yew::prelude::*;

use crate::components::{CopyButton, Menu};
use crate::{browser, state};

type Text = fn(&Document) -> String;
type Contents = fn(&Document) -> Vec<u8>;

const TEXTS: [(&str, Text); 4] =
    [("Hex", export::hex), ("Text", assembly), ("C array", export::c_array), ("JSON", json)];

const FILES: [(&str, Contents); 2] = [
    (".s", |document| assembly(document).into_bytes()),
    (".bin", |document| document.bytes().to_vec()),
];

/// Around the kernel's own code, if it has any.
fn assembly(document: &Document) -> String {
    let code = state::current().workspace.editing().and_then(|editing| editing.code.clone());
    let whole = code.and_then(|it| export::source_around(document, "", &it.listed(document).text));
    whole.unwrap_or_else(|| export::assembly(document))
}

fn json(document: &Document) -> String {
    let report = report::of_document(document);
    serde_json::to_string_pretty(&report).unwrap_or_default()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Typed text has an error, so the bits are not what it says.
    pub is_stale: bool,
}

#[component]
pub fn ExportMenu(&Props { is_stale }: &Props) -> Html {
    let copies = TEXTS.map(|(label, write)| {
        html! { <CopyButton {label} disabled={is_stale} text={move |()| text_of_shown(write)} /> }
    });
    let downloads = FILES.map(|(extension, contents)| {
        html! {
            <button
                class="small"
                aria-label={format!("Download {extension}")}
                disabled={is_stale}
                onclick={move |_| download(extension, contents)}
            >
                { extension }
            </button>
        }
    });
    html! {
        <Menu label="Export">
            if is_stale {
                <p class="caution">{ "The text has an error. Mend it or discard it first." }</p>
            }
            <div
                class="group"
                role="group"
                aria-label="Copy"
            >
                <span>{ "Copy" }</span>
                { for copies }
            </div>
            <div class="group"><span>{ "Download" }</span>{ for downloads }</div>
        </Menu>
    }
}

fn text_of_shown(write: Text) -> String {
    state::current().workspace.document().map(|document| write(document)).unwrap_or_default()
}

fn download(extension: &str, contents: Contents) {
    if let Some(document) = state::current().workspace.document() {
        let name = export::file_stem(document) + extension;
        _ = browser::download(&name, &contents(document));
    }
}
