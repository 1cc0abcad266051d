//! The workspaces that Undo and Redo lead to.

use std::rc::Rc;

use super::Workspace;

const MOST_STEPS: usize = 200;

#[derive(Clone, Default)]
pub struct Undo {
    past: Vec<Rc<Workspace>>,
    future: Vec<Rc<Workspace>>,
    /// The box that the latest step was typed in, while more keys may join it.
    run: Option<Rc<str>>,
}

impl Undo {
    pub fn has_past(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn has_future(&self) -> bool {
        !self.future.is_empty()
    }

    /// Notes that `before` was changed, by a key in `place` if there is one.
    pub fn record(&mut self, before: Workspace, place: Option<Rc<str>>) {
        let joins_run = place.is_some() && place == self.run;
        if !joins_run {
            self.past.push(Rc::new(before));
        }
        if self.past.len() > MOST_STEPS {
            self.past.remove(0);
        }
        self.future.clear();
        self.run = place;
    }

    pub fn end_run(&mut self) {
        self.run = None;
    }

    /// Takes back the run of keys in `place`, if that is the latest step.
    pub fn rewind_run(&mut self, place: &str) -> Option<Workspace> {
        self.run.take().filter(|run| **run == *place)?;
        self.past.pop().map(Rc::unwrap_or_clone)
    }

    pub fn back(&mut self, now: &Workspace) -> Option<Workspace> {
        let earlier = self.past.pop()?;
        self.future.push(Rc::new(now.clone()));
        self.end_run();
        Some(Rc::unwrap_or_clone(earlier))
    }

    pub fn forward(&mut self, now: &Workspace) -> Option<Workspace> {
        let later = self.future.pop()?;
        self.past.push(Rc::new(now.clone()));
        self.end_run();
        Some(Rc::unwrap_or_clone(later))
    }
}
