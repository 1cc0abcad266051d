//! What the view's tables and summaries share.

use wavebits::link::Link;
use wavebits_web::store::{Action, Change};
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
