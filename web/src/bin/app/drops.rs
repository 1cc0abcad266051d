//! Sorts files that came together into what can be opened: folders of kernels, and single files.

use std::collections::BTreeMap;
use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::limits::text::{self as limits, INCLUDED_FILES};
use wavebits::read::object;
use wavebits::read::triton::Sidecar;
use wavebits_web::store::paste::{ENOUGH_TO_TELL, GivenFile};
use wavebits_web::store::{Action, Build, FilesAction};
use web_sys::{File, FileList};

use crate::{browser, send};

/// Files that are only there to be included, and those to open first.
const INCLUDES: [&str; 3] = [".inc", ".h", ".include"];
const ASSEMBLY: [&str; 2] = [".s", ".asm"];
const FILES_BETWEEN_REPORTS: usize = 100;

pub fn unreadable() -> Diagnostic {
    Diagnostic::error("unreadable-file", "the browser could not read this file")
}

pub fn given(list: Option<FileList>) -> Vec<GivenFile> {
    let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    files.map(|file| GivenFile { path: path_of(&file), file }).collect()
}

/// A file from a chosen folder knows its place in it.
fn path_of(file: &File) -> String {
    let in_folder = js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok();
    let in_folder = in_folder.and_then(|path| path.as_string()).filter(|path| !path.is_empty());
    in_folder.unwrap_or_else(|| file.name())
}

/// Runs in the background, and says why if it fails.
pub fn spawn(work: impl Future<Output = Result<(), Diagnostic>> + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(error) = work.await {
            send(Action::Busy(None));
            send(Action::Notify(error));
        }
    });
}

pub fn open_baseline(all: Vec<GivenFile>) {
    spawn(async move {
        if let Some((build, _)) = openable(&all).await?.into_iter().next() {
            send(FilesAction::SetBaseline(build));
        }
        Ok(())
    });
}

pub fn report_progress(count: usize) {
    if count % FILES_BETWEEN_REPORTS == 1 {
        send(Action::Busy(Some(format!("Looking through the files: {count} so far…").into())));
    }
}

/// Folders of kernels come first, and then assembly. Each says whether it opens as a list.
pub async fn openable(all: &[GivenFile]) -> Result<Vec<(Build, bool)>, Diagnostic> {
    if all.len() > INCLUDED_FILES {
        return Err(limits::exceeded("files at once", INCLUDED_FILES));
    }
    let by_path: BTreeMap<&str, &GivenFile> = all.iter().map(|it| (&*it.path, it)).collect();
    let mut folders: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    let (mut singles, mut sidecars) = (Vec::new(), Vec::new());
    for (index, given) in all.iter().enumerate() {
        report_progress(index);
        let start =
            given.file.slice_with_i32_and_i32(0, ENOUGH_TO_TELL).map_err(|_| unreadable())?;
        let is_binary =
            object::is_binary(&browser::bytes_of(&start).await.map_err(|_| unreadable())?);
        let mut sidecar = Sidecar::default();
        if let Some(json) = Sidecar::path_for(&given.path).and_then(|path| by_path.get(&*path)) {
            let text = browser::bytes_of(&json.file).await.map_err(|_| unreadable())?;
            sidecar = Sidecar::parse(&json.path, &String::from_utf8_lossy(&text))?;
            sidecars.push(&json.path);
        }
        // Triton's text counts only where its binary is missing.
        let binary = given.path.strip_suffix(".amdgcn").map(|stem| format!("{stem}.hsaco"));
        let stands_in = binary.is_some_and(|path| !by_path.contains_key(&*path));
        match given.path.split_once('/').filter(|_| is_binary || stands_in) {
            Some((folder, _)) => folders.entry(folder).or_default().push((given.clone(), sidecar)),
            None => {
                let files = Rc::new([(given.clone(), sidecar)]);
                singles.push((Build { name: given.path.clone(), files }, is_binary));
            }
        }
    }
    send(Action::Busy(None));

    let has_ending = |(build, _): &(Build, bool), endings: &[&str]| {
        endings.iter().any(|ending| build.name.to_ascii_lowercase().ends_with(ending))
    };
    singles.retain(|(build, _)| !sidecars.contains(&&build.name));
    if !folders.is_empty() || !singles.iter().all(|it| has_ending(it, &INCLUDES)) {
        singles.retain(|it| !has_ending(it, &INCLUDES));
    }
    singles.sort_by_key(|it| (!has_ending(it, &ASSEMBLY), !it.1));
    let folders = folders.into_iter().map(|(name, mut files)| {
        files.sort_by(|(a, _), (b, _)| a.path.cmp(&b.path));
        (Build { name: name.to_owned(), files: files.into() }, true)
    });
    Ok(folders.chain(singles).collect())
}
