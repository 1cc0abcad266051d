//! Keeps a file's table and its baseline, and answers the page from them.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use gloo_worker::{HandlerId, Worker, WorkerScope};
use wasm_bindgen_futures::spawn_local;
use wavebits::build::RowMaker;
use wavebits::build::table::Table;
use wavebits::limits::files::TABLE_ROWS;
use wavebits::read::object::{Found, Problem};
use wavebits_web::store::{Build, OpenBuild};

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
            Request::Open(build) => {
                listing.build = Some(build.clone());
                spawn_local(read_listing(build, shared.clone()));
            }
            Request::Baseline(open) => {
                let earlier = listing
                    .baseline
                    .take()
                    .filter(Baseline::is_whole)
                    .or(listing.earlier_baseline.take());
                if earlier.as_ref().is_some_and(|earlier| earlier.serial == open.serial) {
                    listing.baseline = earlier;
                } else {
                    listing.earlier_baseline = earlier;
                    listing.baseline = Some(Baseline::new(open.serial, open.build.name.clone()));
                    spawn_local(read_baseline(open, shared.clone()));
                }
                listing.publish();
            }
            Request::ReadText(job) => {
                let unreadable =
                    || Reply::Failed("the browser could not read this file".to_owned());
                (listing.reply)(crate::text::read(job).map_or_else(unreadable, Reply::Text));
            }
            Request::NoBaseline => {
                (listing.baseline, listing.earlier_baseline) = (None, None);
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
            Request::Code(id) => {
                if let Some((row, build)) = listing.table.rows().get(id).zip(listing.build.as_ref())
                {
                    let reply = crate::code::of(
                        row.kernel.clone(),
                        build.files[listing.files[id]].0.clone(),
                    );
                    let shared = shared.clone();
                    spawn_local(async move {
                        let reply = reply.await;
                        (shared.borrow().reply)(reply)
                    });
                }
            }
            Request::Export(format) => listing.export(format),
        }
    }
}

async fn read_listing(build: Build, shared: Rc<RefCell<Listing>>) {
    let add = |file, found| shared.borrow_mut().add(file, found);
    let pause = |progress| {
        let mut listing = shared.borrow_mut();
        listing.reading.flow()?;
        listing.reading.progress = progress;
        listing.publish();
        ControlFlow::Continue(())
    };
    let phase = reading::read(&build, add, pause).await;
    shared.borrow_mut().finish(phase);
}

async fn read_baseline(OpenBuild { serial, build }: OpenBuild, shared: Rc<RefCell<Listing>>) {
    let add = |_, found| shared.borrow_mut().unfinished_baseline(serial)?.add(found);
    let pause = |progress| {
        let mut listing = shared.borrow_mut();
        listing.unfinished_baseline(serial)?.reading.progress = progress;
        listing.publish();
        ControlFlow::Continue(())
    };
    let phase = reading::read(&build, add, pause).await;
    let mut listing = shared.borrow_mut();
    if let Some(baseline) = listing.baseline.as_mut().filter(|it| it.serial == serial) {
        baseline.finish(phase);
        listing.publish();
    }
}

struct Listing {
    reply: Box<dyn Fn(Reply)>,
    build: Option<Build>,
    /// For each row, the index of its file in the build.
    files: Vec<usize>,
    reading: Reading,
    maker: RowMaker,
    table: Table,
    published_rows: usize,
    with_warnings: usize,
    viewport: Viewport,
    baseline: Option<Baseline>,
    /// The one to go back to, if the latest turns out to hold no kernels.
    earlier_baseline: Option<Baseline>,
}

impl Listing {
    fn new(reply: Box<dyn Fn(Reply)>) -> Listing {
        Listing {
            reply,
            build: None,
            files: Vec::new(),
            reading: Reading::default(),
            maker: RowMaker::default(),
            table: Table::default(),
            published_rows: 0,
            with_warnings: 0,
            viewport: Viewport::default(),
            baseline: None,
            earlier_baseline: None,
        }
    }

    fn unfinished_baseline(&mut self, serial: u32) -> ControlFlow<(), &mut Baseline> {
        let Some(baseline) = self.baseline.as_mut().filter(|it| it.serial == serial) else {
            return ControlFlow::Break(());
        };
        baseline.reading.flow()?;
        ControlFlow::Continue(baseline)
    }

    fn add(&mut self, file: usize, found: Found) -> ControlFlow<()> {
        self.reading.flow()?;
        match found.map(|kernel| self.maker.row(kernel)) {
            Ok(_) if self.table.rows().len() == TABLE_ROWS => {
                self.reading.add_problem(Problem::too_many_rows());
                return ControlFlow::Break(());
            }
            Ok(row) => {
                self.with_warnings += usize::from(row.warnings().next().is_some());
                self.table.push(row);
                self.files.push(file);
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
        let Some(build) = &self.build else { return };
        let Viewport { query, all_kernels, .. } = &self.viewport;
        let selection = self.table.select(query).to_vec();
        let baseline = self.baseline.as_ref().filter(|_| !all_kernels);
        let compared = baseline.and_then(|it| Some((it, it.select(&self.table, query)?)));
        let blob = match &compared {
            Some((baseline, pairings)) => {
                present::export_differences(format, [&baseline.name, &build.name], pairings)
            }
            None => {
                let row =
                    |id: usize| (&*build.files[self.files[id]].0.path, &self.table.rows()[id]);
                present::export_rows(format, &Vec::from_iter(selection.into_iter().map(row)))
            }
        };
        let is_whole = self.reading.phase == Phase::Done && self.reading.problem_count.errors == 0;
        (self.reply)(match blob {
            Some(blob) => {
                Reply::Exported { format, blob, is_whole, is_differences: compared.is_some() }
            }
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
        self.earlier_baseline.take_if(|_| self.baseline.as_ref().is_some_and(Baseline::is_whole));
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
