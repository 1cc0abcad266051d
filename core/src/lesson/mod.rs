//! Lessons: steps that each have a starting state, a note and maybe a goal. See `docs/links.md`.

pub mod diagram;
mod file;
pub mod glossary;
pub mod goal;
pub mod note;
mod scene;
pub mod search;
pub mod stage;
mod subject;

pub use scene::Scene;

use crate::diagnostic::Diagnostic;
use crate::limits::lesson::STEPS;
use crate::limits::text::{LINK_BYTES, exceeded};
use crate::read::link::{Link, TEACHING_KEYS};

const STEP_KEYS: [&str; 5] = ["note", "spot", "panes", "goal", "hint"];
const STATE_KEYS: [&str; 4] = ["kd", "cfg", "r600", "view"];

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

/// A link without its teaching keys.
pub fn state_of(link: &Link) -> Link {
    let mut state = link.clone();
    state.take(&TEACHING_KEYS);
    state
}

/// The index of the step that a link is at, among `count` steps.
pub fn position(link: &Link, count: usize) -> usize {
    let at = link.get("at").and_then(|at| at.parse().ok()).unwrap_or(1_usize);
    at.min(count).saturating_sub(1)
}

/// Gives a teaching link both a current state and a start to reset to, if it has only one of them.
pub fn completed(mut link: Link) -> Link {
    let has_state = STATE_KEYS.iter().any(|key| link.get(key).is_some());
    let steps = link.all("step").count();
    let is_flat = STEP_KEYS.iter().chain(&["title", "embed"]).any(|key| link.get(key).is_some());
    if link.get("lesson").is_some() {
        // Its state is in a file, so nothing is drawn until that has come.
        return if has_state { link } else { link.with("view", "lessons") };
    }
    if steps == 0 && is_flat {
        let mut step = state_of(&link);
        step.append(&link.take(&STEP_KEYS));
        link.push("step", nested(&step));
    } else if steps > 0 && !has_state {
        let step = link.all("step").nth(position(&link, steps)).map(Link::parse);
        if let Some(Ok(step)) = step {
            link.append(&state_of(&step));
        }
    }
    link
}

/// A link as the value of another's key. It shares that link's version.
fn nested(link: &Link) -> String {
    let mut link = link.clone();
    link.take(&["v"]);
    link.to_string().split_off(1)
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

    /// The shortest link that opens step `index` at its start.
    pub fn link(&self, index: usize) -> Link {
        self.keys(Link::new(), index)
    }

    /// The same with the starting state spelled out, which the page can draw without a file.
    pub fn full_link(&self, index: usize) -> Link {
        self.keys(self.steps.get(index).map_or_else(Link::new, |step| step.start.clone()), index)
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
            for step in &self.steps {
                link.push("step", nested(&step.link()));
            }
        }
        if index > 0 { link.with("at", index + 1) } else { link }
    }
}
