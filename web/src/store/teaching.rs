//! The lesson being read or written.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::{self, Lesson, Scene, Step};
use wavebits::limits::lesson::STEPS;
use wavebits::limits::text::exceeded;
use wavebits::link::{Link, TEACHING_KEYS};

use super::{View, Workspace, saved};
use crate::course;

#[derive(Clone, Debug)]
pub enum LessonAction {
    /// Starts the built-in lesson of this name.
    Start(&'static str),
    /// Goes to a step, as the reader left it.
    Go(usize),
    Reset,
    /// Closes the lesson, and keeps the state.
    Leave,
    ShowAllPanes(bool),
    /// Opens the editor on a copy of the lesson, or on one empty step.
    Write,
    /// Opens the editor on the lesson last written.
    Resume,
    /// Closes the editor, and shows this step as a reader gets it.
    Try(usize),
    /// Shows the start of this step in the editor.
    Select(usize),
    Type(Words, String),
    ToggleSpot(String),
    TogglePane(&'static str),
    AddStep,
    RemoveStep,
    MoveEarlier,
}

impl LessonAction {
    pub(super) fn goes_somewhere(&self) -> bool {
        use LessonAction::{Go, Leave, Resume, Start, Write};
        matches!(self, Start(_) | Go(_) | Leave | Write | Resume)
    }
}

/// The texts that an author types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    Title,
    Note,
    Goal,
    Hint,
}

impl Words {
    pub fn name(self) -> &'static str {
        match self {
            Words::Title => "title",
            Words::Note => "note",
            Words::Goal => "goal",
            Words::Hint => "hint",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Teaching {
    /// It has at least one step.
    #[serde(with = "saved::required")]
    pub lesson: Rc<Lesson>,
    pub at: usize,
    pub is_writing: bool,
    pub shows_all_panes: bool,
    /// The state that the reader left each other step in, as a link.
    attempts: BTreeMap<usize, Rc<str>>,
}

impl Teaching {
    fn new(lesson: Rc<Lesson>, at: usize, is_writing: bool) -> Teaching {
        let at = at.min(lesson.steps.len() - 1);
        Teaching { lesson, at, is_writing, shows_all_panes: false, attempts: BTreeMap::new() }
    }

    pub(super) fn is_in(link: &Link) -> bool {
        TEACHING_KEYS.iter().any(|key| link.get(key).is_some())
    }

    /// The lesson that a completed link carries or names.
    pub(super) fn of(link: &Link) -> Result<Option<Teaching>, Diagnostic> {
        let lesson = match link.get("lesson") {
            Some(name) => course::find(name)?,
            None => Rc::new(Lesson::read(link)?),
        };
        if lesson.steps.is_empty() {
            return Ok(None);
        }
        let at = lesson::position(link, lesson.steps.len());
        Ok(Some(Teaching::new(lesson, at, false)))
    }

    /// Keeps the reader's attempts, if `earlier` is the same lesson.
    pub(super) fn resuming(mut self, earlier: Option<&Teaching>) -> Teaching {
        if let Some(earlier) = earlier.filter(|earlier| earlier.lesson == self.lesson) {
            self.attempts = earlier.attempts.clone();
        }
        self
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.at]
    }

    /// Why the lesson is not fit to share.
    pub fn refusal(&self) -> Option<Diagnostic> {
        let has_bad_goal = |step: &Step| {
            let has_goal = !step.goal.trim().is_empty();
            has_goal && Goal::parse(&step.goal, Scene::of(&step.start).as_ref()).is_err()
        };
        if let Some(index) = self.lesson.steps.iter().position(has_bad_goal) {
            let message = format!("the goal of step {} cannot be read", index + 1);
            return Some(Diagnostic::error("bad-goal", message).help("mend it before you share"));
        }
        self.lesson.checked_link().err()
    }

    /// The keys that it adds to a link.
    pub(super) fn keys(&self) -> Link {
        let mut link = self.lesson.link(self.at);
        link.take(&TEACHING_KEYS)
    }

    fn step_mut(&mut self) -> &mut Step {
        &mut Rc::make_mut(&mut self.lesson).steps[self.at]
    }

    /// Gives whether another step is now in hand.
    fn edit(&mut self, action: LessonAction) -> Result<bool, Diagnostic> {
        let count = self.lesson.steps.len();
        match action {
            LessonAction::Type(Words::Title, text) => Rc::make_mut(&mut self.lesson).title = text,
            LessonAction::Type(Words::Note, text) => self.step_mut().note = text,
            LessonAction::Type(Words::Goal, text) => self.step_mut().goal = text,
            LessonAction::Type(Words::Hint, text) => self.step_mut().hint = text,
            LessonAction::ToggleSpot(key) => toggle(&mut self.step_mut().spots, &key),
            LessonAction::TogglePane(name) => toggle(&mut self.step_mut().panes, name),
            LessonAction::AddStep if count >= STEPS => {
                return Err(exceeded("steps in a lesson", STEPS));
            }
            LessonAction::AddStep => {
                let Step { start, panes, .. } = self.step().clone();
                self.at += 1;
                let steps = &mut Rc::make_mut(&mut self.lesson).steps;
                steps.insert(self.at, Step { start, panes, ..Step::default() });
            }
            LessonAction::MoveEarlier if self.at > 0 => {
                Rc::make_mut(&mut self.lesson).steps.swap(self.at, self.at - 1);
                self.at -= 1;
            }
            LessonAction::RemoveStep if count > 1 => {
                Rc::make_mut(&mut self.lesson).steps.remove(self.at);
                self.at = self.at.saturating_sub(1);
                return Ok(true);
            }
            LessonAction::Select(index) if index < count => {
                self.at = index;
                return Ok(true);
            }
            _ => {}
        }
        Ok(false)
    }
}

fn toggle(names: &mut Vec<String>, name: &str) {
    if names.iter().any(|known| known == name) {
        names.retain(|known| known != name);
    } else {
        names.push(name.to_owned());
    }
}

impl Workspace {
    pub fn is_writing(&self) -> bool {
        self.teaching.as_ref().is_some_and(|teaching| teaching.is_writing)
    }

