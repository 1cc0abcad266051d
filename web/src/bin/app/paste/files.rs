//! Opening one file or several, and choosing among them.

use std::rc::Rc;

use wavebits::limits::text::{self as limits, INPUT_BYTES};
use wavebits::{Diagnostic, text};
use wavebits_web::store::paste::{Dropped, GivenFile, Job, MOST_BYTES_IN_PAGE, Settings, Source};
use wavebits_web::store::{Action, Build, FilesAction, Input, PasteAction};
use web_sys::FileList;
use yew::prelude::*;

use super::reading::{as_file, read_text};
use super::remote;
use crate::components::Choice;
use crate::files::size_and_time;
use crate::{browser, drops, send, sending, state};

/// Gives whether there were any.
pub fn open_files(list: Option<FileList>) -> bool {
    let given = drops::given(list);
    let has_any = !given.is_empty();
    if has_any {
        drops::spawn(open_all(given));
    }
    has_any
}

pub async fn open_all(all: Vec<GivenFile>) -> Result<(), Diagnostic> {
    if supply_includes(&all) {
        return Ok(());
    }
    let openable = drops::openable(&all).await?;
    if openable.is_empty() {
        return Err(Diagnostic::error("unreadable-file", "the folder is empty"));
    }
    open(Dropped { openable: openable.into(), all: all.into(), chosen: 0 }).await
}

/// When the last input asks for one of these files, it is read again with them.
fn supply_includes(new: &[GivenFile]) -> bool {
    let store = state::current();
    let on_show = store.workspace.paste_on_show().map(|paste| paste.input);
    let is_waiting = |input: &&Rc<Input>| new.iter().any(|given| input.lacks(&given.file.name()));
    let Some(input) = [&store.paste_box].into_iter().chain(&on_show).find(is_waiting) else {
        return false;
    };
    let Some((main, old)) = files_of(input) else {
        return false;
    };
    let others = new.iter().chain(old).cloned().collect();
    remote::read(Job { main, others, settings: input.settings.clone() }, Action::Paste);
    true
}

/// The input as a file, and those that came with it.
fn files_of(input: &Input) -> Option<(GivenFile, &[GivenFile])> {
    match &input.source {
        Source::Text(text) => Some((as_file(text, &input.settings)?, &[])),
        Source::File { main, others, .. } => Some((main.clone(), others)),
    }
}

/// Reads a dump again, with the binary that its waves ran.
pub fn supply_binary(input: &Input, list: Option<FileList>) {
    let (Some(binary), Some((main, _))) = (drops::given(list).pop(), files_of(input)) else {
        return;
    };
    let settings = Settings { binary: Some(binary.path.clone()), ..input.settings.clone() };
    let job = Job { main, others: [binary].into(), settings };
    remote::read(job, |input| PasteAction::Reread(input).into());
}

/// Binaries and folders go to the Files view, and all else is read like a paste.
async fn open(dropped: Dropped) -> Result<(), Diagnostic> {
    let (build, is_listed) = dropped.openable[dropped.chosen].clone();
    let others = dropped.all.clone();
    send(Action::ListFiles(Some(dropped).filter(|dropped| dropped.openable.len() > 1)));
    if is_listed {
        remote::cancel();
        send(FilesAction::Open(build));
        return Ok(());
    }
    let (main, sidecar) = build.files[0].clone();
    let file = &main.file;
    if file.size() > INPUT_BYTES as f64 {
        return Err(limits::exceeded("bytes of text", INPUT_BYTES));
    }
    let assumed = Settings::assuming(state::current().workspace.target());
    let settings = Settings { file: Some(main.path.clone()), sidecar, ..assumed };
    // Plain text that stands alone can be edited in the box, and is saved.
    if file.size() <= MOST_BYTES_IN_PAGE as f64 {
        let bytes = browser::bytes_of(file).await.map_err(|_| drops::unreadable())?;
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
    let mut names: Vec<&str> = dropped.openable.iter().map(|(build, _)| &*build.name).collect();
    names.sort_unstable();
    let repeats = names.windows(2).any(|pair| pair[0] == pair[1]);
    let label = |((build, _), number): (&(Build, bool), usize)| match repeats {
        true => format!("{number}: {}, {}", text::printable(&build.name), size_and_time(build)),
        false => text::printable(&build.name),
    };
    let options: Vec<String> = dropped.openable.iter().zip(1..).map(label).collect();
    let onchange = {
        let dropped = dropped.clone();
        move |chosen| drops::spawn(open(Dropped { chosen, ..dropped.clone() }))
    };
    let summary = format!("{} of {} that came together", dropped.chosen + 1, options.len());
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
                    if let Some(action) = comparison(&dropped.openable) {
                        <button class="small" onclick={sending(action)}>
                            { "Compare the two" }
                        </button>
                    }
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

/// Two builds with whatever came along, or just two files. The one written first is the baseline.
fn comparison(openable: &[(Build, bool)]) -> Option<FilesAction> {
    let wanted = openable.iter().filter(|(_, is_listed)| *is_listed || openable.len() == 2);
    let mut builds: Vec<Build> = wanted.map(|(build, _)| build.clone()).collect();
    builds.sort_by(|a, b| a.time().total_cmp(&b.time()));
    let [older, newer] = builds.try_into().ok()?;
    Some(FilesAction::Compare { older, newer })
}
