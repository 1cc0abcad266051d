//! The page's end of the line to the reading worker.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use gloo_worker::{HandlerId, Spawnable, Worker, WorkerBridge, WorkerScope};
use yew::Callback;

use wavebits_web::protocol::{BUILD, Reply, Request, Structured};

/// A worker that fails to load, or runs out of memory, says nothing. Silence is the only sign.
const PATIENCE_MS: u32 = 15_000;

const NOT_STARTED: &str = "The file reader has not started. Check the connection, and reload.";
const SILENT: &str =
    "The file reader has stopped answering. `wavebits inspect` may still read this file.";
const OUTDATED: &str =
    "The file reader is from another version of this site. Reload without the cache.";

/// Stands for the worker, whose code is in another binary.
struct Remote;

impl Worker for Remote {
    type Message = ();
    type Input = Request;
    type Output = Reply;

    fn create(_: &WorkerScope<Self>) -> Self {
        Remote
    }

    fn update(&mut self, _: &WorkerScope<Self>, (): ()) {}

    fn received(&mut self, _: &WorkerScope<Self>, _: Request, _: HandlerId) {}
}

/// Dropping it ends the worker.
pub struct Connection {
    bridge: WorkerBridge<Remote>,
    watchdog: Rc<RefCell<Option<Timeout>>>,
}

impl Connection {
    pub fn start(first: Request, on_reply: Callback<Reply>) -> Connection {
        let complain_later = {
            let on_reply = on_reply.clone();
            move |message: &'static str| {
                let on_reply = on_reply.clone();
                Some(Timeout::new(PATIENCE_MS, move || {
                    on_reply.emit(Reply::Failed(message.to_owned()))
                }))
            }
        };
        let watchdog = Rc::new(RefCell::new(complain_later(NOT_STARTED)));
        let (watched, outdated) = (watchdog.clone(), Cell::new(false));
        let receive = move |reply: Reply| {
            match &reply {
                Reply::Ready { build } => {
                    outdated.set(*build != BUILD);
                    watched.replace(complain_later(SILENT));
                }
                Reply::Snapshot(snapshot) if snapshot.is_busy => {
                    _ = watched.replace(complain_later(SILENT))
                }
                Reply::Snapshot(_) => _ = watched.take(),
                _ => {}
            }
            on_reply.emit(if outdated.get() { Reply::Failed(OUTDATED.to_owned()) } else { reply });
        };
        let mut spawner = Remote::spawner().encoding::<Structured>();
        let bridge = spawner
            .callback(receive)
            .with_loader(true)
            .as_module(false)
            .spawn("./reader_loader.js");
        bridge.send(first);
        Connection { bridge, watchdog }
    }

    pub fn send(&self, request: Request) {
        self.bridge.send(request);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.watchdog.take();
    }
}
