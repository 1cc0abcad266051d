//! The page's one store, and the way to it from any component.

use std::cell::RefCell;
use std::rc::Rc;

use wavebits_web::store::{Action, Move, Store};
use yew::prelude::*;

use crate::{paste, session};

thread_local! {
    static STORE: RefCell<Rc<Store>> = RefCell::default();
    static REDRAW: RefCell<Callback<()>> = RefCell::default();
}

/// For handlers that need the state when they run. What is drawn comes through props.
pub fn current() -> Rc<Store> {
    STORE.with_borrow(Rc::clone)
}

pub fn replace(store: Store) {
    STORE.set(Rc::new(store));
}

pub fn send(action: impl Into<Action>) {
    dispatch(action.into());
}

pub fn dispatch(action: Action) -> Move {
    if paste::takes_over(&action) {
        return Move::Stay;
    }
    let before = current();
    let mut store = Store::clone(&before);
    let movement = store.apply(action);
    replace(store);
    session::follow(&before, movement);
    REDRAW.with_borrow(Callback::clone).emit(());
    movement
}

/// An event handler that sends one action.
pub fn sending<Event: 'static>(action: impl Into<Action>) -> Callback<Event> {
    let action = action.into();
    Callback::from(move |_| send(action.clone()))
}

/// For the root component, which then draws again after every action.
#[hook]
pub fn use_store() -> Rc<Store> {
    let redraw = use_force_update();
    use_memo((), |()| REDRAW.set(Callback::from(move |()| redraw.force_update())));
    current()
}
