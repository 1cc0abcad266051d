//! Opcode rows are no part of the first load. Each family's file is fetched when it is first read.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// From `web/js/on-demand.js`.
    #[wasm_bindgen(catch, js_name = fetchNow)]
    fn fetch_now(path: &str) -> Result<Vec<u8>, JsValue>;
}

/// It waits for the answer, so that a link, a paste or a goal is never judged without its rows.
pub fn fetch(name: &str) -> Option<String> {
    String::from_utf8(fetch_now(&format!("opcodes/{name}")).ok()?).ok()
}
