//! The Files view: a table of the kernels in a binary.

mod baseline;
mod cells;
mod connection;
mod details;
mod differences;
mod kernels;
mod listing;
mod summary;
mod table;
mod toolbar;
mod welcome;

use wavebits_web::store::Files;
use yew::prelude::*;

pub use cells::size_and_time;
pub use connection::Connection;
use listing::Listing;
use welcome::Welcome;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub files: Files,
    pub is_shown: bool,
}

#[component]
pub fn FilesView(&Props { ref files, is_shown }: &Props) -> Html {
    let on_top = files.listed.latest();
    let listings = files.listed.proven.iter().chain(&files.listed.opening).map(|open| {
        let is_shown = is_shown && Some(open) == on_top;
        let baseline =
            files.baseline.latest().filter(|_| Some(open) == files.listed.proven.as_ref()).cloned();
        html! { <Listing key={open.serial} open={open.clone()} {baseline} {is_shown} /> }
    });
    html! {
        <div id="files" hidden={!is_shown}>
            // The key gives each file its own worker, for as long as the store has the file.
            <>{ for listings }</>
            if is_shown && on_top.is_none() { <Welcome /> }
        </div>
    }
}
