//! What can happen anywhere on the page: shortcuts, pastes, drops and a new address.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::window;
use wasm_bindgen::prelude::*;
use wavebits_web::browser;
use web_sys::{ClipboardEvent, DragEvent, Element, Event, File, KeyboardEvent};

use crate::script;
use crate::state::{Action, Sender, View};

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Listens for as long as the page lives.
pub fn listen(send: &Sender) {
    let on = |name: &'static str, handle: fn(&Event, &Sender) -> Option<()>| {
        let (send, options) = (send.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&window(), name, options, move |event| {
            handle(event, &send);
        })
        .forget();
    };
    on("hashchange", |_, send| {
        send.dispatch(Action::Open(fragment()));
        None
    });
    on("keydown", shortcut);
    on("paste", paste);
    on("click", request);
    on("dragover", |event, _| carries_files(event).then(|| event.prevent_default()));
    on("drop", |event, send| {
        let file = event.dyn_ref::<DragEvent>()?.data_transfer()?.files()?.get(0)?;
        event.prevent_default();
        open_file(file, send.clone());
        None
    });
    let send = send.clone();
    let from_island = move |link: String, is_edit: bool| {
        send.dispatch(if is_edit { Action::Replace(link) } else { Action::Open(link) })
    };
    script::on_island_link(Closure::<dyn Fn(String, bool)>::new(from_island).into_js_value());
}

fn carries_files(event: &Event) -> bool {
    let transfer = event.dyn_ref::<DragEvent>().and_then(DragEvent::data_transfer);
    transfer.is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
}

fn is_typing(event: &Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| {
        target.matches("textarea, input:not([type=checkbox], [type=file])").unwrap_or(false)
    })
}

fn shortcut(event: &Event, send: &Sender) -> Option<()> {
    let press =
        event.dyn_ref::<KeyboardEvent>().filter(|press| press.ctrl_key() || press.meta_key())?;
    match press.key().to_ascii_lowercase().as_str() {
        "k" => script::ask_island("teach", "search", "", None),
        // A text field has its own undo.
        _ if is_typing(event) => return None,
        "z" if !press.shift_key() => send.dispatch(Action::Undo),
        "z" | "y" => send.dispatch(Action::Redo),
        _ => return None,
    }
    event.prevent_default();
    None
}

fn paste(event: &Event, send: &Sender) -> Option<()> {
    let data = event.dyn_ref::<ClipboardEvent>().filter(|_| !is_typing(event))?.clipboard_data()?;
    match data.files().and_then(|files| files.get(0)) {
        Some(file) => open_file(file, send.clone()),
        None => script::ask_island("paste", "text", &data.get_data("text").ok()?, None),
    }
    None
}

/// Any element can ask for a dialog, with `data-request="name"` or `"name:text"`.
fn request(event: &Event, _: &Sender) -> Option<()> {
    let request = browser::attribute_near(event, "data-request")?;
    let (name, text) = request.split_once(':').unwrap_or((&request, ""));
    script::ask_island(if name == "paste" { name } else { "teach" }, name, text, None);
    None
}

/// Binaries go to the Files view, and all else is read like a paste.
pub fn open_file(file: File, send: Sender) {
    const ENOUGH_TO_TELL: i32 = 64;
    wasm_bindgen_futures::spawn_local(async move {
        let head = match file.slice_with_i32_and_i32(0, ENOUGH_TO_TELL) {
            Ok(blob) => browser::bytes_of(&blob).await.unwrap_or_default(),
            Err(_) => Vec::new(),
        };
        let is_binary = wavebits::read::object::is_binary(&head);
        if is_binary {
            send.dispatch(Action::Show(View::Files));
        }
        script::ask_island(if is_binary { "files" } else { "paste" }, "file", "", Some(file));
    });
}
