//! Opening one file or several, and choosing among them.

use std::rc::Rc;

use wavebits::limits::text::{self as limits, INCLUDED_FILES, INPUT_BYTES};
use wavebits::read::object;
use wavebits::{Diagnostic, text};
use wavebits_web::store::paste::{Dropped, GivenFile, Job, MOST_BYTES_IN_PAGE, Settings, Source};
use wavebits_web::store::{Action, FilesAction, Input};
use web_sys::{File, FileList};
use yew::prelude::*;

use super::reading::{as_file, read_text};
use super::remote;
use crate::components::Choice;
use crate::{browser, send, sending, state};

/// Bytes that tell a binary from text.
const ENOUGH_TO_TELL: i32 = 64;

/// Files that are only there to be included, and those to open first.
const INCLUDES: [&str; 3] = [".inc", ".h", ".include"];
const ASSEMBLY: [&str; 2] = [".s", ".asm"];

pub fn unreadable() -> Diagnostic {
    Diagnostic::error("unreadable-file", "the browser could not read this file")
}

/// Gives whether there were any.
pub fn open_files(list: Option<FileList>) -> bool {
    let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    let given: Vec<GivenFile> =
        files.map(|file| GivenFile { path: path_of(&file), file }).collect();
    let has_any = !given.is_empty();
    if has_any {
        open_all(given);
    }
    has_any
}

/// A file from a chosen folder knows its place in it.
fn path_of(file: &File) -> String {
    let in_folder = js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok();
    let in_folder = in_folder.and_then(|path| path.as_string()).filter(|path| !path.is_empty());
    in_folder.unwrap_or_else(|| file.name())
}

pub fn open_all(all: Vec<GivenFile>) {
    if all.is_empty() {
        return send(Action::Notify(Diagnostic::error("unreadable-file", "the folder is empty")));
    }
    if all.len() > INCLUDED_FILES {
        return send(Action::Notify(limits::exceeded("files at once", INCLUDED_FILES)));
    }
    if supply_includes(&all) {
        return;
    }
    let has_ending = |given: &GivenFile, endings: &[&str]| {
        endings.iter().any(|ending| given.path.to_ascii_lowercase().ends_with(ending))
    };
    let mut openable = all.clone();
    if !all.iter().all(|given| has_ending(given, &INCLUDES)) {
        openable.retain(|given| !has_ending(given, &INCLUDES));
    }
    openable.sort_by_key(|given| !has_ending(given, &ASSEMBLY));
    choose(Dropped { openable: openable.into(), all: all.into(), chosen: 0 });
}

/// When the last input asks for one of these files, it is read again with them.
fn supply_includes(new: &[GivenFile]) -> bool {
    let store = state::current();
    let on_show = store.workspace.paste_on_show().map(|paste| paste.input);
    let is_waiting = |input: &&Rc<Input>| new.iter().any(|given| input.lacks(&given.file.name()));
    let Some(input) = [&store.paste_box].into_iter().chain(&on_show).find(is_waiting) else {
        return false;
    };
    let (main, old) = match &input.source {
        Source::Text(text) => (as_file(text, &input.settings), &[][..]),
        Source::File { main, others, .. } => (Some(main.clone()), &others[..]),
    };
    let Some(main) = main else {
        return false;
    };
    let others = new.iter().chain(old).cloned().collect();
    remote::read(Job { main, others, settings: input.settings.clone() }, Action::Paste);
    true
}

fn choose(dropped: Dropped) {
    let main = dropped.openable[dropped.chosen].clone();
    let others = dropped.all.clone();
    send(Action::ListFiles(Some(dropped).filter(|dropped| dropped.openable.len() > 1)));
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(error) = open(main, others).await {
            send(Action::Notify(error));
        }
    });
}

/// Binaries go to the Files view, and all else is read like a paste.
async fn open(main: GivenFile, others: Rc<[GivenFile]>) -> Result<(), Diagnostic> {
    let file = &main.file;
    let head = file.slice_with_i32_and_i32(0, ENOUGH_TO_TELL).map_err(|_| unreadable())?;
    if object::is_binary(&browser::bytes_of(&head).await.map_err(|_| unreadable())?) {
        remote::cancel();
        send(FilesAction::Open(main.file));
        return Ok(());
    }
    if file.size() > INPUT_BYTES as f64 {
        return Err(limits::exceeded("bytes of text", INPUT_BYTES));
    }
    let assumed = Settings::assuming(state::current().workspace.target());
    let settings = Settings { file: Some(main.path.clone()), ..assumed };
    // Plain text that stands alone can be edited in the box, and is saved.
    if file.size() <= MOST_BYTES_IN_PAGE as f64 {
        let bytes = browser::bytes_of(file).await.map_err(|_| unreadable())?;
        let needs_others =
            |text: &str| others.len() > 1 && text.to_ascii_lowercase().contains(".include");
        let plain = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
        if let Some(text) = plain.filter(|text| !needs_others(text)) {
            read_text(text, settings, Action::Paste);
            return Ok(());
        }
    }
    remote::read(Job { main, others, settings }, Action::Paste);
    Ok(())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dropped: Dropped,
}

/// Files that came together are opened one at a time.
#[component]
pub fn FileChooser(Props { dropped }: &Props) -> Html {
    let options: Vec<String> =
        dropped.openable.iter().map(|given| text::printable(&given.path)).collect();
    let onchange = {
        let dropped = dropped.clone();
        move |chosen| choose(Dropped { chosen, ..dropped.clone() })
    };
    let mut summary = format!("{} of {} that came together", dropped.chosen + 1, options.len());
    if let included @ 1.. = dropped.all.len() - options.len() {
        summary += &format!(", with {} to include", text::count(included as u32, "file"));
    }
    html! {
        <div class="banner" data-testid="dropped">
            <div>
                <div class="row">
                    <Choice<String>
                        label="File to open"
                        {options}
                        chosen={dropped.chosen}
                        {onchange}
                    />
                    <span class="muted">{ summary }</span>
                </div>
            </div>
            <button
                class="quiet"
                aria-label="Close the list"
                onclick={sending(Action::ListFiles(None))}
            >
                { "✕" }
            </button>
        </div>
    }
}
