//! What the view's tables and summaries share.

use wasm_bindgen::JsValue;
use wavebits::link::Link;
use wavebits::text;
use wavebits_web::store::{Action, Build, Change};
use yew::prelude::*;

use crate::send;

/// More than the column can show. Laying out the rest of a long name would only take time.
const NAME_CHARACTERS: usize = 160;

/// The cell that names a kernel, and links to it.
pub fn name_cell(name: &str, link: &str) -> Html {
    let shown = match name.char_indices().nth(NAME_CHARACTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    };
    let function_end = shown.find(['<', '(']).filter(|&at| at > 0).unwrap_or(shown.len());
    let (function, signature) = shown.split_at(function_end);
    html! {
        <td>
            <a href={link.to_owned()} title={name.to_owned()}><b>{ function }</b>{ signature }</a>
        </td>
    }
}

/// Shows a kernel's bits. A click that asks for a new tab is left to the browser.
pub fn open_kernel(event: &MouseEvent, link: &str) {
    if event.ctrl_key() || event.meta_key() || event.shift_key() {
        return;
    }
    event.prevent_default();
    match Link::parse(link) {
        Ok(link) => send(Change::Load(link)),
        Err(error) => send(Action::Notify(error)),
    }
}

/// A number with its thousands set apart.
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// What tells two builds of one name apart.
pub fn size_and_time(build: &Build) -> String {
    let time = js_sys::Date::new(&build.time().into());
    let time = String::from(time.to_locale_string("default", &JsValue::UNDEFINED));
    let files = (build.files.len() > 1).then(|| format!("{} files, ", grouped(build.files.len())));
    format!("{}{}, written {time}", files.unwrap_or_default(), size(build.bytes() as u64))
}

fn size(bytes: u64) -> String {
    let units = [(1_000_000_000, "GB"), (1_000_000, "MB"), (1000, "kB")];
    match units.into_iter().find(|&(unit, _)| bytes >= unit) {
        Some((unit, name)) => format!("{}.{} {name}", bytes / unit, bytes % unit * 10 / unit),
        None => text::count(bytes as u32, "byte"),
    }
}
