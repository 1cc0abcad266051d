//! Reads text in the page while it is small, and else in the worker.

use std::rc::Rc;

use wavebits::target::Target;
use wavebits_web::store::paste::{GivenFile, Job, MOST_BYTES_IN_PAGE, Settings, Source};
use wavebits_web::store::{Action, Input, PasteAction};
use web_sys::File;

use super::remote::{self, Then};
use crate::{send, state};

pub fn open_text(text: String) {
    send(Action::ListFiles(None));
    let settings = Settings::assuming(state::current().workspace.target());
    read_text(&text, settings, Action::Paste);
}

pub fn read_text(text: &str, settings: Settings, then: Then) {
    if text.len() <= MOST_BYTES_IN_PAGE {
        remote::cancel();
        return send(then(Rc::new(Input::of_text(text.into(), settings))));
    }
    if let Some(main) = as_file(text, &settings) {
        remote::read(Job { main, others: Rc::default(), settings }, then);
    }
}

pub fn as_file(text: &str, settings: &Settings) -> Option<GivenFile> {
    let path = settings.file.clone().unwrap_or_else(|| "the paste".to_owned());
    let file = File::new_with_str_sequence(&js_sys::Array::of1(&text.into()), &path).ok()?;
    Some(GivenFile { path, file })
}

/// Reads the same input with other settings.
pub fn read_again(input: &Input, settings: Settings, then: Then) {
    match &input.source {
        Source::Text(text) => read_text(text, settings, then),
        Source::File { main, others, .. } => {
            remote::read(Job { main: main.clone(), others: others.clone(), settings }, then);
        }
    }
}

pub fn name_target(input: &Input, target: Target) {
    read_again(input, input.settings.naming(target), |input| PasteAction::Reread(input).into());
}
