//! `inspect`: from an input to rows, a batch at a time.

use std::cell::RefCell;
use std::io;

use serde::Deserialize;

use super::{Given, Request, Source, Tally};
use crate::build::gates::{self, Limits};
use crate::build::{self, Row, RowMaker};
use crate::diagnostic::Diagnostic;
use crate::read::object::{Depth, Found, Problem, ProblemCount};

thread_local! {
    static MAKER: RefCell<RowMaker> = RefCell::default();
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub details: bool,
    pub launch_lds_bytes: Option<u32>,
    pub min_waves: Option<u32>,
    pub max_spills: Option<u32>,
    #[serde(skip)]
    pub deny_warnings: bool,
}

pub struct Inspector {
    request: Request,
    pub limits: Limits,
    pub is_gate: bool,
}

/// What an inspector hands over as it goes.
pub enum Step<'a, T> {
    /// With the name of their file.
    Rows(&'a str, Tally, T),
    Remark(Diagnostic),
}

type Digest<'a, T> = &'a (dyn Fn(&str, Vec<Row>) -> T + Sync);
type Deliver<'a, T> = &'a mut dyn FnMut(Step<T>) -> io::Result<()>;

impl Inspector {
    pub fn new(options: Options, request: Request) -> Inspector {
        let Options { details, launch_lds_bytes, min_waves, max_spills, deny_warnings } = options;
        let depth = match min_waves {
            _ if details || deny_warnings => Depth::Code,
            Some(_) => Depth::Signs,
            None => Depth::Listing,
        };
        let limits = Limits { min_waves, max_spills };
        let request = Request { depth, launch_lds_bytes, reads_every_gpu: true, ..request };
        Inspector { request, limits, is_gate: limits.is_any() || deny_warnings }
    }

    pub fn checks_code(&self) -> bool {
        self.request.depth == Depth::Code
    }

    /// Runs `digest` on batches of rows, on the threads that read them, and `deliver` in order.
    pub fn list<T: Send>(
        &self,
        given: Given,
        digest: Digest<T>,
        deliver: Deliver<T>,
    ) -> io::Result<Tally> {
        let (mut name, sources): (_, Box<dyn Iterator<Item = _>>) = match given {
            Given::One(source) => (None, Box::new([source].into_iter())),
            Given::Folder(name, sources) => (Some(name), sources),
        };
        let (mut total, mut has_remark) = (Tally::default(), false);
        let mut pass_on = |step: Step<T>| {
            match &step {
                Step::Rows(_, tally, _) => total.add(*tally),
                Step::Remark(_) => has_remark = true,
            }
            deliver(step)
        };
        for source in sources {
            match source {
                Ok(source) => {
                    name.get_or_insert_with(|| source.input.name.clone());
                    self.list_source(&source, digest, &mut pass_on)?;
                }
                Err(error) => pass_on(Step::Remark(error))?,
            }
        }
        if total.found == 0 && !has_remark {
            deliver(Step::Remark(Problem::no_kernels().in_file(&name.unwrap_or_default())))?;
        }
        Ok(total)
    }

    fn list_source<T: Send>(
        &self,
        source: &Source,
        digest: Digest<T>,
        deliver: Deliver<T>,
    ) -> io::Result<()> {
        let file = &source.input.name;
        let batch = |found| {
            let (rows, tally, problems) = self.rows(found);
            (digest(file, rows), tally, problems)
        };
        let mut count = ProblemCount::default();
        let mut take = |(digested, tally, problems): (T, Tally, Vec<Problem>),
                        deliver: Deliver<T>| {
            deliver(Step::Rows(file, tally, digested))?;
            for problem in problems.into_iter().filter_map(|problem| count.admit(problem)) {
                deliver(Step::Remark(problem.in_file(file)))?;
            }
            Ok(!count.is_hopeless())
        };
        if source.binary.is_some() {
            return self.request.stream(source, &batch, &mut |batch| take(batch, deliver));
        }
        let mut reading = self.request.read_text(source);
        if let Some(refusal) = reading.remarks.first_mut().filter(|_| reading.how.is_empty()) {
            // No reader of text knew it either.
            refusal.code = "unreadable-part";
        }
        if self.is_gate && reading.lacks.target && reading.error().is_none() {
            deliver(Step::Remark(gates::target_assumed(file)))?;
        }
        for remark in reading.remarks {
            deliver(Step::Remark(source.input.placed(remark)))?;
        }
        let found = build::kernels_of(reading.contents).into_iter().map(Ok);
        take(batch(found.collect()), deliver).map(drop)
    }

    fn rows(&self, found: Vec<Found>) -> (Vec<Row>, Tally, Vec<Problem>) {
        let (mut rows, mut problems) = (Vec::with_capacity(found.len()), Vec::new());
        let mut tally = Tally::default();
        for item in found {
            tally.found += usize::from(item.is_ok());
            match item {
                Ok(kernel) if self.request.filter.wants(&kernel) => {
                    rows.push(MAKER.with_borrow_mut(|maker| maker.row(kernel)))
                }
                Ok(_) => {}
                Err(problem) => problems.push(problem),
            }
        }
        for row in &mut rows {
            // The row has what was found in it, and a library's code is too much to keep.
            row.kernel.code = None;
            tally.listed += 1;
            tally.warned += usize::from(row.warnings().next().is_some());
            tally.failed += usize::from(self.limits.mark(row));
        }
        (rows, tally, problems)
    }
}
