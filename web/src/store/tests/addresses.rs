//! What an address, or a link brought in from the page, does to the rest of the workspace.

use wavebits::link::Link;

use crate::store::{Action, Change, Move, Store, Workspace};

const EMBED: &str = "#v=1&lesson=granules&embed=1";

#[test]
fn only_the_address_hides_the_header() {
    let mut store = Store::new(Workspace::new(0));
    store.apply(Change::Load(Link::parse(EMBED).unwrap()).into());
    assert!(store.workspace.teaching().is_some() && !store.workspace.embedded);
    store.apply(Action::Open(EMBED.to_owned()));
    assert!(store.workspace.embedded);
    store.apply(Action::Open(String::new()));
    assert!(!store.workspace.embedded);
}

#[test]
fn a_damaged_address_stays_as_it_was_given() {
    let mut store = Store::new(Workspace::new(0));
    let before = store.workspace.clone();
    assert_eq!(store.apply(Action::Open("#v=1&gpu=gfx9999".to_owned())), Move::Stay);
    assert_eq!(store.workspace, before);
    assert_eq!(store.apply(Action::Open("#v=1&gpu=gfx900&kd=00".to_owned())), Move::Stay);
    assert_eq!(store.workspace.target().gpu.name, "gfx900");
}
