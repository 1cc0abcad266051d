//! Bits of any kind, as words, fields and values, with what is known about them that bits cannot hold.

mod amount;
mod assign;
mod by_value;
mod bytes;
mod context;
mod edit;
mod kind;
mod layout;
mod model;
mod quantity;
pub mod retarget;
pub mod rule;
mod value;
mod wave_size;
mod words;

pub use amount::Amount;
pub use assign::assignments;
pub use by_value::ByValue;
pub use context::{Access, Argument, Context, Origin, Runtime, Typed, Usage};
pub use layout::{Holds, Layout, Notation, Role, Size, Slot, Slots};
pub use model::{
    DEFAULT_COV, DEFAULT_NAME, Document, Form, Kind, Moved, Operand, OwnCount, Preset, Rule, Text,
    Value,
};
pub use rule::{FieldRef, Hit};

pub use crate::register::{Pair, Word};
