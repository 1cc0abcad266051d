//! Lessons: steps that each have a starting state, a note and maybe a goal. See `docs/links.md`.

pub mod diagram;
mod file;
pub mod glossary;
pub mod goal;
mod natural;
pub mod note;
mod outcome;
mod scene;
pub mod search;
pub mod slide;
pub mod stage;
mod subject;

pub use scene::Scene;

pub use crate::link::teaching::{completed, position, state_of};

use crate::diagnostic::Diagnostic;
use crate::document::Role;
use crate::limits::lesson::STEPS;
use crate::limits::text::{LINK_BYTES, exceeded};
use crate::link::Link;
use crate::link::teaching::{STEP_KEYS, nested};
use crate::text;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lesson {
    pub title: String,
    /// One line for the list of lessons. Only files have it.
    pub summary: String,
    /// Set for a built-in lesson, whose links name it and leave its steps out.
    pub name: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// The state that the step opens with, and that a reset returns to.
    pub start: Link,
    pub note: String,
    pub spots: Vec<String>,
    /// Empty shows them all.
    pub panes: Vec<String>,
    pub goal: String,
    pub hint: String,
}

impl Step {
    pub fn read(link: &Link) -> Step {
        let text = |key: &str| link.get(key).unwrap_or_default().to_owned();
        let list = |key: &'static str| {
            let names = link.all(key).flat_map(|names| names.split(',')).map(str::trim);
            names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
        };
        let (mut start, mut state) = (Link::new(), state_of(link));
        state.take(&["v"]);
        start.append(&state);
        Step {
            start,
            note: text("note"),
            spots: list("spot"),
            panes: list("panes"),
            goal: text("goal"),
            hint: text("hint"),
        }
    }

    /// Panes that the new start does not draw are dropped.
    pub fn start_from(&mut self, start: Link) {
        self.panes.retain(|name| {
            stage::pane(&start, name).is_ok_and(|pane| stage::has_content(&start, pane))
        });
        self.start = start;
    }

    /// What is wrong with it, as step `number`, and the cause.
    fn fault(&self, number: usize) -> Option<(String, Diagnostic)> {
        let scene = Scene::of(&self.start);
        let absence = |name: &String| {
            let scene = scene.as_ref()?;
            let spot = match stage::Spot::parse(scene, name) {
                Ok(spot) => spot,
                Err(cause) => return Some(cause),
            };
            // A stream can be given the register, as an exercise.
            let document = &scene.document;
            let is_absent =
                document.kind.role != Role::Stream && document.index_of(spot.register).is_none();
            let message = format!("this {} has no {}", document.kind.title, spot.register.name);
            is_absent.then(|| Diagnostic::error("bad-goal", message))
        };
        if let Some(cause) = self.spots.iter().find_map(absence) {
            return Some((format!("a spotlight of step {number} shines on nothing"), cause));
        }
        if self.goal.trim().is_empty() {
            return None;
        }
        match goal::Goal::parse(&self.goal, scene.as_ref()) {
            Ok(goal) => {
                Some((format!("the goal of step {number} cannot be met"), goal.obstacle(&scene?)?))
            }
            Err(cause) => Some((format!("the goal of step {number} cannot be read"), cause)),
        }
    }

    fn link(&self) -> Link {
        let (spots, panes) = (self.spots.join(","), self.panes.join(","));
        let values = [&self.note, &spots, &panes, &self.goal, &self.hint];
        let given = STEP_KEYS.into_iter().zip(values).filter(|(_, value)| !value.trim().is_empty());
        given.fold(self.start.clone(), |link, (key, value)| link.with(key, value))
    }
}

impl Lesson {
    /// The lesson that a link carries. It has no steps when the link carries none.
    pub fn read(link: &Link) -> Result<Lesson, Diagnostic> {
        let link = completed(link.clone());
        if link.all("step").count() > STEPS {
            return Err(exceeded("steps in a lesson", STEPS));
        }
        let steps = link.all("step").map(|step| Ok(Step::read(&Link::parse(step)?)));
        Ok(Lesson {
            title: link.get("title").unwrap_or_default().to_owned(),
            steps: steps.collect::<Result<_, Diagnostic>>()?,
            ..Lesson::default()
        })
    }

    /// A link that counts its steps also marks their end, so a cut anywhere in them shows.
    pub fn cut_short(link: &Link) -> Option<Diagnostic> {
        let promised = text::count(link.get("steps")?.parse().ok()?, "step");
        let arrived = link.all("step").count();
        let message = format!(
            "this link was cut short: it had {promised}, and breaks off in step {}",
            arrived.max(1)
        );
        let warning = Diagnostic::warning("damaged-link", message)
            .help("ask for it again, and copy all of it");
        link.get("end").is_none().then_some(warning)
    }

    /// The shortest link that opens step `index` at its start.
    pub fn link(&self, index: usize) -> Link {
        self.keys(Link::new(), index)
    }

    /// The same with the starting state spelled out, which the page can draw without a file.
    pub fn full_link(&self, index: usize) -> Link {
        self.keys(self.steps.get(index).map_or_else(Link::new, |step| step.start.clone()), index)
    }

    /// Why it is not fit to share.
    pub fn refusal(&self) -> Option<Diagnostic> {
        match self.steps.iter().zip(1..).find_map(|(step, number)| step.fault(number)) {
            Some((fault, cause)) => Some(Diagnostic::error("bad-goal", fault).help(cause.message)),
            None => self.checked_link().err(),
        }
    }

    /// The link's text, or why no page could open it.
    pub fn checked_link(&self) -> Result<String, Diagnostic> {
        if self.steps.len() > STEPS {
            return Err(exceeded("steps in a lesson", STEPS));
        }
        if (0..self.steps.len()).any(|at| self.full_link(at).to_string().len() > LINK_BYTES) {
            return Err(exceeded("bytes in a link", LINK_BYTES));
        }
        Ok(self.link(0).to_string())
    }

    fn keys(&self, mut link: Link, index: usize) -> Link {
        if let Some(name) = &self.name {
            link.push("lesson", name.clone());
        } else {
            if !self.title.trim().is_empty() {
                link.push("title", self.title.clone());
            }
            link.push("steps", self.steps.len().to_string());
            for step in &self.steps {
                link.push("step", nested(&step.link()));
            }
            link.push("end", "1".to_owned());
        }
        if index > 0 { link.with("at", index + 1) } else { link }
    }
}
