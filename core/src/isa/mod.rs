//! Machine instructions from GFX6 to gfx1250: `bytes ⇄ Instruction ⇄ text`.

mod class;
mod format;
mod instruction;
mod modifier;
mod operand;
mod set;

pub use class::{Class, Implicit};
pub use format::Format;
pub use instruction::{Instruction, Opcode};
pub use modifier::Modifier;
pub use operand::{Element, File, Half, Operand, Registers, Role, Source, Value};
pub use set::{InstructionSet, Unavailable, Undecoded};
