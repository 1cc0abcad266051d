//! A code object as a loader would put it in memory.

use std::collections::HashSet;
use std::sync::Arc;

use super::elf::{Elf, Relocation};
use super::functions::{Functions, Named};
use super::origins;
use super::source::string_at;
use crate::kernel::Code;
use crate::kernel::code::{Function, Image, LOAD_BASE, Origin, Patch, Section};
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
    /// `symbols` are given only for a caller that checks the code.
    pub fn new(elf: &Elf, functions: &Functions, symbols: Option<&[Named]>) -> Result<Loaded> {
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
        if let Some(symbols) = symbols {
            image.callable = callable(&image.functions, symbols);
            image.origins = line_tables(elf, &shifts).unwrap_or_default();
        }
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

/// Where no kernel has a descriptor, nothing tells the kernels from the other functions.
fn callable(functions: &[Function], symbols: &[Named]) -> Vec<u64> {
    let kernels: HashSet<String> =
        symbols.iter().filter_map(|(name, _)| name.strip_suffix(b".kd")).map(text).collect();
    let starts = functions.chunk_by(|a, b| a.range.start == b.range.start);
    let is_callable = |names: &&[Function]| !names.iter().any(|it| kernels.contains(&it.name));
    let starts = starts.filter(is_callable).map(|names| names[0].range.start);
    starts.filter(|_| !kernels.is_empty()).collect()
}

fn line_tables(elf: &Elf, shifts: &[u64]) -> Option<Vec<Origin>> {
    let names = elf.section_names().ok()?;
    let find = |wanted: &[u8]| {
        elf.sections.iter().position(|it| string_at(&names, it.name, LABEL_BYTES) == wanted)
    };
    let index = find(b".debug_line")?;
    let mut lines = elf.load(index, "the line tables").ok()?;
    let paths = find(b".debug_line_str").and_then(|index| elf.load(index, "the paths").ok());
    let shift = if elf.relocatable { 0 } else { LOAD_BASE };
    // An offset into another debug section stays as it is.
    let moved =
        |(section, &shift): (&super::elf::Section, _)| if section.loaded { shift } else { 0 };
    let shifts: Vec<u64> = elf.sections.iter().zip(shifts).map(moved).collect();
    let name = elf.sections[index].name;
    for relocation in elf.relocations(|section| section.name == name).ok()? {
        let patch = patch(&relocation, &shifts).filter(|_| relocation.section == index);
        patch.into_iter().for_each(|patch| patch.apply(&mut lines, 0));
    }
    Some(origins::read(&lines, &paths.unwrap_or_default(), shift))
}

fn patch(relocation: &Relocation, shifts: &[u64]) -> Option<Patch> {
    let address = relocation.offset.wrapping_add(*shifts.get(relocation.section)?);
    // An absolute symbol is in no section, and does not move.
    let place =
        |(section, value): (usize, u64)| value.wrapping_add(*shifts.get(section).unwrap_or(&0));
    let symbol = relocation.symbol.map(place);
    Patch::of_relocation(relocation.kind, address, symbol, relocation.addend)
}
