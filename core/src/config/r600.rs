//! The config stream of R600 to Cayman, as LLVM's EmitProgramInfoR600 writes it.

use super::{Pair, Program};
use crate::diagnostic::Diagnostic;
use crate::target::Gpu;

pub fn encode(gpu: &Gpu, program: &Program) -> Result<Vec<Pair>, Diagnostic> {
    let message = format!("no {} stream is known for {}", program.stage.name(), gpu.name);
    Err(Diagnostic::error("bad-program", message))
}
