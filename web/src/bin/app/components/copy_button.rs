use gloo_timers::future::sleep;
use yew::prelude::*;

use crate::browser;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    /// Makes the text, when it is wanted.
    pub text: Callback<(), String>,
    #[prop_or_default]
    pub disabled: bool,
}

/// Copies text, and says whether that worked.
#[component]
pub fn CopyButton(Props { label, text, disabled }: &Props) -> Html {
    let outcome = use_state(|| None);
    let onclick = {
        let (outcome, text) = (outcome.clone(), text.clone());
        move |_| {
            let (outcome, text) = (outcome.clone(), text.emit(()));
            wasm_bindgen_futures::spawn_local(async move {
                outcome.set(Some(if browser::copy(&text).await {
                    "Copied ✓"
                } else {
                    "No clipboard here"
                }));
                sleep(std::time::Duration::from_millis(1500)).await;
                outcome.set(None);
            });
        }
    };
    html! {
        <button class="small" aria-live="polite" disabled={*disabled} {onclick}>
            { outcome.unwrap_or(label) }
        </button>
    }
}
