//! What is kept while one part of a file is read.

use std::ops::ControlFlow;

use super::Problem;
use crate::build::Filter;
use crate::build::names::Demangler;
use crate::kernel::Kernel;
use crate::read::damage::Result;
use crate::read::metadata::hsa::ArgumentLists;

/// A kernel, or the reason why some are missing.
pub type Found = std::result::Result<Kernel, Problem>;

/// How much of the kernels' code to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    /// None, but for a file of one kernel, whose code may be the only sign of its LDS.
    #[default]
    Listing,
    /// Enough to see which kernels are given LDS at launch. It is not kept.
    Signs,
    /// All of it, without the line tables and symbols that only checks and runs need.
    Bytes,
    Code,
}

impl Depth {
    pub fn keeps_code(self) -> bool {
        matches!(self, Depth::Bytes | Depth::Code)
    }
}

/// Reads parts, remembering the names and argument lists that recur. Use one for each thread.
#[derive(Default)]
pub struct Reader {
    pub(super) demangler: Demangler,
    pub(super) argument_lists: ArgumentLists,
    pub(super) depth: Depth,
    /// The kernels whose code is read. The others may still be found.
    pub(super) filter: Filter,
    /// Whether code objects for GPUs that the filter does not want are read too.
    pub reads_every_gpu: bool,
}

pub(super) struct Walk<'a> {
    pub reader: &'a mut Reader,
    pub visit: &'a mut dyn FnMut(Found) -> ControlFlow<()>,
    pub flow: ControlFlow<()>,
}

impl Walk<'_> {
    pub fn send(&mut self, found: Found) {
        if !self.stopped() {
            self.flow = (self.visit)(found);
        }
    }

    pub fn stopped(&self) -> bool {
        self.flow.is_break()
    }

    /// Passes a value on, or reports its damage so that the caller can go on without it.
    pub fn report<T>(&mut self, place: &str, result: Result<T>) -> Option<T> {
        result.map_err(|damage| self.send(Err(Problem::damaged(place, damage)))).ok()
    }
}
