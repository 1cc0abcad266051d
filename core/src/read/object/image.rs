//! A code object as a loader would put it in memory.

use std::sync::Arc;

use super::elf::{Elf, Relocation};
use super::functions::Functions;
use super::source::string_at;
use crate::kernel::Code;
use crate::kernel::code::{Function, Image, LOAD_BASE, Patch, Section};
use crate::limits::files::{IMAGE_BYTES, LABEL_BYTES};
use crate::read::damage::{Result, damaged, text};

/// The hardware is given an entry's address without its low eight bits.
const LEAST_ALIGNMENT: u64 = 256;

pub struct Loaded {
    image: Arc<Image>,
    /// For each of the file's sections, what to add to an address in it.
    shifts: Vec<u64>,
}

impl Loaded {
    pub fn new(elf: &Elf, functions: &Functions) -> Result<Loaded> {
        let (sections, shifts) = sections(elf)?;
        let mut image = Image { sections, ..Image::default() };
        for (name, section, range) in functions.all() {
            let shift = shifts[section];
            let range = range.start.wrapping_add(shift)..range.end.wrapping_add(shift);
            image.functions.push(Function { name: text(name), range });
        }
        image.functions.sort_by_key(|function| function.range.start);
        for relocation in elf.relocations(|section| section.loaded)? {
            image.patches.extend(patch(&relocation, &shifts));
        }
        image.patches.sort_by_key(|patch| patch.address);
        Ok(Loaded { image: Arc::new(image), shifts })
    }

    /// `address` is as the file's symbols give it.
    pub fn code(&self, section: usize, address: u64, size: u64) -> Code {
        let start = address.wrapping_add(self.shifts[section]);
        let range = start..start.saturating_add(size);
        Code { image: self.image.clone(), range, lines: Arc::default() }
    }
}

/// An unlinked file's sections all start at 0, so they are laid out in turn.
fn sections(elf: &Elf) -> Result<(Vec<Section>, Vec<u64>)> {
    let names = elf.section_names()?;
    let mut sections = Vec::new();
    let mut shifts = vec![LOAD_BASE; elf.sections.len()];
    let (mut next, mut total) = (LOAD_BASE, 0_u64);
    for (index, section) in elf.sections.iter().enumerate().filter(|(_, it)| it.loaded) {
        total = total.saturating_add(section.size);
        if total > IMAGE_BYTES && section.in_file() {
            damaged!("the code and data are over the limit of {} MiB", IMAGE_BYTES >> 20);
        }
        if elf.relocatable {
            let alignment = section.alignment.max(LEAST_ALIGNMENT);
            shifts[index] = next.checked_next_multiple_of(alignment).unwrap_or(next);
            next = shifts[index].saturating_add(section.size);
        }
        sections.push(Section {
            name: text(string_at(&names, section.name, LABEL_BYTES)),
            address: section.address.wrapping_add(shifts[index]),
            size: section.size,
            bytes: if section.in_file() { elf.load(index, "a section")? } else { Vec::new() },
            is_writable: section.writable,
            is_code: section.executable,
        });
    }
    Ok((sections, shifts))
}

fn patch(relocation: &Relocation, shifts: &[u64]) -> Option<Patch> {
    let address = relocation.offset.wrapping_add(*shifts.get(relocation.section)?);
    // An absolute symbol is in no section, and does not move.
    let place =
        |(section, value): (usize, u64)| value.wrapping_add(*shifts.get(section).unwrap_or(&0));
    let symbol = relocation.symbol.map(place);
    Patch::of_relocation(relocation.kind, address, symbol, relocation.addend)
}
