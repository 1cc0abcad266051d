//! An older build, and how the listed file differs from it.

use std::ops::ControlFlow;

use wavebits::build::Search;
use wavebits::build::comparison::{Comparison, Pairing, Verdict};
use wavebits::build::table::{Query, Table};
use wavebits::kernel::Kernel;
use wavebits::limits::files::TABLE_ROWS;
use wavebits::read::object::{Found, Problem};
use wavebits::text;

use crate::reading::Reading;
use wavebits_web::protocol::{BaselineSnapshot, DifferenceLine, Phase};

pub struct Baseline {
    /// Tells it from an earlier baseline, whose reading may not have noticed yet.
    pub serial: u32,
    pub name: String,
    pub reading: Reading,
    kernels: Vec<Kernel>,
    /// Made once both files have been read to their ends.
    comparison: Option<Comparison>,
}

fn kernels_of(table: &Table) -> Vec<&Kernel> {
    table.rows().iter().map(|row| &row.kernel).collect()
}

impl Baseline {
    pub fn new(serial: u32, name: String) -> Baseline {
        Baseline {
            serial,
            name,
            reading: Reading::default(),
            kernels: Vec::new(),
            comparison: None,
        }
    }

    pub fn add(&mut self, found: Found) -> ControlFlow<()> {
        match found {
            Ok(_) if self.kernels.len() == TABLE_ROWS => {
                self.reading.add_problem(Problem::too_many_rows());
                return ControlFlow::Break(());
            }
            Ok(kernel) => self.kernels.push(kernel),
            Err(problem) => self.reading.add_problem(problem),
        }
        self.reading.flow()
    }

    pub fn is_whole(&self) -> bool {
        self.reading.phase == Phase::Done && !self.kernels.is_empty()
    }

    pub fn finish(&mut self, phase: Phase) {
        self.reading.finish(phase, self.kernels.len());
    }

    /// Half a file would show its other half as added or removed, so it is not compared.
    pub fn compare(&mut self, table: &Table, table_phase: Phase) {
        if self.comparison.is_some() || !self.is_whole() || table_phase != Phase::Done {
            return;
        }
        let old: Vec<&Kernel> = self.kernels.iter().collect();
        self.comparison = Some(Comparison::new(&old, &kernels_of(table)));
    }

    pub fn snapshot(&self) -> BaselineSnapshot {
        let tally = |comparison: &Comparison| {
            let counts = Verdict::ALL.iter().map(|&verdict| (verdict, comparison.count(verdict)));
            (counts.collect(), comparison.same.len())
        };
        BaselineSnapshot {
            serial: self.serial,
            phase: self.reading.phase,
            progress: self.reading.progress,
            kernels: self.kernels.len(),
            problems: self.reading.problems.clone(),
            tally: self.comparison.as_ref().map(tally),
        }
    }

    /// The differences that `query` finds by name and target, the worst first.
    pub fn select<'a>(&'a self, table: &'a Table, query: &Query) -> Option<Vec<Pairing<'a>>> {
        let differences = &self.comparison.as_ref()?.differences;
        let old: Vec<&Kernel> = self.kernels.iter().collect();
        let new = kernels_of(table);
        let search = Search::new(&query.search);
        let target = query.target.and_then(|index| table.targets().get(index));
        let is_wanted = |pairing: &Pairing| {
            let kernel = pairing.kernel;
            target.is_none_or(|&(target, _)| target == kernel.target()) && search.finds(kernel)
        };
        let pairings = differences.iter().map(|difference| Pairing::new(difference, &old, &new));
        Some(pairings.filter(is_wanted).collect())
    }
}

pub fn line(pairing: &Pairing) -> DifferenceLine {
    DifferenceLine {
        name: text::printable(pairing.kernel.readable_name()),
        target: pairing.kernel.target().to_string(),
        link: pairing.link().to_string(),
        verdict: pairing.difference.verdict(),
        words: pairing.in_words().join(", ").replace("->", "→"),
    }
}
