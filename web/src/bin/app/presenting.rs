//! Presentation mode: large type and only the chosen panes, filling the screen.

use gloo_utils::{document, document_element};
use wavebits::lesson::stage::Pane;
use wavebits_web::store::Look;
use yew::prelude::*;

use crate::components::Menu;
use crate::stage::use_stage;
use crate::{send, sending};

/// The panes of the view on show, and those that are presented. Empty presents them all.
#[derive(Clone, PartialEq, Properties)]
pub struct Choices {
    pub all: &'static [Pane],
    pub shown: Vec<&'static str>,
}

pub fn start() {
    send(Look::Present(true));
    // Where the browser refuses or cannot, the window is filled.
    if document().fullscreen_enabled() {
        _ = document_element().request_fullscreen();
    }
}

/// The header's controls while presenting. A slide's styles hold for as long as they show.
#[component]
pub fn Controls(Choices { all, shown }: &Choices) -> Html {
    let stage = use_stage();
    use_effect_with(stage.is_slide, |&is_slide| {
        _ = document_element().class_list().toggle_with_force("presenting", is_slide);
        || _ = document_element().class_list().remove_1("presenting")
    });
    use_effect_with((), |()| {
        || {
            if document().fullscreen_element().is_some() {
                document().exit_fullscreen();
            }
        }
    });
    let names: Vec<&str> = all.iter().map(|&(name, _)| name).collect();
    let shown = if shown.is_empty() { &names } else { shown };
    let buttons = all.iter().filter(|(name, _)| *name != "compare").map(|&(name, title)| {
        let is_shown = shown.contains(&name);
        let mut next: Vec<&str> = shown.iter().copied().filter(|other| *other != name).collect();
        if !is_shown {
            next.push(name);
        }
        html! {
            <button
                class="small"
                aria-pressed={is_shown.to_string()}
                disabled={next.is_empty()}
                onclick={sending(Look::PresentPanes(next.clone()))}
            >
                { title }
            </button>
        }
    });
    html! {
        <>
            if !all.is_empty() {
                <Menu label="Panes"><div class="row pane-choices">{ for buttons }</div></Menu>
            }
            <button
                class="small"
                title="Leave the presentation (Escape)"
                onclick={sending(Look::Present(false))}
            >
                { "Exit" }
            </button>
        </>
    }
}
