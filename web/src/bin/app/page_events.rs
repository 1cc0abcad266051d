//! What can happen anywhere on the page: shortcuts, pastes and drops.

use std::cell::Cell;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::window;
use wasm_bindgen::prelude::*;
use wavebits_web::store::{Action, Dialog, Look};
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, Event, InputEvent, KeyboardEvent};

use crate::{paste, send, state, teach};

/// A pause this long ends a burst of typing.
const PAUSE_MS: f64 = 700.0;

/// Where a box's selection starts and ends.
type Caret = [Option<f64>; 2];

thread_local! {
    /// When the latest key of a burst came, and where it left the caret.
    static LATEST_KEY: Cell<Option<(f64, Caret)>> = Cell::default();
}

/// Listens for as long as the page lives.
pub fn listen() {
    on("keydown", shortcut);
    on("keydown", leave_presentation);
    on("keydown", turn_slide);
    on("beforeinput", end_burst_if_broken);
    on("input", note_key);
    on("paste", paste_anywhere);
    // Chromium's tab can crash when a text area handles the entry of a file itself.
    on("dragenter", |event| dragged_files(event).is_some());
    on("dragover", |event| dragged_files(event).is_some());
    on("drop", drop_anywhere);
}

/// `handle` gives whether it took the event, which the browser then leaves alone.
fn on(name: &'static str, handle: fn(&Event) -> bool) {
    let listener = move |event: &Event| {
        if handle(event) {
            event.prevent_default();
        }
    };
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), name, options, listener).forget();
}

fn dragged_files(event: &Event) -> Option<DataTransfer> {
    let transfer = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    transfer.types().includes(&"Files".into(), 0).then_some(transfer)
}

fn drop_anywhere(event: &Event) -> bool {
    dragged_files(event).is_some_and(|transfer| paste::open_drop(&transfer))
}

fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.matches(selector).unwrap_or(false))
}

const TEXT_BOX: &str = "textarea, input:not([type=checkbox], [type=file], [type=range])";

fn caret_of(event: &Event) -> Caret {
    let end =
        |name: &str| js_sys::Reflect::get(event.target()?.as_ref(), &name.into()).ok()?.as_f64();
    ["selectionStart", "selectionEnd"].map(end)
}

/// A paste, a cut or a drop is a burst of its own.
fn is_key(event: &Event) -> bool {
    let how = event.dyn_ref::<InputEvent>().map(InputEvent::input_type).unwrap_or_default();
    !how.starts_with("insertFrom") && !how.starts_with("deleteBy")
}

fn note_key(event: &Event) -> bool {
    LATEST_KEY.set(is_key(event).then(|| (event.time_stamp(), caret_of(event))));
    false
}

fn end_burst_if_broken(event: &Event) -> bool {
    let follows = |(time, caret)| event.time_stamp() - time < PAUSE_MS && caret == caret_of(event);
    if !is_key(event) || !LATEST_KEY.get().is_some_and(follows) {
        send(Action::EndBurst);
    }
    false
}

fn shortcut(event: &Event) -> bool {
    let press = event.dyn_ref::<KeyboardEvent>();
    let Some(press) = press.filter(|press| press.ctrl_key() || press.meta_key()) else {
        return false;
    };
    match press.key().to_ascii_lowercase().as_str() {
        "k" => send(Dialog::Search),
        // Text outside the workspace has only the browser's undo.
        _ if event.default_prevented() || is_within(event, "dialog *, [type=search]") => {
            return false;
        }
        "z" if !press.shift_key() => send(Action::Undo),
        "z" | "y" => send(Action::Redo),
        _ => return false,
    }
    true
}

fn leave_presentation(event: &Event) -> bool {
    let is_escape = event.dyn_ref::<KeyboardEvent>().is_some_and(|press| press.key() == "Escape");
    let is_taken = event.default_prevented() || is_within(event, "dialog, dialog *");
    if is_escape && !is_taken && state::current().workspace.presentation.is_some() {
        send(Look::Present(false));
    }
    false
}

/// A clicker sends arrows, or PageUp and PageDown. Arrows are left to any control that uses them.
fn turn_slide(event: &Event) -> bool {
    let is_plain = |press: &&KeyboardEvent| {
        !(press.alt_key() || press.ctrl_key() || press.meta_key() || press.shift_key())
    };
    let Some(press) = event.dyn_ref::<KeyboardEvent>().filter(is_plain) else {
        return false;
    };
    let has_arrows = event.default_prevented()
        || is_within(event, "textarea, select, input:not([type=checkbox])");
    let is_onward = match press.key().as_str() {
        _ if is_within(event, "dialog, dialog *") => return false,
        "PageDown" => true,
        "PageUp" => false,
        "ArrowRight" | "ArrowDown" if !has_arrows => true,
        "ArrowLeft" | "ArrowUp" if !has_arrows => false,
        _ => return false,
    };
    let workspace = &state::current().workspace;
    let presented =
        workspace.teaching().filter(|it| workspace.presentation.is_some() && !it.is_writing);
    presented.and_then(|teaching| teach::turn(teaching, is_onward)).map(send).is_some()
}

fn paste_anywhere(event: &Event) -> bool {
    let data = event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data);
    let Some(data) = data.filter(|_| !is_within(event, TEXT_BOX)) else {
        return false;
    };
    if !paste::open_files(data.files()) {
        paste::open_text(data.get_data("text").unwrap_or_default());
    }
    true
}
