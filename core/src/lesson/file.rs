//! A lesson as a file: the keys of its link, one to a line and not escaped.

use super::{Lesson, Step};
use crate::diagnostic::Diagnostic;
use crate::link::Link;
use crate::text;

impl Lesson {
    /// `step=` starts a step with the state that follows it. An indented line continues the value
    /// above on a new line.
    pub fn from_file(name: &str, file: &str) -> Result<Lesson, Diagnostic> {
        let mut entries: Vec<(&str, String)> = Vec::new();
        for line in file.lines().filter(|line| !line.trim().is_empty()) {
            match (line.strip_prefix("  "), entries.last_mut(), line.split_once('=')) {
                (Some(more), Some((_, value)), _) => *value += &["\n", more].concat(),
                (None, _, Some((key, value))) => entries.push((key, value.to_owned())),
                _ => {
                    let message = format!("lesson {name}: {} is no `key=value`", text::quote(line));
                    return Err(Diagnostic::error("damaged-lesson", message));
                }
            }
        }
        let (mut head, mut steps) = (Link::default(), Vec::new());
        for (key, value) in entries {
            match key {
                "step" => steps.push(Link::parse(&value)?),
                _ => steps.last_mut().unwrap_or(&mut head).push(key, value),
            }
        }
        if steps.is_empty() {
            return Err(Diagnostic::error("damaged-lesson", format!("lesson {name} has no step")));
        }
        Ok(Lesson {
            title: head.get("title").unwrap_or(name).to_owned(),
            summary: head.get("summary").unwrap_or_default().to_owned(),
            name: Some(name.to_owned()),
            steps: steps.iter().map(Step::read).collect(),
        })
    }
}
