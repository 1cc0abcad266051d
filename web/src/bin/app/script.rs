//! The page's few lines of JavaScript, in `web/js`.

use wasm_bindgen::prelude::*;
use web_sys::File;

#[wasm_bindgen(module = "/js/islands.js")]
extern "C" {
    #[wasm_bindgen(js_name = onIslandLink)]
    pub fn on_island_link(callback: JsValue);
    #[wasm_bindgen(js_name = showIslands)]
    pub fn show_islands(link: &str, view: &str, teaching: bool);
    #[wasm_bindgen(js_name = askIsland)]
    pub fn ask_island(island: &str, request: &str, text: &str, file: Option<File>);
}

#[wasm_bindgen(module = "/js/address.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepLink)]
    pub fn keep_link(link: &str, replace_address: bool);
}

#[wasm_bindgen(module = "/js/pointing.js")]
extern "C" {
    #[wasm_bindgen(js_name = onPoint)]
    pub fn on_point(callback: JsValue);
}
