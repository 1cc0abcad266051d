//! Turns one part of a file into kernels.

use std::ops::ControlFlow;

use super::container::Format;
use super::parts::{Part, Parts};
use super::source::Source;
use super::walk::{Depth, Found, Reader, Walk};
use super::{Problem, ProblemCount, Scanner, code_object};
use crate::build::Filter;
use crate::content::Content;
use crate::limits::files::NESTING;
use crate::read::Reading;
use crate::read::damage::{Result, damaged};

impl Reader {
    pub fn new(depth: Depth, filter: Filter) -> Reader {
        Reader { depth, filter, ..Reader::default() }
    }

    /// Hands `visit` all that is in a part, until it breaks.
    pub fn read(
        &mut self,
        part: std::result::Result<Part, Problem>,
        visit: &mut dyn FnMut(Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut walk = Walk { reader: self, visit, flow: ControlFlow::Continue(()) };
        walk.enter(part, 0);
        walk.flow
    }

    /// Every kernel that the filter wants, on this thread.
    pub fn read_all(&mut self, source: &impl Source) -> Reading {
        let filter = self.filter.clone();
        let mut contents = Vec::new();
        let mut remarks = Vec::new();
        let mut count = ProblemCount::default();
        let mut add = |found: Found| {
            match found {
                Ok(kernel) if filter.wants(&kernel) => contents.push(Content::Kernel(kernel)),
                Ok(_) => {}
                Err(problem) => remarks.extend(count.admit(problem).map(Problem::placed)),
            }
            if count.is_hopeless() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        _ = Scanner::new(source).parts().try_for_each(|part| self.read(part, &mut add));
        Reading { remarks, ..Reading::of(contents) }.named("a binary")
    }
}

impl Walk<'_> {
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
