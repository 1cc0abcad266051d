//! Ways in: the paste box, Ctrl+V and files, and the banner that says how a paste was read.

mod banner;
mod dialog;
mod files;
mod folder;
mod gpu_choice;
mod reading;
mod remote;

pub use banner::Banner;
pub use dialog::PasteDialog;
pub use files::{FileChooser, open_files};
pub use folder::open_drop;
pub use reading::open_text;
