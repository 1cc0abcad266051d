//! The keys that make a link a lesson, and the state beside them.

use super::{Link, TEACHING_KEYS};

pub const STEP_KEYS: [&str; 5] = ["note", "spot", "panes", "goal", "hint"];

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
    let has_state = link.has_content() || link.get("view").is_some();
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
pub fn nested(link: &Link) -> String {
    let mut link = link.clone();
    link.take(&["v"]);
    link.to_string().split_off(1)
}
