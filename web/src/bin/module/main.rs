//! The ES module for other pages. Its exports are a promise: see `docs/module.md`.

mod lesson;
mod structures;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use wavebits::Binary;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

fn to_js(report: &impl Serialize) -> Result<JsValue, JsError> {
    // By way of JSON, so that it is exactly what the command line prints.
    let json = serde_json::to_string(report)?;
    js_sys::JSON::parse(&json).map_err(|_| JsError::new("the report is too large"))
}

/// Reads anything that the playground's paste box takes. `target` is for text that names no GPU.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn explain(text: &str, target: Option<String>) -> Result<JsValue, JsError> {
    to_js(&wavebits::explain(target.as_deref(), text))
}

/// Assembles every `.amdhsa_kernel` block, as llvm-mc 22 would.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn assemble(source: &str, target: &str) -> Result<JsValue, JsError> {
    to_js(&wavebits::assemble(target, source))
}

/// Writes the config stream for a program, given with the keys of `wavebits config encode`.
#[wasm_bindgen(js_name = encodeConfig, unchecked_return_type = "Report")]
pub fn encode_config(
    #[wasm_bindgen(unchecked_param_type = "Record<string, string | number | boolean>")]
    program: JsValue,
    target: &str,
) -> Result<JsValue, JsError> {
    let json = js_sys::JSON::stringify(&program).ok().and_then(|json| json.as_string());
    to_js(&wavebits::encode_config(target, &json.unwrap_or_default()))
}

/// Lists the kernels of a code object, an offload bundle, or a host file that holds them.
#[wasm_bindgen(unchecked_return_type = "Binary")]
pub fn inspect(bytes: &[u8]) -> Result<JsValue, JsError> {
    let binary = Binary::read(std::io::Cursor::new(bytes)).unwrap_or_else(|error| {
        let mut nothing = Binary::default();
        nothing.diagnostics.push(error);
        nothing
    });
    to_js(&binary)
}

fn main() {}
