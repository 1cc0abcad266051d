//! The kernels of one AMDGPU ELF file, whichever driver it is for.

use std::collections::HashMap;
use std::sync::Arc;

use object::elf::{STT_FUNC, SymbolType};

use super::elf::{Elf, Note, Symbol};
use super::metadata::{Metadata, hsa, hsa_v2, pal};
use super::read::Walk;
use super::source::{Region, Result, damaged, number_at, string_at};
use super::{Encoding, Entry, Kernel, programs, target};
use crate::kernel::lint::loader::Standing;
use crate::kinds::{descriptor, kernel_code};
use crate::limits::files::{KERNELS_PER_OBJECT, LABEL_BYTES, NAME_BYTES, NAME_BYTES_PER_OBJECT};
use crate::target::{Target, cap};
use crate::text::quote;

const STT_AMDGPU_HSA_KERNEL: SymbolType = SymbolType(10);

// Notes, by owner and type.
const ISA_VERSION: (&[u8], u32) = (b"AMD", 3);
const YAML_METADATA: (&[u8], u32) = (b"AMD", 10);
const LEGACY_PAL_METADATA: (&[u8], u32) = (b"AMD", 12);
const MSGPACK_METADATA: (&[u8], u32) = (b"AMDGPU", 32);

/// Descriptors this close together are fetched with one read.
const NEIGHBOURLY_GAP: u64 = 1024;

type ByName<'a, T> = HashMap<&'a [u8], T, foldhash::fast::RandomState>;

/// A symbol with its name.
type Named<'a> = (&'a [u8], &'a Symbol);

pub fn read(file: Region, place: &str, walk: &mut Walk) -> Result<()> {
    let elf = Elf::read(file)?;
    let (symbols, names) = elf.symbols()?;
    // Damaged notes cost the kernels their metadata, but they are still listed.
    let note_sections = walk.report(place, elf.note_sections());
    let mut notes_are_whole = note_sections.is_some();
    let note_sections = note_sections.unwrap_or_default();
    let mut notes: Vec<Note> = Vec::new();
    for note in elf.notes(&note_sections) {
        let Some(note) = walk.report(place, note) else {
            notes_are_whole = false;
            break;
        };
        notes.push(note);
    }
    let symbols = named(&symbols, &names)?;
    let mut code = Vec::new();
    for (index, section) in elf.sections.iter().enumerate() {
        if section.executable {
            code.push((section.address, section.size, index));
        }
    }
    code.sort_unstable();
    let object =
        CodeObject { elf: &elf, place: place.into(), symbols, notes, notes_are_whole, code };

    let has_headers = object.symbols_of(STT_AMDGPU_HSA_KERNEL).next().is_some();
    match target::version(&elf) {
        Some(2) if has_headers => object.list_headers(walk),
        Some(_) => object.list_descriptors(walk),
        None => match object.config_section()? {
            Some(section) => object.list_programs(&section, walk),
            None if has_headers => object.list_headers(walk),
            None => object.list_stages(walk),
        },
    }
}

fn named<'a>(symbols: &'a [Symbol], names: &'a [u8]) -> Result<Vec<Named<'a>>> {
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

struct CodeObject<'a> {
    elf: &'a Elf<'a>,
    place: Arc<str>,
    /// By section, then by address.
    symbols: Vec<Named<'a>>,
    notes: Vec<Note<'a>>,
    notes_are_whole: bool,
    /// The address, size and index of each executable section, in address order.
    code: Vec<(u64, u64, usize)>,
}

