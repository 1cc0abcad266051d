//! Decoding, encoding and editing a structure of any kind.

use wasm_bindgen::prelude::*;
use wavebits::read::{asm, paste, request};
use wavebits::{Diagnostic, Document, Report, kinds, report};

use crate::values::{self, Thrown, string, to_js};

fn report_on(document: Result<Document, Diagnostic>) -> Thrown<JsValue> {
    to_js(&document.map_or_else(Report::from, |document| document.report()))
}

/// Explains a structure, given as 32-bit words, as bytes, or as text that holds it.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn decode(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: JsValue,
    #[wasm_bindgen(
        unchecked_param_type = "number | number[] | Uint32Array | Uint8Array | ArrayBuffer | string"
    )]
    bits: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] target: JsValue,
) -> Thrown<JsValue> {
    let (kind, target) = (&string("kind", &kind)?, &string("target", &target)?);
    if let Some(bytes) = values::bytes(&bits) {
        let decode = |target| Document::decode(kind, target, &bytes);
        return report_on(target.parse().and_then(decode));
    }
    let report = match bits.as_string() {
        Some(text) => decode_text(kind, &text, target),
        None => decode_words(kind, &values::as_typed("bits", &bits)?, target),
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
    Ok(report::of(&report::chosen(paste::read(text, &options), 0)))
}

/// Builds a structure from an operand as assembly writes it, or from named values and fields.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn encode(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string | Record<string, Setting>")] settings: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] target: JsValue,
) -> Thrown<JsValue> {
    let (kind, target) = (&string("kind", &kind)?, &string("target", &target)?);
    if let Some(text) = settings.as_string() {
        let encode = |kind| {
            let options = asm::Options { target: target.parse()?, ..asm::Options::default() };
            Ok(report::of(&request::encode(kind, &text, &options)))
        };
        return to_js(&kinds::named(kind).and_then(encode).unwrap_or_else(Report::from));
    }
    let settings = values::settings("settings", &settings)?;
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
    #[wasm_bindgen(unchecked_param_type = "string")] link: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Record<string, number | boolean | string>")]
    fields: JsValue,
) -> Thrown<JsValue> {
    let fields = values::settings("fields", &fields)?;
    report_on(Document::from_link(&string("link", &link)?).and_then(|mut document| {
        for (name, bits) in fields {
            document.set_field(&name, bits)?;
        }
        Ok(document)
    }))
}
