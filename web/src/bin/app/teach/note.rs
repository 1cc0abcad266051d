//! A note on the page.

use wavebits::lesson::note;
use wavebits::limits::lesson::NOTE_CHARACTERS;
use yew::prelude::*;

use super::markdown::{self, Dialect};

/// `known` names terms that get no link.
pub fn view(text: &str, known: &[&'static str]) -> Html {
    let shown = note::shown(text);
    html! {
        <>
            { markdown::view(shown, Dialect::Note, known) }
            if shown.len() < text.len() {
                <p class="muted">
                    { format!("Only the first {NOTE_CHARACTERS} characters are shown.") }
                </p>
            }
        </>
    }
}
