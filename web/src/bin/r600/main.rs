//! The r600 view, loaded on demand.

use wasm_bindgen::prelude::*;
use wavebits_web::island::{self, Props};
use yew::prelude::*;

#[component]
fn View(_props: &Props) -> Html {
    Html::default()
}

#[wasm_bindgen]
pub fn mount(host: web_sys::Element, open: js_sys::Function) -> JsValue {
    island::mount::<View>(host, open)
}

fn main() {}
