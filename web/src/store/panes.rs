//! Which panes show: all, those of a lesson's step, or those being presented.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wavebits::lesson::stage::{self, Pane};
use wavebits::link::Link;

use super::{Teaching, View, Workspace};

const LINK_KEY: &str = "present";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    /// The panes that the presenter chose, by the name of their view.
    chosen: BTreeMap<String, Vec<String>>,
}

/// A cause and its effects, and no more than fits a slide. Empty is all of the view.
fn first_presented(view: View) -> &'static [&'static str] {
    match view {
        View::Descriptor => &["fields", "text", "meaning", "problems", "launch"],
        View::Config => &["fields", "pairs", "meaning", "problems", "launch"],
        View::Numbers => {
            &["operand", "words", "values", "fields", "effect", "problems", "lanes", "access"]
        }
        View::R600 => &["r600-source", "r600-stepper", "r600-cf", "r600-clauses", "r600-stack"],
        _ => &[],
    }
}

impl Workspace {
    /// Every pane of the view on show.
    pub fn panes(&self) -> &'static [Pane] {
        if self.view.has_state() { stage::panes(&self.state_link()) } else { &[] }
    }

    /// The panes to show, given those that the lesson's step names. Empty shows them all.
    pub fn chosen_panes(&self, of_step: &[&'static str]) -> Vec<&'static str> {
        if self.teaching.is_none() && self.presentation.is_none() {
            return Vec::new();
        }
        let here = self.panes();
        let among = |names: &[&str]| -> Vec<&'static str> {
            here.iter().map(|&(name, _)| name).filter(|name| names.contains(name)).collect()
        };
        let follows_step = |teaching: &Teaching| !teaching.is_writing && !teaching.shows_all_panes;
        let mut shown = among(&self.presenters_choice());
        if shown.is_empty() && self.teaching.as_ref().is_some_and(follows_step) {
            shown = among(of_step);
        }
        if shown.is_empty() && self.presentation.is_some() {
            shown = among(first_presented(self.view));
        }
        shown
    }

    fn presenters_choice(&self) -> Vec<&str> {
        let chosen = self.presentation.as_ref().and_then(|it| it.chosen.get(self.view.name()));
        chosen.into_iter().flatten().map(String::as_str).collect()
    }

    pub(super) fn present(&mut self, panes: &[&str]) {
        let names = panes.iter().map(|name| (*name).to_owned()).collect();
        let presentation = self.presentation.get_or_insert_default();
        presentation.chosen.insert(self.view.name().to_owned(), names);
    }

    pub(super) fn write_presentation(&self, link: &mut Link) {
        if self.presentation.is_some() {
            let names = self.presenters_choice().join(",");
            link.push(LINK_KEY, if names.is_empty() { "1".to_owned() } else { names });
        }
    }

    /// A link can start a presentation. One that does not ask for it leaves it going.
    pub(super) fn read_presentation(&mut self, link: &Link) {
        if let Some(names) = link.get(LINK_KEY).filter(|names| *names != "0") {
            let known = self.panes().iter().map(|&(name, _)| name);
            let asked: Vec<&str> =
                known.filter(|name| names.split(',').any(|it| it == *name)).collect();
            self.present(&asked);
        }
    }
}
