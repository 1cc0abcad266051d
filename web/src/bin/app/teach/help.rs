//! Help: the project's manual, which the build copies beside the page.

use gloo_utils::window;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wavebits_web::store;
use web_sys::{HtmlElement, Response};
use yew::prelude::*;

use super::markdown::{self, Dialect};
use crate::components::Dialog;
use crate::sending;

/// The name of each file in `docs` that is for users, and its title. Help opens at the first.
const PAGES: &[(&str, &str)] = &[
    ("page", "Using the page"),
    ("guide", "Five walk-throughs"),
    ("paste", "Logs, dumps and pastes"),
    ("files", "Binaries and builds"),
    ("code", "Instructions"),
    ("run", "Running a kernel"),
    ("checks", "Checks and warnings"),
    ("occupancy", "Occupancy"),
    ("numbers", "Buffers, waits and lanes"),
    ("r600", "The R600 language"),
    ("links", "Links and lessons"),
    ("cli", "The command line"),
    ("library", "From other programs"),
    ("limits", "Limits"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Empty for the first page. A `#` and a section may follow.
    pub page: AttrValue,
}

async fn fetch(page: &str) -> Option<String> {
    let request = window().fetch_with_str(&format!("docs/{page}.md"));
    let response: Response = JsFuture::from(request).await.ok()?.unchecked_into();
    let text = response.text().ok().filter(|_| response.ok())?;
    JsFuture::from(text).await.ok()?.as_string()
}

#[component]
pub fn Help(Props { page }: &Props) -> Html {
    let (page, section) = page.split_once('#').unwrap_or((page, ""));
    let page = AttrValue::from(if page.is_empty() { PAGES[0].0 } else { page }.to_owned());
    let fetched = use_state(|| None::<(AttrValue, Option<String>)>);
    let article = use_node_ref();
    use_effect_with(page.clone(), {
        let (setter, article) = (fetched.setter(), article.clone());
        move |page| {
            // A link that was clicked goes with its page, and must not take the focus with it.
            if let Some(article) = article.cast::<HtmlElement>() {
                _ = article.focus();
            }
            let page = page.clone();
            spawn_local(async move { setter.set(Some((page.clone(), fetch(&page).await))) });
        }
    });
    let shown = fetched.as_ref().filter(|(name, _)| *name == page);
    use_effect_with((shown.is_some(), section.to_owned()), |(_, section)| {
        markdown::scroll_to_section(section);
    });
    let body = match shown {
        Some((_, Some(text))) => markdown::view(text, Dialect::Manual, &[]),
        Some((_, None)) => {
            html! {
                <p class="caution">{ "This page could not be loaded. Check the connection." }</p>
            }
        }
        None => Html::default(),
    };
    let entries = PAGES.iter().map(|&(name, title)| {
        html! {
            <button
                aria-current={(page == name).then_some("page")}
                onclick={sending(store::Dialog::Help(name.to_owned()))}
            >
                { title }
            </button>
        }
    });
    html! {
        <Dialog title="Help" class="manual">
            <nav aria-label="Pages of the manual">
                { for entries }
                <button onclick={sending(store::Dialog::Glossary(String::new()))}>
                    { "Glossary" }
                </button>
            </nav>
            <article class="note" ref={article} tabindex="0" aria-label="Page of the manual">
                { body }
            </article>
        </Dialog>
    }
}
