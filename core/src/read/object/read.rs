//! Turns one part of a file into kernels.

use std::ops::ControlFlow;

use super::container::Format;
use super::demangle::Demangler;
use super::metadata::ArgumentLists;
use super::parts::{Part, Parts};
use super::source::{Result, damaged};
use super::{Kernel, Problem, code_object};
use crate::limits::files::NESTING;

/// A kernel, or the reason why some are missing.
pub type Found = std::result::Result<Kernel, Problem>;

/// Reads parts, remembering the names and argument lists that recur. Use one for each thread.
#[derive(Default)]
pub struct Reader {
    demangler: Demangler,
    argument_lists: ArgumentLists,
}

impl Reader {
    /// Hands `visit` all that is in a part, until it breaks.
    pub fn read(
        &mut self,
        part: std::result::Result<Part, Problem>,
        visit: &mut dyn FnMut(Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Self { demangler, argument_lists } = self;
        let flow = ControlFlow::Continue(());
        let mut walk = Walk { demangler, argument_lists, visit, flow };
        walk.enter(part, 0);
        walk.flow
    }
}

/// The reading of one part.
pub(super) struct Walk<'a> {
    pub demangler: &'a mut Demangler,
    pub argument_lists: &'a mut ArgumentLists,
    visit: &'a mut dyn FnMut(Found) -> ControlFlow<()>,
    flow: ControlFlow<()>,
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

    fn enter(&mut self, part: std::result::Result<Part, Problem>, depth: usize) {
        match part {
            _ if self.stopped() => {}
            Ok(part) => {
                let outcome = self.read(&part, depth);
                self.report(&part.place, outcome);
            }
            Err(problem) => self.send(Err(problem)),
        }
    }

    fn read(&mut self, part: &Part, depth: usize) -> Result<()> {
        let (region, place) = (part.region(), part.place.as_str());
        let mut skip = |why: &str| self.send(Err(Problem::skipped(place, why)));
        match Format::of(region)? {
            Format::CodeObject => code_object::read(region, place, self)?,
            Format::Bundle | Format::PackagerImage if depth == NESTING => {
                damaged!("containers are nested more than {NESTING} deep")
            }
            Format::Bundle | Format::PackagerImage => {
                Parts::new(region, place).for_each(|part| self.enter(part, depth + 1));
            }
            // It would escape the file's allowance for unpacking.
            Format::CompressedBundle => {
                damaged!("a compressed bundle inside another bundle is not read")
            }
            Format::Bitcode => skip(
                "this is LLVM bitcode, which has no descriptors until it is linked; open the linked file",
            ),
            Format::SpirV => {
                skip("this is SPIR-V, which has no descriptors until the runtime compiles it")
            }
            Format::HostElf => skip("this ELF file is for another kind of processor"),
            _ if region.size == 0 => {
                damaged!("the entry is empty, or another entry claims its bytes")
            }
            _ => damaged!("this is not an AMDGPU code object"),
        }
        Ok(())
    }
}
