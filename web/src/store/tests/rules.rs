//! The store's three rules, under random actions, Back, Forward and reloads. A panic anywhere
//! fails this too.

use fastrand::Rng;

use super::actions;
use crate::store::sheet::Worth;
use crate::store::{Action, Change, Look, Move, Place, Store, Workspace};

const SEQUENCES: u64 = 300;
const ACTIONS: usize = 24;

/// A store in a browser's tab, whose history follows it as the page's does.
struct Tab {
    store: Store,
    entries: Vec<(String, Place)>,
    at: usize,
    /// How many changes replaced work of the user's.
    replacements: u64,
}

impl Tab {
    fn entry(&self) -> (String, Place) {
        (self.store.workspace.address(), self.store.workspace.place())
    }

    fn apply(&mut self, action: Action) {
        let is_new_entry = matches!(action, Action::Open(_));
        if self.store.apply(action) == Move::Push || is_new_entry {
            self.at += 1;
            self.entries.truncate(self.at);
        } else {
            self.entries.remove(self.at);
        }
        self.entries.insert(self.at, self.entry());
    }

    /// Rule 1: the work stays, and so do Undo and Redo.
    fn look(&mut self, look: Look) {
        let before = self.store.clone();
        self.apply(look.clone().into());
        assert!(self.store.workspace.has_work_of(&before.workspace), "{look:?} changed the work");
        for step in [Action::Undo, Action::Redo] {
            let (mut now, mut then) = (self.store.clone(), before.clone());
            let moves = [now.apply(step.clone()), then.apply(step.clone())];
            assert_eq!(moves[0], moves[1], "{look:?}, then {step:?}");
            assert!(now.workspace.has_work_of(&then.workspace), "{look:?}, then {step:?}");
        }
    }

    fn go(&mut self, entry: usize) {
        let Some((link, place)) = self.entries.get(entry).cloned() else { return };
        self.at = entry;
        self.look(Look::Return { link, place });
        let reached = self.store.workspace.place();
        assert_eq!((reached.view, reached.sheet), (place.view, place.sheet));
    }

    fn reload(&mut self) {
        let before = self.store.workspace.clone();
        self.store = Store::restore(&self.store.save()).expect("what was saved can be restored");
        assert_eq!(self.store.workspace, before, "saving changed the workspace");
        self.go(self.at);
        assert_eq!(self.store.workspace.link(), before.link());
    }

    /// Rule 2: it is one step to undo, and one to go Back from. What it hides, it names.
    fn change(&mut self, action: Action) {
        self.store.apply(Action::EndTyping);
        let before = self.store.clone();
        self.apply(action.clone());

        let (old, new) = (&before.workspace, &self.store.workspace);
        if new.has_work_of(old) && old.has_work_of(new) {
            return;
        }
        let mut undone = self.store.clone();
        undone.apply(Action::Undo);
        assert!(undone.workspace.has_work_of(old), "Undo of {action:?}");
        assert_eq!(undone.workspace.state_link(), old.state_link(), "Undo of {action:?}");
        undone.apply(Action::Redo);
        assert!(undone.workspace == *new, "Redo of {action:?}");

        let shown = old.sheet_in(new.view).filter(|sheet| sheet.worth == Worth::Edited);
        let is_hidden = shown.zip(new.sheet()).is_some_and(|(shown, now)| {
            shown.work.slot() == now.work.slot()
                && old.sheets.iter().all(|it| it.serial != now.serial)
        });
        if is_hidden {
            let has_a_way_back = old.teaching().is_some() || old.paste_on_show().is_some();
            assert!(self.store.replaced.is_some() || has_a_way_back, "{action:?} said nothing");
            assert!(new.sheets.contains(shown.unwrap()), "{action:?} changed what it hid");
            let mut back = self.store.clone();
            back.apply(Look::Return { link: old.address(), place: old.place() }.into());
            assert_eq!(back.workspace.sheet(), old.sheet(), "Back from {action:?}");
            self.replacements += 1;
        }
        for draft in old.written().filter(|it| Some(*it) != old.teaching()) {
            assert!(new.written().any(|it| it.serial == draft.serial), "{action:?} lost a lesson");
        }
    }

    /// Rule 3: each burst of keys is one step.
    fn type_in_bursts(&mut self, rng: &mut Rng) {
        let mut states = Vec::new();
        for _ in 0..2 {
            self.store.apply(Action::EndBurst);
            states.push(self.store.workspace.clone());
            for _ in 0..rng.u8(1..4) {
                let Some(key) = actions::key(rng, &self.store.workspace) else { return };
                self.apply(key);
            }
        }
        let mut undone = self.store.clone();
        for state in states.iter().rev() {
            undone.apply(Action::Undo);
            assert!(undone.workspace == *state, "Undo took back more or less than a burst");
        }
    }

    fn assert_address_shows_the_same(&self) {
        let state = self.store.workspace.state_link();
        let mut other = Store::new(Workspace::new(0));
        other.apply(Change::Load(state.clone()).into());
        assert_eq!(other.workspace.state_link(), state);
    }
}

#[test]
fn no_sequence_of_actions_loses_work() {
    let fresh = Store::new(Workspace::new(0));
    let mut replacements = 0;
    for seed in 0..SEQUENCES {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut tab = Tab { store: fresh.clone(), entries: Vec::new(), at: 0, replacements: 0 };
        tab.entries.push(tab.entry());
        for _ in 0..ACTIONS {
            match rng.u8(..20) {
                0..3 => tab.look(actions::look(rng)),
                3 | 4 => tab.go(tab.at.wrapping_sub(1)),
                5 => tab.go(tab.at + 1),
                6 => tab.reload(),
                7 => tab.apply(if rng.u8(..3) > 0 { Action::Undo } else { Action::Redo }),
                8 => tab.type_in_bursts(rng),
                _ => tab.change(actions::change(rng, &tab.store)),
            }
        }
        tab.assert_address_shows_the_same();
        replacements += tab.replacements;
    }
    assert!(replacements > SEQUENCES / 10, "only {replacements} changes replaced work");
}
