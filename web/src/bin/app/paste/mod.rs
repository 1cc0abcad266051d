//! Ways in: the paste box, Ctrl+V and files, and the banner that says how a paste was read.

mod banner;
mod dialog;
mod files;
mod folder;
mod gpu_choice;
mod remote;

use std::rc::Rc;

use wavebits::target::Target;
use wavebits_web::store::paste::{GivenFile, Job, MOST_BYTES_IN_PAGE, Settings, Source};
use wavebits_web::store::{Action, Change, Input, PasteAction};
use web_sys::File;

pub use banner::Banner;
pub use dialog::PasteDialog;
pub use files::{FileChooser, open_files};
pub use folder::open_drop;

use crate::{send, state};

/// What to do with an input once it is read.
type Then = fn(Rc<Input>) -> Action;

pub fn open_text(text: String) {
    send(Action::ListFiles(None));
    let settings = Settings::assuming(state::current().workspace.target());
    read_text(&text, settings, Action::Paste);
}

fn read_text(text: &str, settings: Settings, then: Then) {
    if text.len() <= MOST_BYTES_IN_PAGE {
        remote::cancel();
        return send(then(Rc::new(Input::of_text(text.into(), settings))));
    }
    if let Some(main) = as_file(text, &settings) {
        remote::read(Job { main, others: Rc::default(), settings }, then);
    }
}

fn as_file(text: &str, settings: &Settings) -> Option<GivenFile> {
    let path = settings.file.clone().unwrap_or_else(|| "the paste".to_owned());
    let file = File::new_with_str_sequence(&js_sys::Array::of1(&text.into()), &path).ok()?;
    Some(GivenFile { path, file })
}

/// Reads the same input with other settings.
fn read_again(input: &Input, settings: Settings, then: Then) {
    match &input.source {
        Source::Text(text) => read_text(text, settings, then),
        Source::File { main, others, .. } => {
            remote::read(Job { main: main.clone(), others: others.clone(), settings }, then);
        }
    }
}

fn name_target(input: &Input, target: Target) {
    read_again(input, input.settings.naming(target), |input| PasteAction::Reread(input).into());
}

/// The store cannot wait for the worker, so the GPU picker's word on a file is acted on here.
pub fn takes_over(action: &Action) -> bool {
    let &Action::Change(Change::Retarget(target)) = action else {
        return false;
    };
    let store = state::current();
    let paste = store.workspace.paste_awaiting(target);
    let Some(paste) = paste.filter(|paste| paste.input.text().is_none()) else {
        return false;
    };
    name_target(&paste.input, target);
    true
}