    /// Whether an address is an earlier copy of the lesson in the editor.
    pub(super) fn is_writing_in(&self, address: &str) -> bool {
        self.is_writing() && Link::parse(address).is_ok_and(|link| link.get("step").is_some())
    }

    /// While a lesson is written, the step in hand starts from whatever is showing.
    pub(super) fn keep_step_start(&mut self) {
        if !self.is_writing() {
            return;
        }
        let start = self.view.has_state().then(|| self.state_link());
        let Some(teaching) = &mut self.teaching else {
            return;
        };
        if let Some(start) = start.filter(|start| *start != teaching.step().start) {
            teaching.step_mut().start = start;
        }
        self.written = Some(teaching.lesson.clone());
    }

    pub(super) fn change_lesson(
        &mut self,
        action: LessonAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match (action, self.teaching.clone()) {
            (LessonAction::Start(name), _) => {
                self.enter(Teaching::new(course::find(name)?, 0, false), notices)?;
            }
            (LessonAction::Resume, Some(teaching)) if teaching.is_writing => {
                self.enter(teaching, notices)?;
            }
            (LessonAction::Resume, _) => {
                if let Some(lesson) = self.written.clone() {
                    self.enter(Teaching::new(lesson, 0, true), notices)?;
                }
            }
            (LessonAction::Write, None) if self.view.has_state() => {
                let lesson = Lesson { steps: vec![Step::default()], ..Lesson::default() };
                self.teaching = Some(Teaching::new(Rc::new(lesson), 0, true));
            }
            (LessonAction::Write, Some(teaching)) => {
                let copy =
                    Lesson { name: None, summary: String::new(), ..(*teaching.lesson).clone() };
                self.enter(Teaching::new(Rc::new(copy), teaching.at, true), notices)?;
            }
            (LessonAction::Leave, _) => self.teaching = None,
            (LessonAction::Try(at), Some(teaching)) => {
                self.enter(Teaching::new(teaching.lesson, at, false), notices)?;
            }
            (action, Some(mut teaching)) if teaching.is_writing => {
                if teaching.edit(action)? {
                    return self.enter(teaching, notices);
                }
                self.teaching = Some(teaching);
            }
            (action, Some(teaching)) => self.read_on(action, teaching, notices)?,
            (_, None) => {}
        }
        Ok(())
    }

    fn read_on(
        &mut self,
        action: LessonAction,
        mut teaching: Teaching,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match action {
            LessonAction::Go(index) if index < teaching.lesson.steps.len() => {
                if self.view.has_state() {
                    teaching.attempts.insert(teaching.at, self.state_link().to_string().into());
                }
                teaching.at = index;
                self.enter(teaching, notices)?;
            }
            LessonAction::Reset => {
                teaching.attempts.remove(&teaching.at);
                self.enter(teaching, notices)?;
            }
            LessonAction::ShowAllPanes(shows_all_panes) => {
                self.teaching = Some(Teaching { shows_all_panes, ..teaching });
            }
            _ => {}
        }
        Ok(())
    }

    /// Shows the step in hand: the reader's attempt at it, or else its start.
    fn enter(
        &mut self,
        teaching: Teaching,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let attempt = teaching.attempts.get(&teaching.at).and_then(|link| Link::parse(link).ok());
        if !self.view.has_state() {
            self.view = View::Descriptor;
        }
        self.load_exactly(attempt.as_ref().unwrap_or(&teaching.step().start), notices)?;
        self.discard_drafts();
        self.teaching = Some(teaching);
        Ok(())
    }
}
