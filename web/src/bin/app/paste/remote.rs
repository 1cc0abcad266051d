//! Has the worker read what would hold the page up.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wavebits::{Diagnostic, text};
use wavebits_web::protocol::{Reply, Request};
use wavebits_web::store::paste::Job;
use wavebits_web::store::{Action, Input};
use yew::Callback;

use crate::files::Connection;
use crate::{send, state};

/// What to do with an input once it is read.
pub type Then = fn(Rc<Input>) -> Action;

thread_local! {
    /// Only the latest input matters. Ending a worker also frees all that it took.
    static WORKER: RefCell<Option<Connection>> = RefCell::default();
    static ENDING: RefCell<Option<Timeout>> = RefCell::default();
}

pub fn read(job: Job, then: Then) {
    cancel();
    let message = format!("Reading {}…", text::quote(&job.main.path));
    send(Action::Busy(Some(message.into())));
    let request = Request::ReadText(job.clone());
    let on_reply = Callback::from(move |reply| {
        let action = match reply {
            Reply::Text(answer) => then(Rc::new(Input::answered(job.clone(), answer))),
            Reply::Failed(cause) => Action::Notify(Diagnostic::error("unreadable-file", cause)),
            _ => return,
        };
        // A connection cannot be dropped from inside its own callback.
        ENDING.set(Some(Timeout::new(0, || drop(WORKER.take()))));
        end_notice();
        send(action);
    });
    WORKER.set(Some(Connection::start(request, on_reply)));
}

pub fn cancel() {
    ENDING.take();
    WORKER.take();
    end_notice();
}

fn end_notice() {
    if state::current().busy.is_some() {
        send(Action::Busy(None));
    }
}
