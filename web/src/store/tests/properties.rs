//! What holds after any sequence of actions. A panic anywhere fails these too.

use fastrand::Rng;
use wavebits::Diagnostic;

use super::actions;
use crate::store::{Action, Change, Store, Workspace};

const SEQUENCES: u64 = 2000;
const ACTIONS: usize = 12;

fn is_typing(action: &Action) -> bool {
    match action {
        Action::Retype { .. } => true,
        Action::Change(change) => change.typed_in().is_some(),
        _ => false,
    }
}

fn restored(store: &Store) -> Store {
    Store::restore(&store.save()).expect("what was saved can be restored")
}

/// Gives whether it failed.
fn apply_checked(store: &mut Store, action: &Action, seed: u64) -> bool {
    let before = store.clone();
    store.apply(action.clone());
    let context = || format!("seed {seed}, {action:?}");
    if !is_typing(action) && store.workspace != before.workspace {
        let mut undone = store.clone();
        undone.apply(Action::Undo);
        assert!(undone.workspace == before.workspace, "Undo, {}", context());
        undone.apply(Action::Redo);
        assert!(undone.workspace == store.workspace, "Redo, {}", context());
    }
    let Action::Change(change) = action else {
        return false;
    };
    let failure = before.workspace.clone().apply(change.clone(), &mut Vec::new()).err();
    if let Some(error) = &failure {
        assert!(store.workspace == before.workspace, "failed, {}", context());
        assert_eq!(store.can_redo(), before.can_redo(), "{}", context());
        assert_eq!(*store.notices, *std::slice::from_ref::<Diagnostic>(error), "{}", context());
    }
    failure.is_some()
}

/// Undo passes only through states that there were, in their order, back to the first.
fn assert_undo_retraces(mut store: Store, mut states: Vec<Workspace>, seed: u64) {
    let first = states[0].clone();
    while store.can_undo() {
        store.apply(Action::Undo);
        let reached = states.iter().rposition(|state| *state == store.workspace);
        states
            .truncate(reached.unwrap_or_else(|| panic!("seed {seed}: Undo made a new state")) + 1);
    }
    assert!(store.workspace == first, "seed {seed}");
}

fn assert_address_shows_the_same(store: &Store, fresh: &Store, seed: u64) {
    let mut other = fresh.clone();
    other.apply(Change::Load(store.workspace.state_link()).into());
    assert_eq!(other.workspace.state_link(), store.workspace.state_link(), "seed {seed}");

    let mut reloaded = restored(store);
    reloaded.apply(Action::Return { link: store.workspace.address(), visit: store.visit });
    assert!(reloaded.workspace == store.workspace, "seed {seed}: a reload changed the workspace");
}

#[test]
fn random_actions_can_be_undone_saved_and_refused() {
    let fresh = Store::new(1);
    let mut failures = 0;
    for seed in 0..SEQUENCES {
        let mut rng = Rng::with_seed(seed);
        let mut store = fresh.clone();
        let mut states = vec![store.workspace.clone()];
        for _ in 0..ACTIONS {
            let action = actions::any(&mut rng, &store);
            failures += u64::from(apply_checked(&mut store, &action, seed));
            states.push(store.workspace.clone());
        }
        assert_eq!(restored(&store).workspace, store.workspace, "seed {seed}");
        assert_address_shows_the_same(&store, &fresh, seed);
        assert_undo_retraces(store, states, seed);
    }
    assert!(failures > SEQUENCES / 10, "only {failures} actions failed");
}

#[test]
fn saved_text_from_another_version_is_read_or_left_alone() {
    let saved = Store::new(7).save();
    assert!(Store::restore(&saved.replace("\"version\":1", "\"version\":2")).is_none());
    assert!(Store::restore(&saved[..saved.len() / 2]).is_none());

    let fewer_and_more = r#"{"version":1,"visit":7,"workspace":{"view":"r600","later":0}}"#;
    let restored = Store::restore(fewer_and_more).unwrap();
    assert_eq!(
        restored.workspace,
        Workspace { view: crate::store::View::R600, ..Workspace::default() }
    );
}

#[test]
fn a_stream_too_long_to_save_leaves_room_for_the_other_work() {
    let mut store = Store::default();
    store.apply(crate::store::Edit::ToggleBit { word: 0, bit: 0 }.into());
    let target = store.workspace.target();
    let words = vec![0xffff_1000; 1 << 20];
    let stream =
        wavebits::document::Document::from_dwords(&wavebits::kinds::pm4::KIND, target, &words);
    store.workspace.put(stream.unwrap()).unwrap();
    assert_eq!(store.workspace.address(), "#v=1&view=numbers");
    let saved = store.save();
    assert!(saved.len() < 10_000);
    assert_eq!(Store::restore(&saved).unwrap().workspace.descriptor, store.workspace.descriptor);
}
