//! Keeps a run in step with the kernel. It works in short slices, between which the page draws.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wavebits::Diagnostic;
use wavebits::document::Document;
use wavebits::launch::{Setup, Typed};
use wavebits::limits::run::PAGE_BYTES;
use wavebits::limits::text::exceeded;
use wavebits::listing::Listing;
use wavebits::run::{Job, Run, State, Status, Stepper, Tally, Wave, WaveId};
use wavebits_web::store::{Cursor, Editing, Look};
use yew::prelude::*;

use crate::send;

/// The first slice holds up a key's effect, so it is short. Later ones each cost a draw.
const FIRST_SLICE_MS: f64 = 12.0;
const SLICE_MS: f64 = 40.0;
/// In plain instructions, between looks at the clock.
const EFFORT: u64 = 2000;

struct Runs {
    start: Run,
    whole: Run,
    /// With the count of steps that it was last sent to.
    stepper: Option<(Stepper, u64)>,
    /// The stepper is on its way to an instruction, and its count is not known yet.
    is_seeking: bool,
}

/// `None` for a kernel that is not launched.
#[derive(Clone)]
pub struct Session {
    runs: Rc<RefCell<Option<Result<Runs, Diagnostic>>>>,
    redraw: UseForceUpdateHandle,
}

/// A run as it stands, for drawing.
pub struct Sight<'a>(Ref<'a, Option<Result<Runs, Diagnostic>>>);

fn start(kernel: &Document, listing: &Listing, setup: &Setup) -> Result<Runs, Diagnostic> {
    let buffers = setup.values.iter().filter_map(|typed| Typed::contents(typed));
    if buffers.map(|contents| contents.size()).sum::<u64>() > PAGE_BYTES {
        return Err(exceeded("bytes of buffers in the page", PAGE_BYTES as usize)
            .help("`wavebits run` takes more"));
    }
    let start = Run::start(&Job::new(kernel.clone(), listing.code.clone(), setup.clone()))?;
    Ok(Runs { whole: start.clone(), start, stepper: None, is_seeking: false })
}

impl Runs {
    fn aim(&mut self, id: WaveId, ran: Option<u64>) {
        let id = self.start.nearest(id);
        self.stepper.take_if(|(stepper, _)| ran.is_none() || stepper.id() != id);
        self.is_seeking &= self.stepper.is_some();
        let Some(ran) = ran else { return };
        let (stepper, goal) =
            self.stepper.get_or_insert_with(|| (Stepper::new(self.start.clone(), id), 0));
        if std::mem::replace(goal, ran) != ran {
            stepper.go_to(ran);
            self.is_seeking = false;
        }
    }

    /// Gives whether there is more to do.
    fn work(&mut self, milliseconds: f64) -> bool {
        let end = js_sys::Date::now() + milliseconds;
        loop {
            let has_arrived = self.stepper.as_mut().is_none_or(|(stepper, _)| stepper.work(EFFORT));
            if has_arrived && self.whole.advance(EFFORT) != State::Running {
                return false;
            }
            if js_sys::Date::now() >= end {
                return true;
            }
        }
    }

    /// The count of steps at which a search has just ended.
    fn take_found(&mut self) -> Option<u64> {
        let (stepper, goal) =
            self.stepper.as_mut().filter(|(it, _)| self.is_seeking && it.has_arrived())?;
        self.is_seeking = false;
        *goal = stepper.wave()?.steps;
        Some(*goal)
    }
}

#[hook]
pub fn use_run(editing: &Editing, listing: Option<Rc<Listing>>, cursor: Cursor) -> Session {
    let redraw = use_force_update();
    let setup = editing.launch.as_ref().map(|launch| &*launch.setup);
    let id = setup.map(|it| WaveId { group: it.group, wave: it.wave }).unwrap_or_default();
    let job = setup.map(|setup| Setup { group: [0; 3], wave: 0, ..setup.clone() });
    let runs = use_memo((editing.document.clone(), listing, job), |(kernel, listing, setup)| {
        RefCell::new(
            listing
                .as_ref()
                .zip(setup.as_ref())
                .map(|(listing, setup)| start(kernel, listing, setup)),
        )
    });
    let is_unfinished = match &mut *runs.borrow_mut() {
        Some(Ok(runs)) => {
            runs.aim(id, cursor.ran);
            runs.work(FIRST_SLICE_MS)
        }
        _ => false,
    };
    let session = Session { runs, redraw };
    let later = session.clone();
    use_effect(move || {
        later.settle(cursor);
        let timer = is_unfinished.then(|| {
            Timeout::new(0, move || {
                later.with_runs(|runs| runs.work(SLICE_MS));
                later.redraw.force_update();
            })
        });
        move || drop(timer)
    });
    session
}

impl Session {
    fn with_runs<T>(&self, act: impl FnOnce(&mut Runs) -> T) -> Option<T> {
        self.runs.borrow_mut().as_mut()?.as_mut().ok().map(act)
    }

    fn settle(&self, cursor: Cursor) {
        if let Some(count) = self.with_runs(Runs::take_found).flatten() {
            send(Look::Cursor(Cursor { ran: Some(count), ..cursor }));
        }
    }

    pub fn sight(&self) -> Sight<'_> {
        Sight(self.runs.borrow())
    }

    /// On to the next time that the wave is about to run the instruction at `offset`.
    pub fn run_to(&self, id: WaveId, offset: u32, cursor: Cursor) {
        let ran = Some(cursor.ran.unwrap_or(0));
        self.with_runs(|runs| {
            runs.aim(id, ran);
            let is_there_already = cursor.ran.is_none() && offset == 0;
            if let Some((stepper, _)) = runs.stepper.as_mut().filter(|_| !is_there_already) {
                stepper.run_to(offset.into());
                runs.is_seeking = true;
            }
        });
        send(Look::Cursor(Cursor { ran, pc: None, ..cursor }));
    }
}

impl Sight<'_> {
    fn runs(&self) -> Option<&Runs> {
        self.0.as_ref()?.as_ref().ok()
    }

    pub fn refusal(&self) -> Option<&Diagnostic> {
        self.0.as_ref()?.as_ref().err()
    }

    pub fn whole(&self) -> Option<&Run> {
        Some(&self.runs()?.whole)
    }

    pub fn stepper(&self) -> Option<&Stepper> {
        Some(&self.runs()?.stepper.as_ref()?.0)
    }

    /// The run as far as the wave has been stepped, or else all of it.
    pub fn run(&self) -> Option<&Run> {
        self.stepper().map(Stepper::run).or(self.whole())
    }

    pub fn wave(&self) -> Option<&Wave> {
        self.stepper()?.wave()
    }

    pub fn can_step(&self) -> bool {
        let is_running = self.run().is_some_and(|run| run.state() == State::Running);
        is_running && self.wave().is_some_and(|wave| wave.status != Status::Ended)
    }

    pub fn next_offset(&self) -> Option<u32> {
        self.wave().filter(|_| self.can_step())?.offset.try_into().ok()
    }

    pub fn last_offset(&self) -> Option<u32> {
        self.wave()?.last_offset?.try_into().ok()
    }

    pub fn tallies(&self) -> BTreeMap<u32, Tally> {
        let all = self.whole().into_iter().flat_map(Run::tallies);
        all.filter_map(|(offset, _, tally)| Some((offset.try_into().ok()?, tally))).collect()
    }
}
