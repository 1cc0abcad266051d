//! The ES module for other pages. Its exports are a promise: see `docs/module.md`.

mod lesson;
mod structures;
mod values;

use wasm_bindgen::prelude::*;
use wavebits::Binary;

use crate::values::{Thrown, string, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// Reads anything that the playground's paste box takes. `target` is for text that names no GPU.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn explain(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "string | null")] target: JsValue,
) -> Thrown<JsValue> {
    let target = values::given(target).map(|target| string("target", &target)).transpose()?;
    to_js(&wavebits::explain(target.as_deref(), &string("text", &text)?))
}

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

/// Lists the kernels of a code object, an offload bundle, or a host file that holds them.
#[wasm_bindgen(unchecked_return_type = "Binary")]
pub fn inspect(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
) -> Thrown<JsValue> {
    let bytes = values::bytes(&bytes)
        .ok_or_else(|| values::wrong_type("bytes", "a Uint8Array or an ArrayBuffer"))?;
    let binary = Binary::read(std::io::Cursor::new(bytes)).unwrap_or_else(|error| {
        let mut nothing = Binary::default();
        nothing.diagnostics.push(error);
        nothing
    });
    to_js(&binary)
}

fn main() {}
