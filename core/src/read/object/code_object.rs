//! The kernels of one AMDGPU ELF file, whichever driver it is for.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::elf::{Elf, Note};
use super::functions::{self, Extent, Functions, Named, STT_AMDGPU_HSA_KERNEL};
use super::image::Loaded;
use super::source::{Region, string_at};
use super::walk::{Depth, Walk};
use super::{programs, target};
use crate::document::DEFAULT_COV;
use crate::kernel::{Entry, Kernel, Metadata};
use crate::kinds::{config, descriptor, kernel_code};
use crate::limits::files::{KERNELS_PER_OBJECT, LABEL_BYTES};
use crate::read::damage::{Result, damaged, number_at};
use crate::read::metadata::msgpack::Cursor;
use crate::read::metadata::{hsa, hsa_v2, pal};
use crate::target::{Target, cap};
use crate::text::quote;

// Notes, by owner and type.
const ISA_VERSION: (&[u8], u32) = (b"AMD", 3);
const YAML_METADATA: (&[u8], u32) = (b"AMD", 10);
const LEGACY_PAL_METADATA: (&[u8], u32) = (b"AMD", 12);
const MSGPACK_METADATA: (&[u8], u32) = (b"AMDGPU", 32);

/// Descriptors this close together are fetched with one read.
const NEIGHBOURLY_GAP: u64 = 1024;

const MOST_FUNCTIONS_OF_ONE_KERNEL: usize = 64;

type ByName<'a, T> = HashMap<&'a [u8], T, foldhash::fast::RandomState>;

pub fn read(file: Region, place: &str, walk: &mut Walk) -> Result<()> {
    let elf = Elf::read(file)?;
    let is_unwanted = |target| !walk.reader.filter.wants_target(target);
    let names_target = target::version(&elf).is_some_and(|version| version > 2);
    if !walk.reader.reads_every_gpu
        && names_target
        && target::from_flags(&elf).is_ok_and(is_unwanted)
    {
        return Ok(());
    }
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
    let symbols = functions::named(&symbols, &names)?;
    let functions = Functions::new(&elf, &symbols);
    let place = place.into();
    let loaded = OnceCell::new();
    let object =
        CodeObject { elf: &elf, place, symbols, functions, notes, notes_are_whole, loaded };

    let has_headers = object.headers().next().is_some();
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

struct CodeObject<'a> {
    elf: &'a Elf<'a>,
    place: Arc<str>,
    /// By section, then by address.
    symbols: Vec<Named<'a>>,
    notes: Vec<Note<'a>>,
    notes_are_whole: bool,
    functions: Functions<'a>,
    /// Read when the first kernel needs it. `None` after damage.
    loaded: OnceCell<Option<Loaded>>,
}

