//! A kernel's arguments, as the command line spells them.

use js_sys::{Array, ArrayBuffer, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::values::{self, Thrown};

#[rustfmt::skip]
const ELEMENTS: [(&str, &str); 11] = [
    ("Int8Array", "i8"), ("Int16Array", "i16"), ("Int32Array", "i32"), ("BigInt64Array", "i64"),
    ("Uint8Array", "u8"), ("Uint16Array", "u16"), ("Uint32Array", "u32"), ("BigUint64Array", "u64"),
    ("Float16Array", "f16"), ("Float32Array", "f32"), ("Float64Array", "f64"),
];

#[wasm_bindgen]
extern "C" {
    /// Any typed array.
    type View;
    #[wasm_bindgen(method, getter)]
    fn buffer(this: &View) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = byteOffset)]
    fn start(this: &View) -> u32;
    #[wasm_bindgen(method, getter, js_name = byteLength)]
    fn size(this: &View) -> u32;
}

/// Turns `args` into texts. Gives the bytes of each array among them, with its argument's number.
pub fn spell(options: &Object) -> Thrown<Vec<(usize, Uint8Array)>> {
    let key = JsValue::from("args");
    let Some(given) = values::given(Reflect::get(options, &key)?) else { return Ok(Vec::new()) };
    let (texts, mut arrays) = (Array::new(), Vec::new());
    for (number, value) in values::array("args", &given)?.iter().enumerate() {
        let text = match bytes_of(value) {
            Some(bytes) => {
                arrays.push((number, bytes));
                format!("{}@{}", element_type(value), arrays.len() - 1)
            }
            None => values::one_as_typed("args", value)?,
        };
        texts.push(&text.into());
    }
    Reflect::set(options, &key, &texts)?;
    Ok(arrays)
}

fn bytes_of(value: &JsValue) -> Option<Uint8Array> {
    if value.is_instance_of::<ArrayBuffer>() {
        return Some(Uint8Array::new(value));
    }
    let view: &View = ArrayBuffer::is_view(value).then(|| value.unchecked_ref())?;
    Some(Uint8Array::new_with_byte_offset_and_length(&view.buffer(), view.start(), view.size()))
}

fn element_type(value: &JsValue) -> &'static str {
    let tag = values::tag(value);
    let found = ELEMENTS.iter().find(|(class, _)| tag == format!("[object {class}]"));
    found.map_or("", |&(_, element)| element)
}
