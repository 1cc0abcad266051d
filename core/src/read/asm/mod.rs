//! Assembly text to kernels. Inside a block this is as strict as llvm-mc. Outside, it follows
//! symbols, conditions, macros and included files. Instructions and data are assembled only for a
//! caller that asks; otherwise their registers are counted, and the rest is skipped.

mod collector;
mod condition;
pub mod data;
mod directives;
mod doubt;
mod emitter;
mod expansion;
mod file;
mod function;
mod include;
mod instruction;
mod kernel;
mod link;
mod macros;
mod open_kernel;
mod options;
mod passes;
mod skipped;
mod state;
mod statement;
mod stretches;
mod symbols;
mod usage;
mod whole;

pub use options::{Includes, Options};
pub use passes::{assemble, code};

use crate::diagnostic::Diagnostic;
use crate::target::Target;
use crate::text::{self, Cursor, expression};
use symbols::{Symbols, Value};

/// Reads `NAME=VALUE`.
pub fn definition(text: &str) -> Result<(String, i64), Diagnostic> {
    let (mut cursor, mut symbols) = (Cursor::new(text), Symbols::new(Target::default().gpu));
    let name = cursor.name();
    let value = cursor.eat("=").then(|| expression::parse(&mut cursor, &mut symbols));
    match value {
        Some(Ok(Value::Known(value))) if !name.is_empty() && cursor.peek().is_none() => {
            Ok((name.to_owned(), value))
        }
        _ => Err(Diagnostic::error("syntax", format!("{} is not NAME=NUMBER", text::quote(text)))),
    }
}
