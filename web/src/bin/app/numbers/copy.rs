//! The forms that people paste back into their code.

use std::rc::Rc;

use wavebits::document::{Document, Size, Text};
use wavebits::export;
use yew::prelude::*;

use crate::components::{CopyButton, Pane};

const C_ARRAY: Text = Text { title: "C initialiser", write: export::c_array };

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
    /// Typed text has an error, so the bits are not what it says.
    pub is_stale: bool,
}

#[component]
pub fn Copies(&Props { ref document, is_stale }: &Props) -> Html {
    let is_array = matches!(document.kind.size, Size::Bytes(size) if size > 4);
    let texts = is_array.then_some(&C_ARRAY).into_iter().chain(document.kind.texts);
    let row = |&Text { title, write }: &Text| {
        let text = Some(write(document)).filter(|text| !text.is_empty())?;
        let shown = text.trim_end().to_owned();
        Some(html! {
            <div role="group" aria-label={title}>
                <span>{ title }</span>
                <pre tabindex="0">{ shown }</pre>
                <CopyButton label="Copy" disabled={is_stale} text={move |()| text.clone()} />
            </div>
        })
    };
    let rows: Vec<Html> = texts.filter_map(row).collect();
    if rows.is_empty() {
        return Html::default();
    }
    html! {
        <Pane name="copy" title="For your code">
            <div class="copies" data-testid="copies">{ for rows }</div>
        </Pane>
    }
}
