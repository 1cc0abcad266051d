//! Where a code object's functions start and end.

use std::ops::Range;

use object::elf::{STT_FUNC, SymbolType};

use super::elf::{Elf, Symbol};
use super::source::string_at;
use crate::kernel::Entry;
use crate::limits::files::{NAME_BYTES, NAME_BYTES_PER_OBJECT};
use crate::read::damage::{Result, damaged};

pub const STT_AMDGPU_HSA_KERNEL: SymbolType = SymbolType(10);

/// A symbol with its name.
pub type Named<'a> = (&'a [u8], &'a Symbol);

/// The section, address and size of some code.
pub type Extent = (usize, u64, u64);

pub fn named<'a>(symbols: &'a [Symbol], names: &'a [u8]) -> Result<Vec<Named<'a>>> {
    let mut total = 0;
    let name = |symbol: &'a Symbol| {
        let name = string_at(names, symbol.name, NAME_BYTES + 1);
        total += name.len();
        if name.len() > NAME_BYTES {
            damaged!("a symbol's name is longer than the limit of {} KiB", NAME_BYTES >> 10);
        }
        if total > NAME_BYTES_PER_OBJECT {
            damaged!(
                "the symbols' names come to more than the limit of {} MiB",
                NAME_BYTES_PER_OBJECT >> 20
            );
        }
        Ok((name, symbol))
    };
    symbols.iter().map(name).collect()
}

pub struct Functions<'a> {
    elf: &'a Elf<'a>,
    /// By section, then by address.
    pub symbols: Vec<Named<'a>>,
    /// The address, size and index of each executable section, in address order.
    code: Vec<(u64, u64, usize)>,
}

impl<'a> Functions<'a> {
    pub fn new(elf: &'a Elf<'a>, all: &[Named<'a>]) -> Functions<'a> {
        let is_function = |(_, it): &Named| [STT_FUNC, STT_AMDGPU_HSA_KERNEL].contains(&it.kind);
        let executable = elf.sections.iter().enumerate().filter(|(_, it)| it.executable);
        let mut code: Vec<_> = executable.map(|(at, it)| (it.address, it.size, at)).collect();
        code.sort_unstable();
        Functions { elf, symbols: all.iter().copied().filter(is_function).collect(), code }
    }

    pub fn all(&self) -> impl Iterator<Item = (&'a [u8], usize, Range<u64>)> {
        self.symbols.iter().map(|&(name, symbol)| {
            let (section, start, size) = self.extent(symbol.section, symbol.address);
            (name, section, start..start.saturating_add(size))
        })
    }

    /// Code written by hand often states no size, and then the next function bounds it.
    pub fn extent(&self, section: usize, address: u64) -> Extent {
        let after =
            self.symbols.partition_point(|(_, it)| (it.section, it.address) <= (section, address));
        let in_section = |&&(_, symbol): &&Named| symbol.section == section;
        let own = self.symbols[..after].last().filter(in_section);
        let stated =
            own.map(|(_, it)| it.address.saturating_add(it.size)).filter(|&end| end > address);
        let next = self.symbols.get(after).filter(in_section).map(|(_, it)| it.address);
        let whole = &self.elf.sections[section];
        let end = stated.or(next).unwrap_or(whole.address.saturating_add(whole.size));
        (section, address, end.saturating_sub(address))
    }

    /// Where the entry offset of a descriptor or header leads.
    pub fn entry(&self, record: &Symbol, offset: u64) -> (Entry, Option<Extent>) {
        let address = record.address.wrapping_add(offset);
        let index = if self.elf.relocatable {
            Some(record.section)
        } else {
            let ends_before =
                |&(start, size, _): &(u64, u64, _)| start.saturating_add(size) <= address;
            self.code.get(self.code.partition_point(ends_before)).map(|&(.., index)| index)
        };
        let index = index.filter(|&index| {
            let section = &self.elf.sections[index];
            section.executable && address.wrapping_sub(section.address) < section.size
        });
        let extent = index.map(|index| self.extent(index, address));
        let code_bytes = extent.map(|(.., size)| size);
        (Entry::At { address, in_code: index.is_some(), code_bytes }, extent)
    }
}