impl<'a> CodeObject<'a> {
    /// Code objects v3 and later: a descriptor at each symbol that ends in `.kd`.
    fn list_descriptors(&self, walk: &mut Walk) -> Result<()> {
        let target = amdgcn(target::from_flags(self.elf)?)?;
        let mut listed = Vec::new();
        let lists = &mut *walk.argument_lists;
        let outcome =
            self.notes(MSGPACK_METADATA).try_for_each(|note| hsa::read(note, lists, &mut listed));
        let notes_are_whole = walk.report(&self.place, outcome).is_some() && self.notes_are_whole;
        let mut metadata: ByName<Metadata> = listed.into_iter().collect();
        let mut functions = ByName::default();
        if self.elf.relocatable {
            functions.extend(self.symbols_of(STT_FUNC));
        }

        let descriptors = self.symbols.iter().copied().filter(|(name, _)| name.ends_with(b".kd"));
        self.visit_records(
            descriptors,
            walk,
            |walk, (symbol_name, symbol), bytes: [u8; descriptor::SIZE]| {
                let name = &symbol_name[..symbol_name.len() - ".kd".len()];
                let entry = match number_at(&bytes, 16, 8) {
                    0 if self.elf.relocatable => {
                        let function = functions.get(name);
                        Entry::Unlinked {
                            offset: function.map(|function| function.address),
                            code_bytes: function.map(|function| self.size_of(function)),
                        }
                    }
                    offset => self.entry(symbol, offset),
                };
                let listed = metadata.remove(symbol_name);
                // An unlinked file may be a bare block, or get its metadata from another.
                let is_linked = !self.elf.relocatable;
                let standing = Standing {
                    is_local: symbol.is_local && (is_linked || listed.is_some()),
                    lacks_metadata: listed.is_none() && is_linked && notes_are_whole,
                };
                let metadata = Metadata { standing, ..listed.unwrap_or_default() };
                self.send(walk, name, target, Encoding::Descriptor(bytes), entry, metadata);
            },
        )?;
        match metadata.keys().min() {
            Some(first) if !walk.stopped() => damaged!(
                "the metadata lists {} with no readable descriptor, such as {}",
                crate::text::count(metadata.len() as u32, "kernel"),
                quote(&String::from_utf8_lossy(first))
            ),
            _ => Ok(()),
        }
    }

    /// Code object v2: an `amd_kernel_code_t` at each kernel's symbol.
    fn list_headers(&self, walk: &mut Walk) -> Result<()> {
        let mut listed = Vec::new();
        if let Some(note) = self.notes(YAML_METADATA).next() {
            walk.report(&self.place, hsa_v2::read(note, &mut listed));
        }
        let by_name: ByName<&Metadata> =
            listed.iter().map(|(name, metadata)| (name.as_bytes(), metadata)).collect();
        let noted = self
            .notes(ISA_VERSION)
            .next()
            .map(|note| [4, 8, 12].map(|byte| number_at(note, byte, 4)));
        let noted = noted.map(target::from_isa_version).transpose()?;

        self.visit_records(
            self.symbols_of(STT_AMDGPU_HSA_KERNEL),
            walk,
            |walk, (name, symbol), bytes| {
                let target = noted.map_or_else(
                    || target::from_isa_version(kernel_code::machine_version(bytes)),
                    Ok,
                );
                let Some(target) = walk.report(&self.place, target) else { return };
                let mut metadata =
                    by_name.get(name).map(|&metadata| metadata.clone()).unwrap_or_default();
                let header = kernel_code::document(target, bytes);
                metadata.sgprs = metadata.sgprs.or(header.bits(kernel_code::USED_SGPRS));
                metadata.vgprs = metadata.vgprs.or(header.bits(kernel_code::USED_VGPRS));
                let entry = self.entry(symbol, number_at(&bytes, 16, 8));
                self.send(walk, name, target, Encoding::Header(bytes.into()), entry, metadata);
            },
        )
    }

    /// Mesa and R600: register pairs for each function, in `.AMDGPU.config`.
    fn list_programs(&self, section: &[u8], walk: &mut Walk) -> Result<()> {
        let target = target::from_flags(self.elf)?;
        let programs = programs::split(target.gpu, section)?;
        let is_function =
            |symbol: &Symbol| [STT_FUNC, STT_AMDGPU_HSA_KERNEL].contains(&symbol.kind);
        let functions: Vec<&Named> =
            self.symbols.iter().filter(|(_, symbol)| is_function(symbol)).collect();
        // Nothing but their order ties pairs to a function, so a name is given only when both agree.
        let paired = functions.len() == programs.len();
        for (index, pairs) in programs.into_iter().enumerate() {
            let numbered = format!("program {}", index + 1);
            let name = if paired { functions[index].0 } else { numbered.as_bytes() };
            self.send(
                walk,
                name,
                target,
                Encoding::Config(pairs),
                Entry::Unrecorded,
                Metadata::default(),
            );
        }
        Ok(())
    }

    /// PAL: the stages of a pipeline, in a note.
    fn list_stages(&self, walk: &mut Walk) -> Result<()> {
        let target = amdgcn(target::from_flags(self.elf)?)?;
        let stages =
            match (self.notes(MSGPACK_METADATA).next(), self.notes(LEGACY_PAL_METADATA).next()) {
                (Some(note), _) => pal::read(note, target.gpu)?,
                (_, Some(note)) => pal::read_legacy(note, target.gpu)?,
                _ => return Ok(()),
            };
        for pal::Stage { name, metadata, pairs, rebuilt, .. } in stages {
            let encoding = Encoding::Pal { pairs, rebuilt };
            self.send(walk, name.as_bytes(), target, encoding, Entry::Unrecorded, metadata);
        }
        Ok(())
    }

