//! What a sheet can hold, with the text that was typed for it.

mod coding;
pub mod comments;
mod draft;
mod edit;
mod editing;
mod form;
mod launch;
mod patch;
pub mod preset;
mod program;

pub use coding::{Coding, Listed};
pub use draft::Draft;
pub use edit::Edit;
pub use editing::Editing;
pub use form::Form;
pub use launch::{Launching, Typing, place_of};
pub use program::{CodeDraft, Program};
