//! The page's state, and every change to it. It touches no browser, so its tests run natively.

pub mod course;
pub mod protocol;
pub mod store;
