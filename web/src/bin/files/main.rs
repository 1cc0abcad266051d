//! The Files view: a table of the kernels in a binary. Loaded on first use.

mod connection;
mod details;
mod listing;
#[path = "../reader/protocol.rs"]
mod protocol;
mod summary;
mod table;
mod toolbar;
mod welcome;

use wasm_bindgen::prelude::*;
use wavebits_web::island::{self, Props};
use yew::prelude::*;

use listing::Listing;
use welcome::Welcome;

#[component]
fn View(Props { link, request, .. }: &Props) -> Html {
    // The key gives each file its own worker, and ends the one before.
    let listing = request
        .file
        .clone()
        .map(|file| html! { <Listing key={request.serial} {file} link={link.clone()} /> });
    html! { <>{ listing.unwrap_or_else(|| html! { <Welcome /> }) }</> }
}

/// A number with its thousands set apart.
fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[wasm_bindgen]
pub fn mount(host: web_sys::Element, open: js_sys::Function) -> JsValue {
    island::mount::<View>(host, open)
}

fn main() {}
