//! Islands: parts of the page that are wasm modules of their own, loaded on first use.
//!
//! An island is a binary whose exported `mount` calls [`mount`]. The app loads `NAME.js` and
//! `NAME.css`, mounts it in `#NAME`, and from then on the two talk in links.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{Element, File};
use yew::AppHandle;
use yew::prelude::*;

use crate::browser;

/// Something that the user asked of an island.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    /// Rises with each request, so that the same one can be made twice. 0 is none yet.
    pub serial: u32,
    /// Such as `share`, `search` or `file`: an element's `data-request` up to its first colon.
    pub name: String,
    /// What follows that colon, or the text of a paste.
    pub text: String,
    pub file: Option<File>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The page's whole state, as a URL fragment.
    pub link: AttrValue,
    /// The latest request.
    pub request: Request,
    /// Makes the page show a link. One without teaching keys leaves the current lesson.
    pub open: Callback<String>,
    /// Replaces the state as an edit: the lesson stays, and a run of edits is one step to undo.
    pub edit: Callback<String>,
}

/// Gives the function through which the app sends the link and each request.
pub fn mount<View: BaseComponent<Properties = Props>>(
    host: Element,
    open: js_sys::Function,
) -> JsValue {
    browser::report_panics();
    let sender = |is_edit: bool| {
        let open = open.clone();
        Callback::from(move |link: String| {
            drop(open.call2(&JsValue::NULL, &link.into(), &is_edit.into()))
        })
    };
    let (open, edit) = (sender(false), sender(true));
    let mounted: RefCell<Option<AppHandle<View>>> = RefCell::default();
    let update =
        move |link: String, serial: u32, name: String, text: String, file: Option<File>| {
            let request = Request { serial, name, text, file };
            let props =
                Props { link: link.into(), request, open: open.clone(), edit: edit.clone() };
            match &mut *mounted.borrow_mut() {
                Some(handle) => handle.update(props),
                empty => {
                    *empty = Some(
                        yew::Renderer::<View>::with_root_and_props(host.clone(), props).render(),
                    )
                }
            }
        };
    Closure::<dyn Fn(String, u32, String, String, Option<File>)>::new(update).into_js_value()
}
