//! Small services of the browser.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, Element, Event, HtmlAnchorElement, HtmlElement, ScrollIntoViewOptions,
    ScrollLogicalPosition, Url,
};
use yew::prelude::*;

/// The value of the input, text area or select that an event came from.
pub fn value_of(event: &Event) -> String {
    let value =
        event.target().and_then(|target| js_sys::Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

/// An attribute of the event's target, or of the nearest element around it that has one.
pub fn attribute_near(event: &Event, name: &str) -> Option<String> {
    let target: Element = event.target()?.dyn_into().ok()?;
    target.closest(&format!("[{name}]")).ok()??.get_attribute(name)
}

/// Opens the page's file picker.
pub fn choose_file() {
    if let Some(input) = document().get_element_by_id("file") {
        input.unchecked_into::<HtmlElement>().click();
    }
}

pub fn rem_pixels() -> Option<f64> {
    let style = window().get_computed_style(&gloo_utils::document_element()).ok()??;
    Some(js_sys::parse_float(&style.get_property_value("font-size").ok()?))
}

/// Scrolls no further than it takes to show the element.
pub fn scroll_to(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Whether a media query holds. The component draws again when that changes.
#[hook]
pub fn use_media(query: &'static str) -> bool {
    let redraw = use_force_update();
    let watched = use_memo(query, |query| {
        let list = window().match_media(query).ok()??;
        let listener = EventListener::new(&list, "change", move |_| redraw.force_update());
        Some((list, listener))
    });
    Option::as_ref(&watched).is_some_and(|(list, _)| list.matches())
}

/// Whether it worked: a page served over plain HTTP has no clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    download_blob(name, &Blob::new_with_u8_array_sequence(&parts)?)
}

pub fn download_blob(name: &str, blob: &Blob) -> Result<(), JsValue> {
    const LONG_ENOUGH_TO_START_MS: u32 = 60_000;
    let url = Url::create_object_url_with_blob(blob)?;
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(LONG_ENOUGH_TO_START_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}

pub async fn bytes_of(blob: &Blob) -> Result<Vec<u8>, JsValue> {
    Ok(js_sys::Uint8Array::new(&JsFuture::from(blob.array_buffer()).await?).to_vec())
}

/// Tells the scripts in `web/js`.
pub fn announce(name: &str) {
    if let Ok(event) = Event::new(name) {
        drop(window().dispatch_event(&event));
    }
}

/// After a panic this module can do no more, so the page's script takes over and says so.
pub fn report_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        announce("wavebits-panic");
    }));
}
