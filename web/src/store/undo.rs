//! The steps that Undo and Redo retrace.

use std::rc::Rc;

use super::Workspace;

const MOST_STEPS: usize = 200;

/// Each side shows the place where the change was made, wherever the user has looked since.
#[derive(Clone)]
struct Step {
    before: Rc<Workspace>,
    after: Rc<Workspace>,
}

#[derive(Clone, Default)]
pub struct Undo {
    past: Vec<Step>,
    future: Vec<Step>,
    /// The box that the latest step was typed in, while more keys may join it.
    burst: Option<Rc<str>>,
}

impl Undo {
    pub fn has_past(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn has_future(&self) -> bool {
        !self.future.is_empty()
    }

    /// Notes a change, made by a key in the box `typed_in` if there is one.
    pub fn record(&mut self, before: &Workspace, after: &Workspace, typed_in: Option<Rc<str>>) {
        let joined = self.past.pop_if(|_| typed_in.is_some() && typed_in == self.burst);
        let before = joined.map_or_else(|| Rc::new(before.clone()), |step| step.before);
        self.future.clear();
        // Keys that cancel out leave no step.
        if *before == *after {
            return self.end_burst();
        }
        self.past.push(Step { before, after: Rc::new(after.clone()) });
        if self.past.len() > MOST_STEPS {
            self.past.remove(0);
        }
        self.burst = typed_in;
    }

    pub fn end_burst(&mut self) {
        self.burst = None;
    }

    pub fn back(&mut self) -> Option<&Workspace> {
        self.future.push(self.past.pop()?);
        self.future.last().map(|step| &*step.before)
    }

    pub fn forward(&mut self) -> Option<&Workspace> {
        self.past.push(self.future.pop()?);
        self.past.last().map(|step| &*step.after)
    }
}
