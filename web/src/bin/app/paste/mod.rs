//! Ways in: the paste box, Ctrl+V and files, and the banner that says how a paste was read.

mod banner;
mod dialog;

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::limits::text::{self as limits, INPUT_BYTES};
use wavebits::read::object;
use wavebits_web::store::{Action, FilesAction, Input};
use web_sys::{File, FileList};

pub use banner::Banner;
pub use dialog::PasteDialog;

use crate::{browser, send, state};

/// Bytes that tell a binary from text.
const ENOUGH_TO_TELL: i32 = 64;

pub fn open_text(text: String) {
    open_bytes(text.into_bytes());
}

fn open_bytes(bytes: Vec<u8>) {
    let assumed = state::current().workspace.target();
    send(Action::Paste(Rc::new(Input::new(bytes, String::new(), assumed))));
}

/// Gives whether there were any.
pub fn open_files(files: Option<FileList>) -> bool {
    let Some(file) = files.and_then(|files| files.get(0)) else {
        return false;
    };
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(error) = open_file(file).await {
            send(Action::Notify(error));
        }
    });
    true
}

/// Binaries go to the Files view, and all else is read like a paste.
async fn open_file(file: File) -> Result<(), Diagnostic> {
    let unreadable =
        |_| Diagnostic::error("unreadable-file", "the browser could not read this file");
    let head = file.slice_with_i32_and_i32(0, ENOUGH_TO_TELL).map_err(unreadable)?;
    if object::is_binary(&browser::bytes_of(&head).await.map_err(unreadable)?) {
        send(FilesAction::Open(file));
        return Ok(());
    }
    if file.size() > INPUT_BYTES as f64 {
        return Err(limits::exceeded("bytes of text", INPUT_BYTES));
    }
    open_bytes(browser::bytes_of(&file).await.map_err(unreadable)?);
    Ok(())
}
