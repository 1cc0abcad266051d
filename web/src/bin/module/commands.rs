//! The commands that take an input and options.

use js_sys::{Array, JSON, Object, Reflect, TypeError};
use wasm_bindgen::prelude::*;
use wavebits::command::{self, Answer, Input, Source};
use wavebits::report::Lazy;

use crate::arguments;
use crate::values::{self, Thrown, string, to_js};

/// From an object or a `Map`. A string alone is the target.
fn options(given: JsValue) -> Thrown<Object> {
    let plain = Object::new();
    let entries = match values::given(given) {
        None => Vec::new(),
        Some(target) if target.is_string() => vec![("target".to_owned(), target)],
        Some(given) => values::entries("options", &given)?,
    };
    for (key, value) in entries {
        Reflect::set(&plain, &key.into(), &value)?;
    }
    Ok(plain)
}

fn input(given: &JsValue) -> Thrown<Vec<u8>> {
    let bytes = given.as_string().map(String::into_bytes).or_else(|| values::bytes(given));
    bytes.ok_or_else(|| values::wrong_type("input", "a string, a Uint8Array or an ArrayBuffer"))
}

fn call(
    name: &str,
    input: Option<Vec<u8>>,
    options: &Object,
    buffers: Vec<Vec<u8>>,
) -> Thrown<Answer> {
    let given = input.map(|bytes| Source::from(Input { name: String::new(), bytes }).into());
    let options = String::from(JSON::stringify(options)?);
    let answer = command::call(name, &options, given, buffers);
    answer.map_err(|error| TypeError::new(&format!("in the options of `{name}`: {error}")).into())
}

fn answer(name: &str, input: Option<Vec<u8>>, options: &Object) -> Thrown<JsValue> {
    let reading = match call(name, input, options, Vec::new())? {
        Answer::Reading(reading) => reading,
        other => return to_js(&other),
    };
    // One text for a table of thousands would be held three times over.
    let lazy = Lazy::new(&reading);
    let programs: Thrown<Array> = lazy.programs().map(|program| to_js(&program)).collect();
    let report = to_js(&lazy.head)?;
    Reflect::set(&report, &"programs".into(), &programs?.into())?;
    Ok(report)
}

/// Reads anything that the playground's paste box takes. `target` is for text that names no GPU.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn explain(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "string | ExplainOptions | null")]
    target: JsValue,
) -> Thrown<JsValue> {
    answer("explain", Some(string("text", &text)?.into_bytes()), &options(target)?)
}

/// Lists the kernels of a code object, an offload bundle, or a host file that holds them.
#[wasm_bindgen(unchecked_return_type = "Binary")]
pub fn inspect(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    #[wasm_bindgen(js_name = options, unchecked_optional_param_type = "InspectOptions")]
    given: JsValue,
) -> Thrown<JsValue> {
    let bytes = values::bytes(&bytes)
        .ok_or_else(|| values::wrong_type("bytes", "a Uint8Array or an ArrayBuffer"))?;
    let options = options(given)?;
    if !Reflect::has(&options, &"details".into())? {
        Reflect::set(&options, &"details".into(), &true.into())?;
    }
    answer("inspect", Some(bytes), &options)
}

/// How many waves fit: of these counts, or of `input`'s kernel with them as changes.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn occupancy(
    #[wasm_bindgen(js_name = options, unchecked_param_type = "OccupancyOptions")] given: JsValue,
    #[wasm_bindgen(js_name = input, unchecked_optional_param_type = "Input")] kernel: JsValue,
) -> Thrown<JsValue> {
    let kernel = values::given(kernel).as_ref().map(input).transpose()?;
    answer("occupancy", kernel, &options(given)?)
}

/// The values that one wave of a dispatch starts with.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn launch(
    #[wasm_bindgen(js_name = input, unchecked_param_type = "Input")] kernel: JsValue,
    #[wasm_bindgen(js_name = options, unchecked_optional_param_type = "LaunchOptions")]
    given: JsValue,
) -> Thrown<JsValue> {
    let options = options(given)?;
    arguments::spell(&options)?;
    answer("launch", Some(input(&kernel)?), &options)
}

/// Machine code, as hex, raw bytes or a binary, to instructions.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn disasm(
    #[wasm_bindgen(js_name = input, unchecked_param_type = "Input")] code: JsValue,
    #[wasm_bindgen(js_name = options, unchecked_optional_param_type = "string | CodeOptions")]
    given: JsValue,
) -> Thrown<JsValue> {
    answer("disasm", Some(input(&code)?), &options(given)?)
}

/// Instructions, or a whole assembly file, to machine code.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn asm(
    #[wasm_bindgen(unchecked_param_type = "string")] source: JsValue,
    #[wasm_bindgen(js_name = options, unchecked_optional_param_type = "string | CodeOptions")]
    given: JsValue,
) -> Thrown<JsValue> {
    answer("asm", Some(string("source", &source)?.into_bytes()), &options(given)?)
}

/// Runs a kernel. If it finishes, its results are written into the typed arrays among `args`.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn run(
    #[wasm_bindgen(js_name = input, unchecked_param_type = "Input")] kernel: JsValue,
    #[wasm_bindgen(js_name = options, unchecked_optional_param_type = "RunOptions")] given: JsValue,
) -> Thrown<JsValue> {
    let options = options(given)?;
    let arrays = arguments::spell(&options)?;
    let buffers = arrays.iter().map(|(_, bytes)| bytes.to_vec()).collect();
    let answer = call("run", Some(input(&kernel)?), &options, buffers)?;
    for (number, bytes) in answer.written() {
        if let Some((_, array)) = arrays.iter().find(|(own, _)| *own == number) {
            array.copy_from(bytes);
        }
    }
    to_js(&answer)
}
