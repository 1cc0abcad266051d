//! The files of a drop, with those inside its folders.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wavebits::Diagnostic;
use wavebits::limits::text::{self as limits, INCLUDED_FILES};
use wavebits_web::store::paste::GivenFile;
use web_sys::{DataTransfer, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::files;
use crate::drops;

/// Gives whether it held any files.
pub fn open_drop(transfer: &DataTransfer) -> bool {
    // The entries are gone once the event is over, so they are taken now.
    let items = transfer.items();
    let entry = |index| items.get(index)?.webkit_get_as_entry().ok()?;
    let entries: Vec<FileSystemEntry> = (0..items.length()).filter_map(entry).collect();
    if !entries.iter().any(FileSystemEntry::is_directory) {
        return files::open_files(transfer.files());
    }
    drops::spawn(async move { files::open_all(walk(entries).await?).await });
    true
}

async fn walk(mut pending: Vec<FileSystemEntry>) -> Result<Vec<GivenFile>, Diagnostic> {
    let mut found = Vec::new();
    while let Some(entry) = pending.pop() {
        if found.len() + pending.len() > INCLUDED_FILES {
            return Err(limits::exceeded("files at once", INCLUDED_FILES));
        }
        if entry.is_file() {
            drops::report_progress(found.len() + 1);
            let path = entry.full_path().trim_start_matches('/').to_owned();
            let entry: FileSystemFileEntry = entry.unchecked_into();
            let file = answer(|done, failed| entry.file_with_callback_and_callback(done, failed));
            found.push(GivenFile { path, file: file.await?.unchecked_into() });
        } else if !entry.name().starts_with('.') {
            pending.extend(children(&entry.unchecked_into()).await?);
        }
    }
    found.sort_by_key(|given| given.path.clone());
    Ok(found)
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, Diagnostic> {
    let reader = folder.create_reader();
    let mut all = Vec::new();
    loop {
        let batch = answer(|done, failed| {
            _ = reader.read_entries_with_callback_and_callback(done, failed);
        });
        let batch: Array = batch.await?.unchecked_into();
        if batch.length() == 0 || all.len() > INCLUDED_FILES {
            return Ok(all);
        }
        all.extend(batch.iter().map(JsCast::unchecked_into));
    }
}

/// What a call with a callback for success and one for failure gives.
async fn answer(mut call: impl FnMut(&Function, &Function)) -> Result<JsValue, Diagnostic> {
    let promise = Promise::new(&mut |done, failed| call(&done, &failed));
    JsFuture::from(promise).await.map_err(|_| drops::unreadable())
}
