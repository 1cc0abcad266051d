//! A lesson that has been read or written.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::lesson::{self, Lesson, Step};
use wavebits::link::{Link, TEACHING_KEYS};

use super::as_text;
use super::sheet::Serial;
use crate::course;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Teaching {
    pub serial: Serial,
    /// It has at least one step.
    #[serde(with = "as_text::required")]
    pub lesson: Rc<Lesson>,
    /// The user wrote it, so Edit opens it and not a copy.
    pub is_own: bool,
    pub at: usize,
    pub is_writing: bool,
    pub shows_all_panes: bool,
    /// The sheet of each step that has been shown, and a link in case the sheet has gone.
    pub(super) attempts: BTreeMap<usize, (Serial, Rc<str>)>,
}

impl Teaching {
    pub(super) fn new(serial: Serial, lesson: Rc<Lesson>, at: usize) -> Teaching {
        Teaching {
            serial,
            at: at.min(lesson.steps.len() - 1),
            lesson,
            is_own: false,
            is_writing: false,
            shows_all_panes: false,
            attempts: BTreeMap::new(),
        }
    }

    pub(super) fn is_in(link: &Link) -> bool {
        TEACHING_KEYS.iter().any(|key| link.get(key).is_some())
    }

    /// The lesson that a completed link carries or names.
    pub(super) fn of(serial: Serial, link: &Link) -> Result<Option<Teaching>, Diagnostic> {
        let lesson = match link.get("lesson") {
            Some(name) => course::find(name)?,
            None => Rc::new(Lesson::read(link)?),
        };
        let at = lesson::position(link, lesson.steps.len());
        Ok((!lesson.steps.is_empty()).then(|| Teaching::new(serial, lesson, at)))
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.at]
    }

    pub(super) fn step_mut(&mut self) -> &mut Step {
        &mut Rc::make_mut(&mut self.lesson).steps[self.at]
    }

    pub(super) fn go_to(&mut self, step: usize) {
        self.at = step.min(self.lesson.steps.len() - 1);
    }

    /// The keys that it adds to a link.
    pub(super) fn keys(&self) -> Link {
        let mut link = self.lesson.link(self.at);
        link.take(&TEACHING_KEYS)
    }
}
