//! The vector ALU. A mnemonic names a row and some types. An instruction becomes one or two
//! computations of that row, each of which reads its inputs, works over lanes, and writes a result.

mod alu;
mod binding;
mod computation;
mod context;
mod division;
mod evaluate;
mod execute;
mod float;
mod input;
mod integer;
mod meaning;
mod quick;
mod row;
mod shapes;

pub use alu::Alu;
pub use execute::{Workspace, execute};
pub use meaning::Meaning;
