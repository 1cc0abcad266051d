//! Reads a file into a table, in slices of time between which it answers the page.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use gloo_worker::{HandlerId, Worker, WorkerScope};
use js_sys::Date;
use wavebits::limits::files::TABLE_ROWS;
use wavebits::read::object::table::Table;
use wavebits::read::object::{Found, Problem, ProblemCount, Reader, Row, Scanner, Source};

use crate::blob::BlobSource;
use crate::present;
use crate::protocol::{BUILD, Message, Phase, Reply, Request, Snapshot, Viewport};

/// How long reading may keep a request waiting, short of one very large code object.
const SLICE_MS: f64 = 80.0;

/// Reading cannot pause inside a code object, but it can show what it has so far.
const ROWS_BETWEEN_SNAPSHOTS: usize = 10_000;

const PROBLEMS_SHOWN: usize = 100;

pub struct FileWorker(Option<Rc<RefCell<Listing>>>);

impl Worker for FileWorker {
    type Message = ();
    type Input = Request;
    type Output = Reply;

    fn create(_: &WorkerScope<Self>) -> Self {
        FileWorker(None)
    }

    fn update(&mut self, _: &WorkerScope<Self>, (): ()) {}

    fn connected(&mut self, scope: &WorkerScope<Self>, page: HandlerId) {
        scope.respond(page, Reply::Ready { build: BUILD });
        let scope = scope.clone();
        self.0 = Some(Rc::new(RefCell::new(Listing::new(Box::new(move |reply| {
            scope.respond(page, reply)
        })))));
    }

    fn received(&mut self, _: &WorkerScope<Self>, request: Request, _: HandlerId) {
        let Some(shared) = &self.0 else { return };
        let mut listing = shared.borrow_mut();
        match request {
            Request::Open(file) => {
                listing.file_name = file.name();
                wasm_bindgen_futures::spawn_local(read(
                    BlobSource::new(file.into()),
                    shared.clone(),
                ));
            }
            Request::Stop => listing.finish(Phase::Stopped),
            Request::Show(viewport) => {
                listing.viewport = viewport;
                listing.publish();
            }
            Request::Describe(id) => {
                if let Some(row) = listing.table.rows().get(id) {
                    (listing.reply)(Reply::Details(present::details(row)));
                }
            }
            Request::Export(format) => {
                let Listing { table, viewport, file_name, reply, .. } = &mut *listing;
                let selection = table.select(&viewport.query).to_vec();
                let rows: Vec<&Row> = selection.into_iter().map(|id| &table.rows()[id]).collect();
                reply(match present::export(format, file_name, &rows) {
                    Some(blob) => Reply::Exported(format, blob),
                    None => Reply::Failed("The browser has no room for the export.".to_owned()),
                });
            }
        }
    }
}

async fn read(source: BlobSource, listing: Rc<RefCell<Listing>>) {
    let mut reader = Reader::default();
    let mut slice_end = Date::now();
    for part in Scanner::new(&source).parts() {
        let progress = part.as_ref().ok().map(|part| part.progress as f64 / source.size() as f64);
        let flow = reader.read(part, &mut |found| listing.borrow_mut().add(found));
        if flow.is_break() {
            return listing.borrow_mut().finish(Phase::Stopped);
        }
        if Date::now() >= slice_end {
            listing.borrow_mut().advance(progress);
            TimeoutFuture::new(0).await;
            if listing.borrow().phase != Phase::Reading {
                return;
            }
            slice_end = Date::now() + SLICE_MS;
        }
    }
    listing.borrow_mut().finish(Phase::Done);
}

struct Listing {
    reply: Box<dyn Fn(Reply)>,
    file_name: String,
    phase: Phase,
    progress: f64,
    table: Table,
    published_rows: usize,
    with_warnings: usize,
    problems: Vec<Message>,
    problem_count: ProblemCount,
    viewport: Viewport,
}

impl Listing {
    fn new(reply: Box<dyn Fn(Reply)>) -> Listing {
        Listing {
            reply,
            file_name: String::new(),
            phase: Phase::Reading,
            progress: 0.0,
            table: Table::default(),
            published_rows: 0,
            with_warnings: 0,
            problems: Vec::new(),
            problem_count: ProblemCount::default(),
            viewport: Viewport::default(),
        }
    }

    fn add(&mut self, found: Found) -> ControlFlow<()> {
        match found.map(Row::new) {
            Ok(_) if self.table.rows().len() == TABLE_ROWS => {
                self.add_problem(Problem::too_many_rows());
                return ControlFlow::Break(());
            }
            Ok(row) => {
                self.with_warnings += usize::from(row.warnings().next().is_some());
                self.table.push(row);
                if self.table.rows().len() == self.published_rows + ROWS_BETWEEN_SNAPSHOTS {
                    self.publish();
                }
            }
            Err(problem) => self.add_problem(problem),
        }
        if self.problem_count.is_hopeless() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn add_problem(&mut self, problem: Problem) {
        if let Some(problem) = self.problem_count.admit(problem) {
            // The last place goes to the latest, which says why reading ended.
            self.problems.truncate(PROBLEMS_SHOWN - 1);
            self.problems.push(present::message(&problem.diagnostic, &problem));
        }
    }

    fn advance(&mut self, progress: Option<f64>) {
        self.progress = progress.unwrap_or(self.progress);
        self.publish();
    }

    fn finish(&mut self, phase: Phase) {
        if self.phase != Phase::Reading {
            return;
        }
        if phase == Phase::Done && self.table.rows().is_empty() && self.problems.is_empty() {
            self.add_problem(Problem::no_kernels());
        }
        self.phase = phase;
        self.publish();
    }

    fn publish(&mut self) {
        self.published_rows = self.table.rows().len();
        let Viewport { query, rows } = &self.viewport;
        let selection = self.table.select(query);
        let selected = selection.len();
        let first = rows.start.min(selected.saturating_sub(rows.len()));
        let ids: Vec<usize> = selection[first..].iter().copied().take(rows.len()).collect();
        (self.reply)(Reply::Snapshot(Snapshot {
            phase: self.phase,
            progress: self.progress,
            kernels: self.table.rows().len(),
            with_warnings: self.with_warnings,
            targets: self
                .table
                .targets()
                .iter()
                .map(|(target, count)| (target.to_string(), *count))
                .collect(),
            problems: self.problems.clone(),
            problem_count: self.problem_count.total(),
            selected,
            first,
            lines: ids.into_iter().map(|id| present::line(id, &self.table.rows()[id])).collect(),
        }));
    }
}
