//! The ES module for other pages. Its exports are a promise: see `docs/library.md`.

mod arguments;
mod commands;
mod lesson;
mod opcodes;
mod structures;
mod values;

use wasm_bindgen::prelude::*;

use crate::values::{Thrown, string, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// Assembles every `.amdhsa_kernel` block, as llvm-mc 22 would.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn assemble(
    #[wasm_bindgen(unchecked_param_type = "string")] source: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] target: JsValue,
) -> Thrown<JsValue> {
    to_js(&wavebits::assemble(&string("target", &target)?, &string("source", &source)?))
}

/// Writes the config stream for a program, given with the keys of `wavebits config encode`.
#[wasm_bindgen(js_name = encodeConfig, unchecked_return_type = "Report")]
pub fn encode_config(
    #[wasm_bindgen(unchecked_param_type = "Record<string, string | number | boolean>")]
    program: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] target: JsValue,
) -> Thrown<JsValue> {
    let plain = js_sys::Object::new();
    for (key, value) in values::entries("program", &program)? {
        js_sys::Reflect::set(&plain, &key.into(), &value)?;
    }
    let json = String::from(js_sys::JSON::stringify(&plain)?);
    to_js(&wavebits::encode_config(&string("target", &target)?, &json))
}

fn main() {
    wavebits::isa::supply_with(opcodes::file);
}
