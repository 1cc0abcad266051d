//! The page's one store, and the way to it from any component.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wavebits_web::store::{Action, Move, Store, Workspace};
use yew::prelude::*;

/// Told of each action: the store before it, and what it asks of the history.
type Follower = fn(&Store, Move);

thread_local! {
    static STORE: RefCell<Rc<Store>> = RefCell::new(Store::new(Workspace::default()).into());
    static FOLLOWER: Cell<Follower> = Cell::new(|_, _| {});
    static REDRAW: RefCell<Callback<()>> = RefCell::default();
}

/// For handlers that need the state when they run. What is drawn comes through props.
pub fn current() -> Rc<Store> {
    STORE.with_borrow(Rc::clone)
}

pub fn replace(store: Store) {
    STORE.set(Rc::new(store));
}

pub fn follow_with(follower: Follower) {
    FOLLOWER.set(follower);
}

pub fn send(action: impl Into<Action>) {
    dispatch(action.into());
}

fn dispatch(action: Action) {
    let is_unseen = matches!(action, Action::EndBurst);
    let before = current();
    let mut store = Store::clone(&before);
    let movement = store.apply(action);
    replace(store);
    // A draw between a key and its `input` event could put the old text back in the box.
    if is_unseen {
        return;
    }
    FOLLOWER.get()(&before, movement);
    REDRAW.with_borrow(Callback::clone).emit(());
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