impl<'a> CodeObject<'a> {
    /// Code objects v3 and later: a descriptor at each symbol that ends in `.kd`.
    fn list_descriptors(&self, walk: &mut Walk) -> Result<()> {
        let target = amdgcn(target::from_flags(self.elf)?)?;
        let mut listed = Vec::new();
        let lists = &mut walk.reader.argument_lists;
        let outcome =
            self.notes(MSGPACK_METADATA).try_for_each(|note| hsa::read(note, lists, &mut listed));
        let notes_are_whole = walk.report(&self.place, outcome).is_some() && self.notes_are_whole;
        let mut metadata: ByName<Metadata> = listed.into_iter().collect();
        let mut functions = ByName::default();
        if self.elf.relocatable {
            // Code written by hand may not say that its label is a function's.
            functions.extend(
                self.symbols
                    .iter()
                    .copied()
                    .filter(|(_, it)| self.elf.sections[it.section].executable),
            );
        }

        let descriptors = self.symbols.iter().copied().filter(|(name, _)| name.ends_with(b".kd"));
        self.visit_records(
            descriptors,
            walk,
            |walk, (symbol_name, symbol), bytes: [u8; descriptor::SIZE]| {
                let name = &symbol_name[..symbol_name.len() - ".kd".len()];
                let (entry, extent) = match number_at(&bytes, 16, 8) {
                    0 if self.elf.relocatable => {
                        let extent = functions
                            .get(name)
                            .map(|it| self.functions.extent(it.section, it.address));
                        let (offset, code_bytes) = extent.map(|(_, at, size)| (at, size)).unzip();
                        (Entry::Unlinked { offset, code_bytes }, extent)
                    }
                    offset => self.functions.entry(symbol, offset),
                };
                let listed = metadata.remove(symbol_name);
                // An unlinked file may be a bare block, or get its metadata from another.
                let is_linked = !self.elf.relocatable;
                let bits = descriptor::document(target, bytes);
                let mut kernel = match &listed {
                    Some(listed) => Kernel::described(bits, listed),
                    None => Kernel::new(bits),
                };
                kernel.entry = entry;
                kernel.standing.is_local = symbol.is_local && (is_linked || listed.is_some());
                kernel.standing.lacks_metadata = listed.is_none() && is_linked && notes_are_whole;
                self.send(walk, name, kernel, extent);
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

        self.visit_records(self.headers(), walk, |walk, (name, symbol), bytes| {
            let target = noted
                .map_or_else(|| target::from_isa_version(kernel_code::machine_version(bytes)), Ok);
            let Some(target) = walk.report(&self.place, target) else { return };
            let mut metadata =
                by_name.get(name).map(|&metadata| metadata.clone()).unwrap_or_default();
            let header = kernel_code::document(target, bytes);
            metadata.sgprs = metadata.sgprs.or(header.bits(kernel_code::USED_SGPRS));
            metadata.vgprs = metadata.vgprs.or(header.bits(kernel_code::USED_VGPRS));
            let (entry, extent) = self.functions.entry(symbol, number_at(&bytes, 16, 8));
            self.send(walk, name, Kernel { entry, ..Kernel::described(header, &metadata) }, extent);
        })
    }

    /// Mesa and R600: register pairs for each function, in `.AMDGPU.config`.
    fn list_programs(&self, section: &[u8], walk: &mut Walk) -> Result<()> {
        let target = target::from_flags(self.elf)?;
        let programs = programs::split(target.gpu, section)?;
        // Nothing but their order ties pairs to a function, so a name is given only when both agree.
        let functions = Some(&self.functions.symbols).filter(|all| all.len() == programs.len());
        for (index, pairs) in programs.iter().enumerate() {
            let function = functions.map(|all| all[index]);
            let numbered = format!("program {}", index + 1);
            let name = function.map_or(numbered.as_bytes(), |(name, _)| name);
            // A kernel of Mesa's starts with a header, which is no code.
            let plain = function.filter(|(_, it)| it.kind != STT_AMDGPU_HSA_KERNEL);
            let extent = plain.map(|(_, it)| self.functions.extent(it.section, it.address));
            self.send(walk, name, Kernel::new(config::stream(target, pairs)), extent);
        }
        Ok(())
    }

    /// PAL: the stages of a pipeline, in a note.
    fn list_stages(&self, walk: &mut Walk) -> Result<()> {
        let mut reader = pal::Reader::new(amdgcn(target::from_flags(self.elf)?)?);
        match (self.notes(MSGPACK_METADATA).next(), self.notes(LEGACY_PAL_METADATA).next()) {
            (Some(note), _) => reader.read(&mut Cursor(note))?,
            (_, Some(note)) => reader.read_legacy(note)?,
            _ => {}
        }
        for kernel in reader.finish()? {
            let name = kernel.bits.name.clone();
            let function = self.functions.symbols.iter().find(|(own, _)| *own == name.as_bytes());
            let extent = function.map(|(_, it)| self.functions.extent(it.section, it.address));
            self.send(walk, name.as_bytes(), kernel, extent);
        }
        Ok(())
    }

    fn send(&self, walk: &mut Walk, name: &[u8], mut kernel: Kernel, extent: Option<Extent>) {
        (kernel.bits.name, kernel.demangled) = walk.reader.demangler.name(name);
        kernel.place = self.place.clone();
        if let Some(cov) = target::version(self.elf) {
            kernel.bits.cov = cov.min(DEFAULT_COV);
        }
        if let Some((section, address, size)) = extent.filter(|_| self.needs_code(walk, &kernel)) {
            let symbols = (walk.reader.depth == Depth::Code).then_some(&self.symbols[..]);
            let load = || walk.report(&self.place, Loaded::new(self.elf, &self.functions, symbols));
            if let Some(loaded) = self.loaded.get_or_init(load) {
                kernel.set_code(loaded.code(section, address, size));
            }
            kernel.code.take_if(|_| !walk.reader.depth.keeps_code());
        }
        walk.send(Ok(kernel));
    }

    fn needs_code(&self, walk: &Walk, kernel: &Kernel) -> bool {
        let may_hide_lds = || kernel.bits.is_kernel() && kernel.bits.lds_bytes() == Some(0);
        let is_needed = match walk.reader.depth {
            Depth::Listing => self.is_one_kernel() && may_hide_lds(),
            Depth::Signs => may_hide_lds(),
            Depth::Bytes | Depth::Code => kernel.bits.gpu().has(cap::AMDGCN),
        };
        is_needed && walk.reader.filter.wants(kernel)
    }

    fn is_one_kernel(&self) -> bool {
        let mut descriptors = self.symbols.iter().filter(|(name, _)| name.ends_with(b".kd"));
        self.place.is_empty()
            && self.functions.symbols.len() <= MOST_FUNCTIONS_OF_ONE_KERNEL
            && descriptors.nth(1).is_none()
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

    fn config_section(&self) -> Result<Option<Vec<u8>>> {
        let names = self.elf.section_names()?;
        let mut names =
            self.elf.sections.iter().map(|section| string_at(&names, section.name, LABEL_BYTES));
        let index = names.position(|name| name == b".AMDGPU.config");
        index.map(|index| self.elf.load(index, ".AMDGPU.config")).transpose()
    }

    fn headers(&self) -> impl Iterator<Item = Named<'a>> {
        self.symbols.iter().copied().filter(|(_, symbol)| symbol.kind == STT_AMDGPU_HSA_KERNEL)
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
