//! Follows one wave through a run. The other waves run as far as they must for it to go on.
//! A step back replays the run, which is deterministic.

use super::dispatch::{Run, State};
use super::state::{Status, Wave, WaveId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Goal {
    /// The wave has run at least this many instructions.
    steps: u64,
    /// And it is about to run the one here.
    offset: Option<i64>,
}

/// Its other methods only set a goal: [`Stepper::work`] moves towards it.
#[derive(Clone, Debug)]
pub struct Stepper {
    first: Run,
    /// The run when the wave's workgroup started, once it has.
    checkpoint: Option<Run>,
    run: Run,
    id: WaveId,
    goal: Goal,
}

impl Stepper {
    /// `run` has just started. It follows the nearest wave that there is.
    pub fn new(run: Run, id: WaveId) -> Stepper {
        let (id, goal) = (run.nearest(id), Goal { steps: 0, offset: None });
        Stepper { first: run.clone(), checkpoint: None, run, id, goal }
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn id(&self) -> WaveId {
        self.id
    }

    /// `None` until its workgroup starts, which an error in an earlier one prevents.
    pub fn wave(&self) -> Option<&Wave> {
        self.run.wave(self.id)
    }

    /// Follows the nearest wave that there is, from its first instruction.
    pub fn choose(&mut self, id: WaveId) {
        let id = self.run.nearest(id);
        if id.group != self.id.group {
            self.checkpoint = None;
        }
        self.id = id;
        self.rewind();
        self.go_to(0);
    }

    /// To just after the wave has run this many instructions, or to its end.
    pub fn go_to(&mut self, steps: u64) {
        if self.wave().is_some_and(|wave| wave.steps > steps) {
            self.rewind();
        }
        self.goal = Goal { steps, offset: None };
    }

    pub fn step(&mut self) {
        self.go_to(self.position().saturating_add(1));
    }

    pub fn step_back(&mut self) {
        self.go_to(self.position().saturating_sub(1));
    }

    /// On to the next time that the wave is about to run the instruction here, or to its end.
    pub fn run_to(&mut self, offset: i64) {
        self.goal = Goal { steps: self.position().saturating_add(1), offset: Some(offset) };
    }

    /// How many instructions the wave has run, or will have once a count is reached.
    fn position(&self) -> u64 {
        let done = self.wave().map_or(0, |wave| wave.steps);
        if self.has_arrived() || self.goal.offset.is_some() { done } else { self.goal.steps }
    }

    fn rewind(&mut self) {
        self.run = self.checkpoint.as_ref().unwrap_or(&self.first).clone();
    }

    /// Whether the goal is reached, or the run has stopped short of it.
    pub fn has_arrived(&self) -> bool {
        self.run.state() != State::Running || self.wave().is_some_and(|wave| self.goal.is_met(wave))
    }

    /// Moves for about as long as `effort` plain instructions take, and says if it has arrived.
    pub fn work(&mut self, mut effort: u64) -> bool {
        if self.checkpoint.is_none() {
            self.run.advance_until(&mut effort, Some(self.id), &|_| true);
            self.checkpoint = self.wave().map(|_| self.run.clone());
        }
        let goal = self.goal;
        self.run.advance_until(&mut effort, Some(self.id), &|wave| goal.is_met(wave));
        self.has_arrived()
    }
}

impl Goal {
    fn is_met(self, wave: &Wave) -> bool {
        let is_there = wave.steps >= self.steps && self.offset.is_none_or(|it| it == wave.offset);
        is_there || wave.status == Status::Ended
    }
}
