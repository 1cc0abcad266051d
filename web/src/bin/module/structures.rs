//! Decoding, encoding and editing a structure of any kind.

use js_sys::{Array, Object, Uint8Array};
use wasm_bindgen::prelude::*;
use wavebits::read::{paste, request};
use wavebits::{Diagnostic, Document, Report, kinds, report};

use crate::to_js;

fn report_on(document: Result<Document, Diagnostic>) -> Result<JsValue, JsError> {
    to_js(&document.map_or_else(Report::from, |document| document.report()))
}

/// Explains a structure, given as 32-bit words, as bytes, or as text that holds it.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn decode(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    #[wasm_bindgen(unchecked_param_type = "number | number[] | Uint32Array | Uint8Array | string")]
    bits: JsValue,
    target: &str,
) -> Result<JsValue, JsError> {
    if let Some(bytes) = bits.dyn_ref::<Uint8Array>() {
        let decode = |target| Document::decode(kind, target, &bytes.to_vec());
        return report_on(target.parse().and_then(decode));
    }
    let report = match bits.as_string() {
        Some(text) => decode_text(kind, &text, target),
        None => decode_words(kind, &text_of(&bits)?, target),
    };
    to_js(&report.unwrap_or_else(Report::from))
}

fn decode_words(kind: &str, numbers: &str, target: &str) -> Result<Report, Diagnostic> {
    Ok(report::of(&request::decode(kinds::named(kind)?, target.parse()?, numbers)))
}

fn decode_text(kind: &str, text: &str, target: &str) -> Result<Report, Diagnostic> {
    let options = paste::Options {
        target: Some(target.parse()?),
        want: Some(kinds::named(kind)?),
        ..paste::Options::default()
    };
    Ok(report::of_readings(&paste::read(text, &options), 0))
}

/// Builds a structure from an operand as assembly writes it, or from named values and fields.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn encode(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    #[wasm_bindgen(unchecked_param_type = "string | Record<string, Setting>")] settings: JsValue,
    target: &str,
) -> Result<JsValue, JsError> {
    if let Some(text) = settings.as_string() {
        let encode = |kind| Ok(report::of(&request::encode(kind, target.parse()?, &text)));
        return to_js(&kinds::named(kind).and_then(encode).unwrap_or_else(Report::from));
    }
    let settings = entries(&settings)?;
    report_on(target.parse().and_then(|target| {
        let mut document = Document::encode(kind, target, "")?;
        for (name, value) in settings {
            document.set(&name, value)?;
        }
        Ok(document)
    }))
}

/// Changes fields of the structure in a link, and no other bit. The report's `link` has the result.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn edit(
    link: &str,
    #[wasm_bindgen(unchecked_param_type = "Record<string, number | boolean | string>")]
    fields: JsValue,
) -> Result<JsValue, JsError> {
    let fields = entries(&fields)?;
    report_on(Document::from_link(link).and_then(|mut document| {
        for (name, bits) in fields {
            document.set_field(&name, bits)?;
        }
        Ok(document)
    }))
}

fn entries(object: &JsValue) -> Result<Vec<(String, String)>, JsError> {
    let object = object.dyn_ref::<Object>().ok_or_else(|| JsError::new("expected an object"))?;
    let mut found = Vec::new();
    for entry in Object::entries(object) {
        let entry: Array = entry.unchecked_into();
        found.push((entry.get(0).as_string().unwrap_or_default(), text_of(&entry.get(1))?));
    }
    Ok(found)
}

/// A value as one would type it.
fn text_of(value: &JsValue) -> Result<String, JsError> {
    if let Some(text) = value.as_string() {
        return Ok(text);
    }
    if let Some(switch) = value.as_bool() {
        return Ok(u8::from(switch).to_string());
    }
    if let Some(number) = value.as_f64() {
        return Ok(number.to_string());
    }
    if let Ok(number) = i128::try_from(value.clone()) {
        return Ok(number.to_string());
    }
    if !Array::is_array(value) && !value.is_instance_of::<js_sys::Uint32Array>() {
        return Err(JsError::new("expected a number, a string or an array of them"));
    }
    let items: Result<Vec<String>, JsError> =
        Array::from(value).iter().map(|it| text_of(&it)).collect();
    Ok(items?.join(", "))
}
