//! Values from JavaScript and back. One of the wrong type throws a `TypeError`.

use js_sys::{Array, ArrayBuffer, Map, Object, TypeError, Uint8Array, Uint32Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A value, or what is thrown.
pub type Thrown<T> = Result<T, JsValue>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["Object", "prototype", "toString"], js_name = call)]
    pub fn tag(value: &JsValue) -> String;
}

pub fn to_js(report: &impl Serialize) -> Thrown<JsValue> {
    // By way of JSON, so that it is exactly what the command line prints.
    let json = serde_json::to_string(report).map_err(JsError::from)?;
    js_sys::JSON::parse(&json)
}

pub fn wrong_type(name: &str, wanted: &str) -> JsValue {
    TypeError::new(&format!("expected {wanted} for `{name}`")).into()
}

pub fn string(name: &str, value: &JsValue) -> Thrown<String> {
    value.as_string().ok_or_else(|| wrong_type(name, "a string"))
}

/// `None` for `undefined` and `null`.
pub fn given(value: JsValue) -> Option<JsValue> {
    (!value.is_undefined() && !value.is_null()).then_some(value)
}

/// `None` when the value is no array of bytes.
pub fn bytes(value: &JsValue) -> Option<Vec<u8>> {
    if value.is_instance_of::<ArrayBuffer>() {
        return Some(Uint8Array::new(value).to_vec());
    }
    value.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec)
}

pub fn array(name: &str, value: &JsValue) -> Thrown<Vec<JsValue>> {
    value.dyn_ref::<Array>().map(Array::to_vec).ok_or_else(|| wrong_type(name, "an array"))
}

/// The keys and values of a plain object or a `Map`.
pub fn entries(name: &str, value: &JsValue) -> Thrown<Vec<(String, JsValue)>> {
    let pairs = if value.is_instance_of::<Map>() {
        Array::from(value)
    } else if is_plain_object(value) {
        Object::entries(value.unchecked_ref())
    } else {
        return Err(wrong_type(name, "an object or a Map"));
    };
    let entry = |pair: JsValue| {
        let pair: Array = pair.unchecked_into();
        let key =
            pair.get(0).as_string().ok_or_else(|| wrong_type(name, "keys that are strings"))?;
        Ok((key, pair.get(1)))
    };
    pairs.iter().map(entry).collect()
}

/// Arrays, sets, dates and promises keep their contents where `Object.entries` does not look.
fn is_plain_object(value: &JsValue) -> bool {
    value.is_object() && tag(value) == "[object Object]"
}

/// Each entry's value as one would type it.
pub fn settings(name: &str, value: &JsValue) -> Thrown<Vec<(String, String)>> {
    let typed = |(key, value): (String, JsValue)| Ok((key.clone(), as_typed(&key, &value)?));
    entries(name, value)?.into_iter().map(typed).collect()
}

/// A number, a switch, a string or a list of them, as one would type it.
pub fn as_typed(name: &str, value: &JsValue) -> Thrown<String> {
    if !Array::is_array(value) && !value.is_instance_of::<Uint32Array>() {
        return one_as_typed(name, value);
    }
    let items: Thrown<Vec<String>> =
        Array::from(value).iter().map(|item| one_as_typed(name, &item)).collect();
    Ok(items?.join(", "))
}

pub fn one_as_typed(name: &str, value: &JsValue) -> Thrown<String> {
    let switch = || value.as_bool().map(|switch| u8::from(switch).to_string());
    let number = || value.as_f64().map(|number| number.to_string());
    let large = || i128::try_from(value.clone()).ok().map(|number| number.to_string());
    let typed = value.as_string().or_else(switch).or_else(number).or_else(large);
    typed.ok_or_else(|| wrong_type(name, "a number, a string or an array of them"))
}

/// An object that may have only some keys.
pub struct Record(Vec<(String, JsValue)>);

impl Record {
    pub fn new(name: &str, value: &JsValue, keys: &[&str]) -> Thrown<Record> {
        let entries = entries(name, value)?;
        match entries.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            Some((key, _)) => {
                let known = wavebits::text::list(keys, "and");
                Err(TypeError::new(&format!("`{name}` has no key `{key}`; it has {known}")).into())
            }
            None => Ok(Record(entries)),
        }
    }

    pub fn get(&self, key: &str) -> JsValue {
        let found = self.0.iter().find(|(known, _)| known == key);
        found.map_or(JsValue::UNDEFINED, |(_, value)| value.clone())
    }

    /// Empty when it is left out.
    pub fn text(&self, key: &str) -> Thrown<String> {
        given(self.get(key)).map_or(Ok(String::new()), |value| string(key, &value))
    }

    /// Empty when it is left out.
    pub fn texts(&self, key: &str) -> Thrown<Vec<String>> {
        let items = given(self.get(key)).map_or(Ok(Vec::new()), |value| array(key, &value))?;
        items.iter().map(|item| string(key, item)).collect()
    }
}
