//! Which panes show: all, those of a lesson's step, or those being presented.

use wavebits::lesson::stage::{self, Pane};
use wavebits::link::Link;

use super::{Teaching, Workspace};

const LINK_KEY: &str = "present";

impl Workspace {
    /// Every pane of the view on show.
    pub fn panes(&self) -> &'static [Pane] {
        if self.view.has_state() { stage::panes(&self.state_link()) } else { &[] }
    }

    /// The panes to show, given those that the lesson's step names. Empty shows them all.
    pub fn chosen_panes(&self, of_step: &[&'static str]) -> Vec<&'static str> {
        if self.teaching().is_none() && self.presentation.is_none() {
            return Vec::new();
        }
        let here = self.panes();
        let among = |names: &[&str]| -> Vec<&'static str> {
            here.iter().map(|&(name, _)| name).filter(|name| names.contains(name)).collect()
        };
        let follows_step = |teaching: &Teaching| !teaching.is_writing && !teaching.shows_all_panes;
        let mut shown = among(&self.presenters_choice());
        if shown.is_empty() && self.teaching().is_some_and(follows_step) {
            shown = among(of_step);
        }
        if shown.is_empty() && self.presentation.is_some() {
            shown = among(self.view.first_presented());
        }
        shown
    }

    /// A choice made in a lesson is for that step alone: the next brings its own panes.
    fn slide(&self) -> String {
        let step = self.teaching().map(|it| format!(" {} {}", it.serial, it.at));
        [self.view.name(), &step.unwrap_or_default()].concat()
    }

    fn presenters_choice(&self) -> Vec<&str> {
        let chosen = self.presentation.as_ref().and_then(|it| it.chosen.get(&self.slide()));
        chosen.into_iter().flatten().map(String::as_str).collect()
    }

    pub(super) fn present(&mut self, panes: &[&str]) {
        let names = panes.iter().map(|name| (*name).to_owned()).collect();
        let slide = self.slide();
        self.presentation.get_or_insert_default().chosen.insert(slide, names);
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
