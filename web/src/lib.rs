//! What the page's wasm modules share. Nothing in this crate knows about GPUs: it draws what
//! `wavebits` works out.

pub mod browser;
pub mod components;
pub mod island;
