//! Machine instructions from GFX6 to gfx1250: `bytes ⇄ Instruction ⇄ text`.

mod catalog;
mod class;
mod codes;
mod decode;
mod files;
mod form;
mod format;
mod inline;
mod instruction;
mod modifier;
mod opcode;
mod operand;
mod parse;
mod place;
mod print;
mod rows;
mod rules;
mod set;
mod sizes;
mod slot;
mod words;

pub use catalog::Catalog;
pub use class::{Class, Implicit};
pub use decode::{Fault, Undecoded};
pub use files::{FILES, MEANINGS, NAMES, Unavailable, install};
pub use format::Format;
pub use instruction::Instruction;
pub use modifier::Modifier;
pub use opcode::Opcode;
pub use operand::{Element, File, Half, Operand, Registers, Role, Source, Value};
pub use parse::{Assembler, Fills, Late};
pub use set::InstructionSet;
