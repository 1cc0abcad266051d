//! The Files view: a table of the kernels in a binary.

mod baseline;
mod connection;
mod details;
mod differences;
mod kernels;
mod listing;
#[path = "../../reader/protocol.rs"]
mod protocol;
mod summary;
mod table;
mod toolbar;
mod welcome;

use wavebits::link::Link;
use wavebits_web::store::{Action, Change, Files};
use yew::prelude::*;

use crate::send;
pub use connection::Connection;
use listing::Listing;
pub use protocol::{Reply, Request};
use welcome::Welcome;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub files: Files,
    pub is_shown: bool,
}

#[component]
pub fn FilesView(&Props { ref files, is_shown }: &Props) -> Html {
    let on_top = files.opening.as_ref().or(files.listed.as_ref());
    let listings = files.listed.iter().chain(&files.opening).map(|open| {
        let is_shown = is_shown && Some(open) == on_top;
        let baseline = files.baseline.clone().filter(|_| Some(open) == files.listed.as_ref());
        html! { <Listing key={open.serial} open={open.clone()} {baseline} {is_shown} /> }
    });
    html! {
        <div id="files" hidden={!is_shown}>
            // The key gives each file its own worker, for as long as the store has the file.
            { for listings }
            if is_shown && on_top.is_none() { <Welcome /> }
        </div>
    }
}

/// Shows a kernel's bits. A click that asks for a new tab is left to the browser.
fn open_kernel(event: &MouseEvent, link: &str) {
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
fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
