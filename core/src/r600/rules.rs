//! What differs between the processors, as far as the finalizer can tell.

use crate::diagnostic::Diagnostic;
use crate::register::r600::EARLY;
use crate::target::{Gpu, cap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub fetches_per_clause: usize,
    pub instructions_per_group: usize,
    pub vertex_cache: bool,
    /// Sub-entries that the outermost IF holds.
    pub first_push: u32,
    /// Whether one further IF inside a loop holds two sub-entries.
    pub extra_push_in_loop: bool,
    pub workaround: Workaround,
}

/// When `ALU_PUSH_BEFORE` cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workaround {
    Never,
    AboveSubEntries(u32),
    InNestedLoops,
}

impl Rules {
    pub fn of(gpu: &Gpu) -> Rules {
        let cayman = gpu.has(cap::CAYMAN);
        let workaround = if cayman {
            Workaround::InNestedLoops
        } else if !gpu.has(cap::CF_STACK_BUG) {
            Workaround::Never
        } else {
            Workaround::AboveSubEntries(if gpu.has(cap::NARROW_WAVES) { 7 } else { 3 })
        };
        Rules {
            fetches_per_clause: if gpu.has(cap::R600) { 8 } else { 16 },
            instructions_per_group: if cayman { 4 } else { 5 },
            vertex_cache: !gpu.has(cap::NO_VERTEX_CACHE),
            first_push: match gpu.has(EARLY) {
                true => 3,
                false if cayman => 1,
                false => 2,
            },
            extra_push_in_loop: gpu.has(cap::NORTHERN_ISLANDS),
            workaround,
        }
    }
}

pub fn require_terascale(gpu: &Gpu) -> Result<(), Diagnostic> {
    if gpu.has(cap::TERASCALE) {
        return Ok(());
    }
    Err(Diagnostic::error("wrong-target", format!("{} does not run R600 programs", gpu.name))
        .help("choose a processor from r600 to cayman, such as cedar"))
}