    fn send(
        &self,
        walk: &mut Walk,
        name: &[u8],
        target: Target,
        encoding: Encoding,
        entry: Entry,
        metadata: Metadata,
    ) {
        let (name, cov) = (walk.demangler.name(name), target::version(self.elf));
        let place = self.place.clone();
        walk.send(Ok(Kernel { place, name, target, cov, encoding, entry, metadata }));
    }

    /// Calls `visit` with the `SIZE` bytes at each symbol, and reports the symbols that lack them.
    fn visit_records<const SIZE: usize>(
        &self,
        symbols: impl Iterator<Item = Named<'a>>,
        walk: &mut Walk,
        mut visit: impl FnMut(&mut Walk, Named<'a>, [u8; SIZE]),
    ) -> Result<()> {
        let symbols: Vec<Named> = symbols.collect();
        if symbols.len() > KERNELS_PER_OBJECT {
            damaged!(
                "the code object has {} kernels; the limit is {KERNELS_PER_OBJECT}",
                symbols.len()
            );
        }
        let locate = |(name, symbol): Named| {
            let offset = symbol.address.wrapping_sub(self.elf.sections[symbol.section].address);
            let section = self.elf.region(symbol.section, "a kernel's section")?;
            section.part(offset, SIZE as u64, "its descriptor").map_err(|damage| damage.about(name))
        };
        let mut located: Vec<(Region, Named)> = Vec::new();
        located.extend(
            symbols
                .into_iter()
                .filter_map(|symbol| Some((walk.report(&self.place, locate(symbol))?, symbol))),
        );
        let neighbours = |(a, _): &(Region, _), (b, _): &(Region, _)| {
            b.start.wrapping_sub(a.start) <= NEIGHBOURLY_GAP
        };
        for run in located.chunk_by(neighbours).flat_map(|run| run.chunks(4096)) {
            let first = run[0].0;
            let bytes = first.through(run[run.len() - 1].0).load("the descriptors")?;
            for &(region, symbol) in run {
                if let Some(&record) = bytes[(region.start - first.start) as usize..].first_chunk()
                    && !walk.stopped()
                {
                    visit(walk, symbol, record);
                }
            }
        }
        Ok(())
    }

    fn entry(&self, record: &Symbol, offset: u64) -> Entry {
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
        let function = index.and_then(|index| self.function_at(index, address));
        let code_bytes = function.map(|function| self.size_of(function));
        Entry::At { address, in_code: index.is_some(), code_bytes }
    }

    fn function_at(&self, section: usize, address: u64) -> Option<&Symbol> {
        /// Several names may share an address, but a damaged file must not make this slow.
        const MOST_ALIASES: usize = 8;
        let place = |symbol: &Symbol| (symbol.section, symbol.address);
        let first = self.symbols.partition_point(|(_, symbol)| place(symbol) < (section, address));
        let mut next = self.symbols[first..].iter().map(|&(_, symbol)| symbol).take(MOST_ALIASES);
        next.find(|symbol| symbol.kind == STT_FUNC && place(symbol) == (section, address))
    }

    /// Code written by hand often states no size, and then its section bounds it.
    fn size_of(&self, function: &Symbol) -> u64 {
        if function.size > 0 {
            return function.size;
        }
        let section = &self.elf.sections[function.section];
        section.address.saturating_add(section.size).saturating_sub(function.address)
    }

    fn config_section(&self) -> Result<Option<Vec<u8>>> {
        let names = self.elf.section_names()?;
        let mut names =
            self.elf.sections.iter().map(|section| string_at(&names, section.name, LABEL_BYTES));
        let index = names.position(|name| name == b".AMDGPU.config");
        index.map(|index| self.elf.load(index, ".AMDGPU.config")).transpose()
    }

    fn symbols_of(&self, kind: SymbolType) -> impl Iterator<Item = Named<'a>> {
        self.symbols.iter().copied().filter(move |(_, symbol)| symbol.kind == kind)
    }

    fn notes(&self, wanted: (&[u8], u32)) -> impl Iterator<Item = &'a [u8]> {
        self.notes
            .iter()
            .filter(move |note| (note.owner, note.kind) == wanted)
            .map(|note| note.contents)
    }
}

fn amdgcn(target: Target) -> Result<Target> {
    if !target.gpu.has(cap::AMDGCN) {
        damaged!("the code object names {target}, which cannot run code of this kind");
    }
    Ok(target)
}
