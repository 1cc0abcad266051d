//! Keeps the address, the browser's history and session storage in step with the store.

use std::cell::{Cell, RefCell};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::{document, history, window};
use wasm_bindgen::JsValue;
use wavebits::Diagnostic;
use wavebits::link::Link;
use wavebits_web::store::{Action, Look, Move, Place, Store, Workspace};
use web_sys::Storage;

use crate::state;

/// Browsers ration changes of address: Safari throws, and others ignore them.
const RETRY_MS: u32 = 1000;
/// Saving waits for a pause, or for the page to be left. So does a long address, which is slow.
const PAUSE_MS: u32 = 300;
const LONG_ADDRESS_BYTES: usize = 10_000;

thread_local! {
    static ADDRESS_TIMER: RefCell<Option<Timeout>> = RefCell::default();
    static SAVE_TIMER: RefCell<Option<Timeout>> = RefCell::default();
    static ADDRESS_IS_LONG: Cell<bool> = Cell::default();
    static SAVE_FAILED: Cell<bool> = Cell::default();
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Frames share their tab's storage and history with the host page, so they leave both alone.
pub fn is_framed() -> bool {
    window().top().ok().flatten().is_some_and(|top| top != window())
}

fn storage() -> Option<Storage> {
    window().session_storage().ok().flatten().filter(|_| !is_framed())
}

/// Other copies of the site may share this origin.
fn storage_key() -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("wavebits workspace {}", path.trim_end_matches("index.html"))
}

/// Restores the workspace, and opens the address on top of it.
pub fn start() {
    let saved = storage().and_then(|storage| storage.get_item(&storage_key()).ok()?);
    let restored = saved.as_deref().and_then(Store::restore);
    let is_fresh = restored.is_none();
    // The clock is above any serial that an earlier page left in the history.
    let fresh = || Store::new(Workspace::new(js_sys::Date::now() as u64));
    state::replace(restored.unwrap_or_else(fresh));
    state::follow_with(follow);
    // An entry from a release that saved version 1 holds a number, and its work is on show.
    let is_numbered = history().state().is_ok_and(|state| state.as_f64().is_some());
    if is_numbered && !is_fresh {
        write_address_after(0);
    } else {
        arrive();
    }
    if is_fresh {
        let mut store = Store::clone(&state::current());
        store.forget_past();
        state::replace(store);
    }
    EventListener::new(&window(), "popstate", |_| arrive()).forget();
    EventListener::new(&window(), "pagehide", |_| save()).forget();
    EventListener::new(&document(), "visibilitychange", |_| save()).forget();
}

fn arrive() {
    // What was waiting belongs to the entry that has just been left.
    ADDRESS_TIMER.take();
    let link = fragment();
    let stamp = history().state().ok().and_then(|state| state.as_string());
    state::send(match stamp.and_then(|stamp| serde_json::from_str::<Place>(&stamp).ok()) {
        Some(place) => Look::Return { link, place }.into(),
        None => Action::Open(link),
    });
}

/// Called after each action.
fn follow(before: &Store, movement: Move) {
    match movement {
        Move::Push if !is_framed() => {
            if ADDRESS_TIMER.take().is_some() {
                replace_address(before);
            }
            let store = state::current();
            let address = store.workspace.address();
            if history().push_state_with_url(&stamp(&store), "", Some(&address)).is_err() {
                write_address_after(RETRY_MS);
            }
        }
        Move::Push | Move::Replace if ADDRESS_IS_LONG.get() => write_address_after(PAUSE_MS),
        Move::Push | Move::Replace => write_address_after(0),
        Move::Stay => {}
    }
    SAVE_TIMER.set(Some(Timeout::new(PAUSE_MS, save)));
}

fn stamp(store: &Store) -> JsValue {
    serde_json::to_string(&store.workspace.place()).unwrap_or_default().into()
}

/// Gives whether the browser took it.
fn replace_address(store: &Store) -> bool {
    let address = store.workspace.address();
    ADDRESS_IS_LONG.set(address.len() > LONG_ADDRESS_BYTES);
    let result = history().replace_state_with_url(&stamp(store), "", Some(&address));
    result.is_ok() && fragment() == address
}

fn write_address_after(delay_ms: u32) {
    let write = || {
        ADDRESS_TIMER.take();
        if !replace_address(&state::current()) {
            write_address_after(RETRY_MS);
        }
    };
    ADDRESS_TIMER.set(Some(Timeout::new(delay_ms, write)));
}

fn save() {
    let Some(storage) = storage() else {
        return;
    };
    let failed = storage.set_item(&storage_key(), &state::current().save()).is_err();
    if failed {
        // Older work must not come back in place of what the address holds.
        _ = storage.remove_item(&storage_key());
    }
    let failed_before = SAVE_FAILED.replace(failed);
    if failed && !failed_before {
        let message = "the browser has no room to save this much work, so a reload keeps only \
                       what the address holds";
        state::send(Action::Notify(Diagnostic::warning("not-saved", message)));
    }
}

/// A whole URL for a link.
pub fn url_of(link: &Link) -> String {
    let here = window().location().href().unwrap_or_default();
    let page = here.split('#').next().unwrap_or_default();
    format!("{page}{link}")
}
