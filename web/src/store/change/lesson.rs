//! Reading a lesson, and writing one.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::lesson::{Lesson, Step};
use wavebits::limits::lesson::STEPS;
use wavebits::limits::text::exceeded;

use crate::course;
use crate::store::as_text::link_of;
use crate::store::sheet::Worth;
use crate::store::{Authoring, LessonAction, Teaching, View, Words, Workspace};

impl Workspace {
    /// Whether the view on show is the one that the step in hand starts in.
    pub fn is_in_view_of_step(&self) -> bool {
        self.teaching()
            .is_some_and(|it| View::of_link(&it.step().start).is_none_or(|view| view == self.view))
    }

    /// While a lesson is written, an edit of what is showing makes that the start of the step.
    pub(super) fn bring_step_along(&mut self, before: &Workspace, notices: &mut Vec<Diagnostic>) {
        let Some(teaching) = self.teaching().filter(|it| it.is_writing && self.view.has_state())
        else {
            return;
        };
        let (old, new, start) = (before.state_link(), self.state_link(), &teaching.step().start);
        if new == old || new == *start {
            return;
        }
        if old != *start || !self.is_in_view_of_step() {
            let message =
                format!("step {} now starts from this; Undo takes that back", teaching.at + 1);
            notices.push(Diagnostic::note("other-start", message));
        }
        self.start_step_here();
    }

    fn start_step_here(&mut self) {
        let start = self.view.has_state().then(|| self.state_link());
        if let Some((teaching, start)) = self.teaching_mut().zip(start) {
            teaching.step_mut().start_from(start);
        }
        self.note_attempt();
    }

    pub(super) fn change_lesson(
        &mut self,
        action: LessonAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if !self.is_writing() && self.is_in_view_of_step() {
            self.note_attempt();
        }
        let has_state = self.view.has_state();
        match (action, self.teaching_mut()) {
            (LessonAction::Start(name), _) => {
                let teaching = Teaching::new(self.take_serial(), course::find(name)?, 0);
                self.open_lesson(teaching);
            }
            (LessonAction::Resume(serial), _) => match self.reopen_lesson(serial) {
                Some(teaching) if teaching.is_own => teaching.is_writing = true,
                _ => return Err(Diagnostic::error("damaged-lesson", "that lesson has gone")),
            },
            (LessonAction::Write, Some(teaching)) if teaching.is_own => teaching.is_writing = true,
            (LessonAction::Write, Some(teaching)) => {
                let copy =
                    Lesson { name: None, summary: String::new(), ..(*teaching.lesson).clone() };
                let at = teaching.at;
                self.write(copy, at);
            }
            (LessonAction::Write, None) if has_state => {
                let start = self.state_link();
                self.write(
                    Lesson { steps: vec![Step { start, ..Step::default() }], ..Lesson::default() },
                    0,
                );
            }
            (LessonAction::Go(step), Some(teaching)) => teaching.go_to(step),
            (LessonAction::Reset, Some(teaching)) => _ = teaching.attempts.remove(&teaching.at),
            (LessonAction::Try(step), Some(teaching)) => {
                teaching.go_to(step);
                teaching.is_writing = false;
                teaching.attempts.clear();
            }
            (LessonAction::Author(action), Some(teaching)) if teaching.is_writing => {
                return self.author(action, notices);
            }
            (LessonAction::Leave, _) => self.is_in_lesson = false,
            _ => return Ok(()),
        }
        self.show_step(notices)
    }

    pub(super) fn open_lesson(&mut self, teaching: Teaching) {
        self.lessons.push(teaching);
        self.is_in_lesson = true;
    }

    fn write(&mut self, lesson: Lesson, at: usize) {
        let teaching = Teaching::new(self.take_serial(), Rc::new(lesson), at);
        self.open_lesson(Teaching { is_own: true, is_writing: true, ..teaching });
    }

    fn author(
        &mut self,
        action: Authoring,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let Some(teaching) = self.teaching_mut() else {
            return Ok(());
        };
        let at = teaching.at;
        let Lesson { title, steps, .. } = Rc::make_mut(&mut teaching.lesson);
        match action {
            Authoring::Type(Words::Title, text) => *title = text,
            Authoring::Type(Words::Note, text) => steps[at].note = text,
            Authoring::Type(Words::Goal, text) => steps[at].goal = text,
            Authoring::Type(Words::Hint, text) => steps[at].hint = text,
            Authoring::ToggleSpot(key) => toggle(&mut steps[at].spots, &key),
            Authoring::TogglePane(name) => toggle(&mut steps[at].panes, name),
            Authoring::StartHere => self.start_step_here(),
            Authoring::AddStep if steps.len() >= STEPS => {
                return Err(exceeded("steps in a lesson", STEPS));
            }
            Authoring::AddStep => {
                let Step { start, panes, .. } = steps[at].clone();
                steps.insert(at + 1, Step { start, panes, ..Step::default() });
                teaching.at += 1;
                self.start_step_here();
            }
            Authoring::MoveEarlier if at > 0 => {
                steps.swap(at, at - 1);
                teaching.at -= 1;
            }
            Authoring::RemoveStep if steps.len() > 1 => {
                steps.remove(at);
                teaching.at = at.saturating_sub(1);
                self.show_step(notices)?;
            }
            Authoring::MoveEarlier | Authoring::RemoveStep => {}
        }
        Ok(())
    }

    pub(super) fn note_attempt(&mut self) {
        let attempt = self.sheet().map(|it| (it.serial, self.state_link().to_string().into()));
        if let Some((teaching, attempt)) = self.teaching_mut().zip(attempt) {
            teaching.attempts.insert(teaching.at, attempt);
        }
    }

    /// Shows the step in hand: the reader's attempt at it, or else its start.
    pub(super) fn show_step(&mut self, notices: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let Some(teaching) = self.teaching().cloned() else {
            return Ok(());
        };
        let start = &teaching.step().start;
        if !self.view.has_state() {
            self.view = View::Descriptor;
        }
        match teaching.attempts.get(&teaching.at) {
            Some((sheet, link)) if !teaching.is_writing => {
                self.revisit(*sheet, &link_of(link), notices)?
            }
            // The author's own sheet stays, with the text that was typed for it.
            attempt if teaching.is_writing => {
                if let Some((sheet, _)) = attempt.filter(|_| self.state_link() != *start) {
                    self.raise(*sheet);
                }
                self.load(start, Worth::Given, notices)?;
                self.start_step_here();
            }
            _ => _ = self.show_state(start, Worth::Given, notices)?,
        }
        self.note_attempt();
        Ok(())
    }
}

fn toggle(names: &mut Vec<String>, name: &str) {
    if names.iter().any(|known| known == name) {
        names.retain(|known| known != name);
    } else {
        names.push(name.to_owned());
    }
}
