//! A note on the page. Yew writes every piece as a text node.

use wavebits::lesson::note::{self, Piece};
use wavebits::limits::lesson::NOTE_CHARACTERS;
use wavebits_web::store::Dialog;
use yew::prelude::*;

use crate::sending;

/// `known` names terms that get no link.
pub fn view(text: &str, known: &[&'static str]) -> Html {
    let piece = |piece: Piece| match piece {
        Piece::Text(text) => text.into(),
        Piece::Code(text) => html! { <code>{ text }</code> },
        Piece::Register(register) => html! {
            <button
                class="term"
                title="Show its layout"
                data-request={format!("diagram:{}", register.name)}
                onclick={sending(Dialog::Generations(register.name.to_owned()))}
            >
                <code>{ register.name }</code>
            </button>
        },
        Piece::Term(text, term) => html! {
            <button
                class="term"
                title={term.definition}
                data-request={format!("glossary:{}", term.name)}
                onclick={sending(Dialog::Glossary(term.name.to_owned()))}
            >
                { text }
            </button>
        },
    };
    let paragraph = |pieces: Vec<Piece>| html! { <p>{ for pieces.into_iter().map(piece) }</p> };
    let is_cut = note::shown(text).len() < text.len();
    html! {
        <>
            { for note::paragraphs(text, known).into_iter().map(paragraph) }
            if is_cut {
                <p class="muted">
                    { format!("Only the first {} characters are shown.", NOTE_CHARACTERS) }
                </p>
            }
        </>
    }
}
