//! Keeps a file's table and its baseline, and answers the page from them.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use gloo_worker::{HandlerId, Worker, WorkerScope};
use wasm_bindgen_futures::spawn_local;
use wavebits::build::table::Table;
use wavebits::build::{Row, RowMaker};
use wavebits::limits::files::TABLE_ROWS;
use wavebits::read::object::{Found, Problem};
use web_sys::File;

use crate::baseline::{self, Baseline};
use crate::present;
use crate::reading::{self, Reading};
use wavebits_web::protocol::{BUILD, Format, Lines, Phase, Reply, Request, Snapshot, Viewport};

/// Reading cannot pause inside a code object, but it can show what it has so far.
const ROWS_BETWEEN_SNAPSHOTS: usize = 10_000;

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
        let listing = Listing::new(Box::new(move |reply| scope.respond(page, reply)));
        self.0 = Some(Rc::new(RefCell::new(listing)));
    }

    fn received(&mut self, _: &WorkerScope<Self>, request: Request, _: HandlerId) {
        let Some(shared) = &self.0 else { return };
        let mut listing = shared.borrow_mut();
        match request {
            Request::Open(file) => {
                listing.file_name = file.name();
                spawn_local(read_listing(file, shared.clone()));
            }
            Request::Baseline(file) => {
                listing.baselines += 1;
                listing.baseline = Some(Baseline::new(listing.baselines));
                listing.publish();
                spawn_local(read_baseline(file, listing.baselines, shared.clone()));
            }
            Request::ReadText(job) => {
                let unreadable =
                    || Reply::Failed("the browser could not read this file".to_owned());
                (listing.reply)(crate::text::read(job).map_or_else(unreadable, Reply::Text));
            }
            Request::NoBaseline => {
                listing.baseline = None;
                listing.publish();
            }
            Request::Stop => {
                if let Some(baseline) = &mut listing.baseline {
                    baseline.finish(Phase::Stopped);
                }
                listing.finish(Phase::Stopped);
            }
            Request::Show(viewport) => {
                listing.viewport = viewport;
                listing.publish();
            }
            Request::Describe(id) => {
                if let Some(row) = listing.table.rows().get(id) {
                    (listing.reply)(Reply::Details(present::details(row)));
                }
            }
            Request::Export(format) => listing.export(format),
        }
    }
}

async fn read_listing(file: File, shared: Rc<RefCell<Listing>>) {
    let add = |found| shared.borrow_mut().add(found);
    let pause = |progress| {
        let mut listing = shared.borrow_mut();
        listing.reading.flow()?;
        listing.reading.progress = progress;
        listing.publish();
        ControlFlow::Continue(())
    };
    let phase = reading::read(file, add, pause).await;
    shared.borrow_mut().finish(phase);
}

async fn read_baseline(file: File, serial: u32, shared: Rc<RefCell<Listing>>) {
    let add = |found| shared.borrow_mut().unfinished_baseline(serial)?.add(found);
    let pause = |progress| {
        let mut listing = shared.borrow_mut();
        listing.unfinished_baseline(serial)?.reading.progress = progress;
        listing.publish();
        ControlFlow::Continue(())
    };
    let phase = reading::read(file, add, pause).await;
    let mut listing = shared.borrow_mut();
    if let Some(baseline) = listing.baseline.as_mut().filter(|it| it.serial == serial) {
        baseline.finish(phase);
        listing.publish();
    }
}

struct Listing {
    reply: Box<dyn Fn(Reply)>,
    file_name: String,
    reading: Reading,
    maker: RowMaker,
    table: Table,
    published_rows: usize,
    with_warnings: usize,
    viewport: Viewport,
    baseline: Option<Baseline>,
    /// How many there have been.
    baselines: u32,
}

impl Listing {
    fn new(reply: Box<dyn Fn(Reply)>) -> Listing {
        Listing {
            reply,
            file_name: String::new(),
            reading: Reading::default(),
            maker: RowMaker::default(),
            table: Table::default(),
            published_rows: 0,
            with_warnings: 0,
            viewport: Viewport::default(),
            baseline: None,
            baselines: 0,
        }
    }

