//! Components that several views use.

mod bit_grid;
mod choice;
mod copy_button;
mod dialog;
mod editor;
mod file_button;
mod menu;
mod number;
mod pane;
mod problem;
mod typed_box;
mod visible;

pub use bit_grid::{BitGrid, Span};
pub use choice::{Choice, PresetMenu};
pub use copy_button::CopyButton;
pub use dialog::Dialog;
pub use editor::{Editor, use_paint};
pub use file_button::FileButton;
pub use menu::Menu;
pub use number::Number;
pub use pane::Pane;
pub use problem::{Problem, with_code};
pub use typed_box::{TypedBox, use_typed_box};
pub use visible::{FEW_ROWS, use_visible_rows};

/// The class that colours a field.
pub fn hue_class(hue: Option<u8>) -> &'static str {
    const CLASSES: [&str; wavebits::view::HUES] = ["h0", "h1", "h2", "h3", "h4", "h5", "h6", "h7"];
    hue.map_or("no-hue", |hue| CLASSES[usize::from(hue) % CLASSES.len()])
}
