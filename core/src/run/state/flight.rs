//! Loads that no wait has yet covered. Their values arrive at once; only the promise is missing.

use super::register::{Register, Span};

/// A stream of operations that finish in order. Before GFX12, `Lds` and `Scalar` share `lgkmcnt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Vector,
    Lds,
    /// Its loads finish in any order, so only a wait for 0 covers one.
    Scalar,
}

/// No counter goes higher: the wave stalls until the oldest operation is done.
const MOST_IN_FLIGHT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    /// Of its instruction.
    pub offset: i64,
    pub to: Span,
    pub lanes: u64,
    pub counter: Counter,
    /// How many operations its counter had seen, with this one.
    number: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flight {
    issued: [u64; 3],
    loads: Vec<Load>,
}

impl Flight {
    /// Oldest first.
    pub fn loads(&self) -> &[Load] {
        &self.loads
    }

    /// Counts an operation, whether or not it brings anything back.
    pub fn issue(&mut self, counter: Counter) {
        self.issued[counter as usize] += 1;
    }

    /// Says what the last operation on `counter` brings back.
    pub fn expect(&mut self, counter: Counter, offset: i64, to: Span, lanes: u64) {
        let number = self.issued[counter as usize];
        if self.loads.len() >= MOST_IN_FLIGHT {
            self.loads.retain(|load| {
                load.counter != counter || number - load.number < MOST_IN_FLIGHT as u64
            });
        }
        self.loads.push(Load { offset, to, lanes, counter, number });
    }

    /// The highest count that a wait may leave, and still cover the load.
    pub fn covering_count(&self, load: &Load) -> u64 {
        match load.counter {
            Counter::Scalar => 0,
            counter => self.issued[counter as usize] - load.number,
        }
    }

    pub fn wait(&mut self, counter: Counter, count: u32) {
        let mut loads = std::mem::take(&mut self.loads);
        loads.retain(|load| load.counter != counter || self.covering_count(load) < count.into());
        self.loads = loads;
    }

    /// Forgets the loads into any of `span`, so that one missing wait is told once.
    pub fn forget(&mut self, span: Span) {
        self.loads.retain(|load| load.to.shared(span).is_none());
    }

    /// The latest load into any of `span` in any of `lanes`, with the register.
    pub fn reaching(&self, span: Span, lanes: u64) -> Option<(Load, Register)> {
        let lanes = if matches!(span.first, Register::Scalar(_)) { u64::MAX } else { lanes };
        let mut candidates = self.loads.iter().rev().filter(|load| load.lanes & lanes != 0);
        candidates.find_map(|load| Some((*load, load.to.shared(span)?)))
    }
}