    fn unfinished_baseline(&mut self, serial: u32) -> ControlFlow<(), &mut Baseline> {
        let Some(baseline) = self.baseline.as_mut().filter(|it| it.serial == serial) else {
            return ControlFlow::Break(());
        };
        baseline.reading.flow()?;
        ControlFlow::Continue(baseline)
    }

    fn add(&mut self, found: Found) -> ControlFlow<()> {
        self.reading.flow()?;
        match found.map(|kernel| self.maker.row(kernel)) {
            Ok(_) if self.table.rows().len() == TABLE_ROWS => {
                self.reading.add_problem(Problem::too_many_rows());
                return ControlFlow::Break(());
            }
            Ok(row) => {
                self.with_warnings += usize::from(row.warnings().next().is_some());
                self.table.push(row);
                if self.table.rows().len() == self.published_rows + ROWS_BETWEEN_SNAPSHOTS {
                    self.publish();
                }
            }
            Err(problem) => self.reading.add_problem(problem),
        }
        self.reading.flow()
    }

    fn finish(&mut self, phase: Phase) {
        self.reading.finish(phase, self.table.rows().len());
        self.publish();
    }

    fn export(&mut self, format: Format) {
        let selection = self.table.select(&self.viewport.query).to_vec();
        let rows: Vec<&Row> = selection.into_iter().map(|id| &self.table.rows()[id]).collect();
        let is_whole = self.reading.phase == Phase::Done && self.reading.problem_count.errors == 0;
        (self.reply)(match present::export(format, &self.file_name, &rows) {
            Some(blob) => Reply::Exported { format, blob, is_whole },
            None => Reply::Failed("The browser has no room for the export.".to_owned()),
        });
    }

    /// How many rows the query selects, which of them are in view, and their lines.
    fn rows_in_view(&mut self) -> (usize, Range<usize>, Lines) {
        let Viewport { query, rows, all_kernels } = &self.viewport;
        let in_view = |selected: usize| {
            let first = rows.start.min(selected.saturating_sub(rows.len()));
            first..selected.min(first + rows.len())
        };
        let baseline = self.baseline.as_ref().filter(|_| !all_kernels);
        if let Some(pairings) = baseline.and_then(|it| it.select(&self.table, query)) {
            let shown = in_view(pairings.len());
            let lines = pairings[shown.clone()].iter().map(baseline::line).collect();
            return (pairings.len(), shown, Lines::Differences(lines));
        }
        let selection = self.table.select(query);
        let selected = selection.len();
        let shown = in_view(selected);
        let ids = selection[shown.clone()].to_vec();
        let lines = ids.into_iter().map(|id| present::line(id, &self.table.rows()[id]));
        (selected, shown, Lines::Kernels(lines.collect()))
    }

    fn publish(&mut self) {
        self.published_rows = self.table.rows().len();
        if let Some(baseline) = &mut self.baseline {
            baseline.compare(&self.table, self.reading.phase);
        }
        let (selected, shown, lines) = self.rows_in_view();
        let baseline = self.baseline.as_ref().map(Baseline::snapshot);
        let baseline_phase = baseline.as_ref().map(|baseline| baseline.phase);
        let targets = self.table.targets().iter();
        (self.reply)(Reply::Snapshot(Snapshot {
            phase: self.reading.phase,
            is_busy: self.reading.phase == Phase::Reading || baseline_phase == Some(Phase::Reading),
            progress: self.reading.progress,
            kernels: self.table.rows().len(),
            with_warnings: self.with_warnings,
            targets: targets.map(|(target, count)| (target.to_string(), *count)).collect(),
            problems: self.reading.problems.clone(),
            problem_count: self.reading.problem_count.total(),
            selected,
            first: shown.start,
            lines,
            baseline,
        }));
    }
}
