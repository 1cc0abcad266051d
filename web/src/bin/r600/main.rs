//! The R600 view, loaded on demand.

mod bits;
mod explorer;
mod listing;
mod model;
mod output;
mod source;
mod stack;
mod stepper;
mod view;

use wasm_bindgen::prelude::*;
use wavebits_web::island;

#[wasm_bindgen]
pub fn mount(host: web_sys::Element, open: js_sys::Function) -> JsValue {
    island::mount::<view::View>(host, open)
}

fn main() {}
