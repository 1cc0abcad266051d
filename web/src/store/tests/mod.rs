//! Tests of the store, with no browser.

mod actions;
mod properties;
mod typing;
