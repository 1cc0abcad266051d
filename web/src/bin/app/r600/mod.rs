//! The R600 view.

mod bits;
mod explorer;
mod listing;
mod model;
mod output;
mod processors;
mod source;
mod stack;
mod stepper;
mod view;

pub use view::R600View;
