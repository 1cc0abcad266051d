//! Wording, and the one way to read tokens, numbers and expressions.

mod amount;
mod cursor;
pub mod expression;
mod operand;
mod operator;
mod typed;
mod wording;

pub use amount::{amount, wide_amount};
pub use cursor::{Cursor, is_name_byte};
pub use operator::Operator;
pub use typed::*;
pub use wording::*;
