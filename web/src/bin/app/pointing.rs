//! Which field is under the pointer or the focus. `web/js/pointing.js` finds it, and lights it.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::CustomEvent;
use yew::prelude::*;

use crate::stage::use_stage;

/// The key of the field last pointed at. A lesson's first spotlight counts as pointed at.
#[hook]
pub fn use_pointed() -> String {
    let spotlit = use_stage().first_field();
    let pointed = use_state_eq(|| None::<String>);
    let setter = pointed.setter();
    use_effect_with(spotlit.clone(), move |_| {
        setter.set(None);
        let listener = EventListener::new(&gloo_utils::window(), "wavebits-point", move |event| {
            setter.set(event.unchecked_ref::<CustomEvent>().detail().as_string());
        });
        move || drop(listener)
    });
    (*pointed).clone().or(spotlit).unwrap_or_default()
}
