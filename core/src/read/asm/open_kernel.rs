//! A block whose values may still wait for later symbols.

use std::ops::Range;

use super::symbols::Value;
use crate::diagnostic::Diagnostic;
use crate::kernel::{Kernel, Spot, Spots};
use crate::kinds::descriptor::block::Block;
use crate::kinds::descriptor::checks::Fault;
use crate::kinds::descriptor::table::Role::Wave32;
use crate::target::cap;
use crate::text::Cursor;

pub struct OpenKernel {
    pub name: String,
    pub block: Block,
    pub header: Range<usize>,
    pub end: Range<usize>,
    /// Where each written directive stands, by its index in the block.
    pub spans: Vec<(u8, Range<u32>)>,
    /// Values that wait for a later symbol.
    pub late: Vec<(usize, Value)>,
}

impl OpenKernel {
    pub fn span_of(&self, index: Option<usize>) -> Option<Range<usize>> {
        let (_, span) = self.spans.iter().find(|(known, _)| Some(usize::from(*known)) == index)?;
        Some(span.start as usize..span.end as usize)
    }

    pub fn write(&mut self, index: usize, value: u32, span: Range<usize>) {
        self.block.write(index, value);
        self.spans.push((index as u8, span.start as u32..span.end as u32));
    }

    pub fn located(&self, (error, directive): Fault) -> Diagnostic {
        let own = self.span_of(directive.and_then(|name| self.block.table.index_of(name)));
        error.spanning(own.unwrap_or(self.end.clone()))
    }

    /// Once its values are all known, and have been checked.
    pub fn finished(&self) -> Kernel {
        let gpu = self.block.target.gpu;
        let mut kernel = Kernel::new(self.block.document());
        kernel.bits.name = self.name.as_str().into();
        kernel.spots = Some(Box::new(self.spots()));
        let has_both_sizes = gpu.has(cap::WAVE32) && gpu.has(cap::WAVE64);
        kernel.standing.lacks_wave_size = has_both_sizes && self.block.written(Wave32).is_none();
        kernel
    }

    fn spots(&self) -> Spots {
        let spot = |span: &Range<u32>| Spot { line: 0, span: span.clone() };
        Spots {
            header: spot(&(self.header.start as u32..self.header.end as u32)),
            directives: self.spans.iter().map(|(index, span)| (*index, spot(span))).collect(),
        }
    }

    /// Takes lines for as long as they are as a compiler prints them: in order, each with a plain
    /// number that is in range. This is most of a large file, and the general path is far slower.
    pub fn read_plain_lines(&mut self, cursor: &mut Cursor) {
        /// A compiler leaves out only a few directives in a row, and a person most of them.
        const MOST_SKIPPED: usize = 4;
        let mut from = self.spans.last().map_or(0, |&(index, _)| usize::from(index) + 1);
        for (index, slot) in self.block.table.slots.iter().enumerate().skip(from) {
            if index > from + MOST_SKIPPED {
                return;
            }
            let Some((value, span)) = cursor.plain_line(&slot.text) else { continue };
            from = index + 1;
            if self.block.is_written(index) || !self.block.allows(index, value) {
                return;
            }
            cursor.at = span.end;
            self.write(index, value, cursor.site.clone().unwrap_or(span));
        }
    }
}
