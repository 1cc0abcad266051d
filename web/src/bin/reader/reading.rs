//! Reads a file in slices of time, between which the worker answers the page.

use std::ops::ControlFlow;

use gloo_timers::future::TimeoutFuture;
use js_sys::Date;
use wavebits::read::object::{Found, Parts, Problem, ProblemCount, Reader, Scanner, Source};
use wavebits_web::store::Build;
use web_sys::File;

use crate::blob::BlobSource;
use crate::present;
use wavebits_web::protocol::{Message, Phase};

/// How long reading may keep a request waiting, short of one very large code object.
const SLICE_MS: f64 = 80.0;

const PROBLEMS_SHOWN: usize = 100;

/// Gives `add` all that is in the build with the index of its file, and `pause` the share read so
/// far, until either breaks. Returns how it ended.
pub async fn read(
    build: &Build,
    mut add: impl FnMut(usize, Found) -> ControlFlow<()>,
    mut pause: impl FnMut(f64) -> ControlFlow<()>,
) -> Phase {
    let (mut done, total) = (0.0, build.bytes());
    let mut slice_end = Date::now();
    for (index, (given, sidecar)) in build.files.iter().enumerate() {
        let size = given.file.size();
        let mut add = |mut found: Found| {
            match &mut found {
                Ok(kernel) => sidecar.apply(&mut kernel.bits),
                Err(problem) if build.files.len() > 1 => {
                    problem.place = [&given.path, " ", &problem.place].concat().trim().to_owned()
                }
                Err(_) => {}
            }
            add(index, found)
        };
        let flow = match crate::text::kernels_in(given) {
            Some(found) => found.into_iter().try_for_each(add),
            None => {
                read_binary(
                    given.file.clone(),
                    Reader::default(),
                    &mut slice_end,
                    &mut add,
                    |share| pause((done + share * size) / total),
                )
                .await
            }
        };
        if flow.is_break() {
            return Phase::Stopped;
        }
        done += size;
    }
    Phase::Done
}

pub async fn read_binary(
    file: File,
    mut reader: Reader,
    slice_end: &mut f64,
    mut add: impl FnMut(Found) -> ControlFlow<()>,
    mut pause: impl FnMut(f64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let source = BlobSource::new(file.into());
    let mut progress = 0.0;
    let mut pieces = Scanner::new(&source).map(|piece| {
        let ranges = piece.as_ref().map(|piece| piece.likely_reads(&source));
        let order = source.order(ranges.unwrap_or_default());
        (piece, order)
    });
    let mut next = pieces.next();
    while let Some((piece, order)) = next {
        source.receive(order).await;
        // The browser fetches the next piece while this one is read.
        next = pieces.next();
        for part in Parts::of(piece, &source) {
            if let Ok(part) = &part {
                progress = part.progress as f64 / source.size() as f64;
            }
            reader.read(part, &mut add)?;
            if Date::now() >= *slice_end {
                pause(progress)?;
                TimeoutFuture::new(0).await;
                *slice_end = Date::now() + SLICE_MS;
            }
        }
    }
    ControlFlow::Continue(())
}

/// How far one file has come, and what could not be read of it.
#[derive(Default)]
pub struct Reading {
    pub phase: Phase,
    pub progress: f64,
    pub problems: Vec<Message>,
    pub problem_count: ProblemCount,
}

impl Reading {
    pub fn add_problem(&mut self, problem: Problem) {
        if let Some(problem) = self.problem_count.admit(problem) {
            // The last place goes to the latest, which says why reading ended.
            self.problems.truncate(PROBLEMS_SHOWN - 1);
            self.problems.push(present::message(&problem.diagnostic, &problem));
        }
    }

    /// Whether to go on.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.phase != Phase::Reading || self.problem_count.is_hopeless() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    pub fn finish(&mut self, phase: Phase, kernels: usize) {
        if self.phase != Phase::Reading {
            return;
        }
        if phase == Phase::Done && kernels == 0 && self.problems.is_empty() {
            self.add_problem(Problem::no_kernels());
        }
        self.phase = phase;
    }
}
