//! What a step's code gives when it runs, for goals to ask about.

use crate::document::Document;
use crate::kernel::Code;
use crate::launch::{Setup, Typed};
use crate::limits::lesson::{RUN_BYTES, RUN_STEPS};
use crate::number::Type;
use crate::run::{Job, Run, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The run's errors and warnings.
    pub faults: u32,
    /// `None` if it stopped early, since its figures would then flatter it.
    pub finished: Option<Finished>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finished {
    pub bank_conflicts: u64,
    pub cache_lines: u64,
    buffers: Vec<(String, Type, Vec<u8>)>,
}

impl Outcome {
    pub fn of(descriptor: &Document, code: &Code, setup: &Setup) -> Option<Outcome> {
        let buffers = setup.values.iter().filter_map(|typed| Typed::contents(typed));
        if buffers.map(|contents| contents.size()).sum::<u64>() > RUN_BYTES {
            return None;
        }
        let job = Job::new(descriptor.clone(), code.clone(), setup.clone());
        let mut run = Run::start(&job).ok()?;
        let finished = (run.advance(RUN_STEPS) == State::Finished).then(|| Finished {
            bank_conflicts: run.tallies().map(|(.., tally)| tally.bank_conflicts).sum(),
            cache_lines: run.tallies().map(|(.., tally)| tally.cache_lines).sum(),
            buffers: run
                .buffers()
                .map(|(it, now)| (it.name.clone(), it.of, now.to_vec()))
                .collect(),
        });
        let is_cut_off = run.state() == State::Running;
        Some(Outcome { faults: run.findings().len() as u32 + u32::from(is_cut_off), finished })
    }
}

impl Finished {
    /// One element of a buffer, or with no index their sum, if that is a whole number of 32 bits.
    pub fn element(&self, buffer: &str, index: Option<usize>) -> Option<u32> {
        let (_, of, bytes) = self.buffers.iter().find(|(name, ..)| name == buffer)?;
        let mut values = of.elements(bytes).map(|bits| of.value(bits));
        let value = match index {
            Some(index) => values.nth(index)?,
            None => values.sum(),
        };
        (f64::from(value as u32) == value).then_some(value as u32)
    }
}
