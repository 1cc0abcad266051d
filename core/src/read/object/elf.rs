//! The parts of an ELF file that matter here, the same for 32 and 64 bits, each read on demand.

use object::elf::{self, FileHeader32, FileHeader64};
use object::read::elf::{FileHeader, NoteIterator, SectionHeader, Sym};
use object::{Endianness, pod};

use super::source::Region;
use crate::limits::files::{NOTES, RELOCATIONS, TABLE_BYTES};
use crate::read::damage::{Damage, Result, damaged};

type Header32 = FileHeader32<Endianness>;
type Header64 = FileHeader64<Endianness>;

pub struct Elf<'a> {
    file: Region<'a>,
    endian: Endianness,
    is_64: bool,
    pub os_abi: u8,
    pub abi_version: u8,
    pub flags: u32,
    pub relocatable: bool,
    pub sections: Vec<Section>,
    names_section: usize,
}

pub struct Section {
    /// An offset into [`Elf::section_names`].
    pub name: u32,
    kind: elf::SectionType,
    pub executable: bool,
    pub writable: bool,
    /// A loader puts it in memory, for the code to use.
    pub loaded: bool,
    pub alignment: u64,
    pub address: u64,
    pub offset: u64,
    pub size: u64,
    link: u32,
    info: u32,
}

impl Section {
    pub fn in_file(&self) -> bool {
        self.kind != elf::SHT_NOBITS
    }
}

/// A symbol that is defined in a section.
pub struct Symbol {
    /// An offset into the names that come with [`Elf::symbols`].
    pub name: u32,
    pub kind: elf::SymbolType,
    pub is_local: bool,
    pub section: usize,
    pub address: u64,
    pub size: u64,
}

pub struct Relocation {
    /// The section that `offset` counts from. In a linked file it is 0, and that is an address.
    pub section: usize,
    pub offset: u64,
    pub kind: u32,
    /// The symbol's section and value, if this file defines it.
    pub symbol: Option<(usize, u64)>,
    pub addend: i64,
}

pub struct Note<'a> {
    pub owner: &'a [u8],
    pub kind: u32,
    pub contents: &'a [u8],
}

impl<'a> Elf<'a> {
    pub fn read(file: Region<'a>) -> Result<Self> {
        let header = file.peek(size_of::<Header64>() as u64)?;
        if header.get(4) == Some(&1) {
            Self::read_as(file, Header32::parse(header.as_slice())?)
        } else {
            Self::read_as(file, Header64::parse(header.as_slice())?)
        }
    }

    fn read_as<Header: FileHeader<Endian = Endianness>>(
        file: Region<'a>,
        header: &Header,
    ) -> Result<Self> {
        let endian = header.endian()?;
        let offset = header.e_shoff(endian).into();
        if offset == 0 {
            damaged!("this ELF file has no section table, so its kernels cannot be found");
        }
        let read_table = |count: u64| -> Result<Vec<Section>> {
            let size = count.saturating_mul(size_of::<Header::SectionHeader>() as u64);
            let bytes = file.read_part(offset, size, "the section table")?;
            let section = |section: &Header::SectionHeader| Section {
                name: section.sh_name(endian),
                kind: section.sh_type(endian),
                executable: section.sh_flags(endian).0 & elf::SHF_EXECINSTR.0 != 0,
                writable: section.sh_flags(endian).0 & elf::SHF_WRITE.0 != 0,
                loaded: section.sh_flags(endian).0 & elf::SHF_ALLOC.0 != 0
                    && [elf::SHT_PROGBITS, elf::SHT_NOBITS].contains(&section.sh_type(endian)),
                alignment: section.sh_addralign(endian).into(),
                info: section.sh_info(endian),
                address: section.sh_addr(endian).into(),
                offset: section.sh_offset(endian).into(),
                size: section.sh_size(endian).into(),
                link: section.sh_link(endian),
            };
            Ok(records(&bytes).iter().map(section).collect())
        };
        // Numbers too large for the header are kept in section 0.
        let sections = match header.e_shnum(endian) {
            0 => read_table(read_table(1)?.first().map_or(0, |first| first.size))?,
            count => read_table(count.into())?,
        };
        let names_section = match header.e_shstrndx(endian) {
            elf::SHN_XINDEX => sections.first().map_or(0, |first| first.link as usize),
            index => index.0.into(),
        };
        Ok(Self {
            file,
            endian,
            is_64: header.is_type_64(),
            os_abi: header.e_ident().os_abi.0,
            abi_version: header.e_ident().abi_version,
            flags: header.e_flags(endian).0,
            relocatable: header.e_type(endian) == elf::ET_REL,
            sections,
            names_section,
        })
    }

    /// Where a section's bytes are. `what` names it in a message.
    pub fn region(&self, index: usize, what: &str) -> Result<Region<'a>> {
        match self.sections.get(index) {
            Some(section) if section.in_file() => {
                self.file.part(section.offset, section.size, what)
            }
            _ => damaged!("{what} is in section {index}, which the file does not hold"),
        }
    }

    pub fn load(&self, index: usize, what: &str) -> Result<Vec<u8>> {
        self.region(index, what)?.load(what)
    }

    pub fn section_names(&self) -> Result<Vec<u8>> {
        self.load(self.names_section, "the table of section names")
    }

    /// The defined symbols in address order, and their names. Stripped files keep the dynamic ones.
    pub fn symbols(&self) -> Result<(Vec<Symbol>, Vec<u8>)> {
        let find = |kind| self.sections.iter().position(|section| section.kind == kind);
        let Some(index) = find(elf::SHT_SYMTAB).or_else(|| find(elf::SHT_DYNSYM)) else {
            return Ok(Default::default());
        };
        let table = self.load(index, "the symbol table")?;
        let names = self.load(self.sections[index].link as usize, "the table of symbol names")?;
        let mut symbols = if self.is_64 {
            self.defined::<Header64>(&table)
        } else {
            self.defined::<Header32>(&table)
        };
        symbols.sort_by_key(|symbol| (symbol.section, symbol.address));
        Ok((symbols, names))
    }

    fn defined<Header: FileHeader<Endian = Endianness>>(&self, table: &[u8]) -> Vec<Symbol> {
        let symbols = records::<Header::Sym>(table).iter().map(|symbol| Symbol {
            name: symbol.st_name(self.endian),
            kind: symbol.st_type(),
            is_local: symbol.st_bind() == elf::STB_LOCAL,
            section: symbol.st_shndx(self.endian).0.into(),
            address: symbol.st_value(self.endian).into(),
            size: symbol.st_size(self.endian).into(),
        });
        let real_sections = 1..self.sections.len().min(elf::SHN_LORESERVE.into());
        symbols.filter(|symbol| real_sections.contains(&symbol.section)).collect()
    }

    /// Those for the sections that `is_wanted`.
    pub fn relocations(&self, is_wanted: impl Fn(&Section) -> bool) -> Result<Vec<Relocation>> {
        let endian = self.endian;
        let mut found = Vec::new();
        for (index, table) in self.sections.iter().enumerate() {
            let section = table.info as usize;
            let applies = section == 0 || self.sections.get(section).is_some_and(&is_wanted);
            if table.kind != elf::SHT_RELA || !self.is_64 || !applies {
                continue;
            }
            let symbols = self.load(table.link as usize, "the symbol table")?;
            let symbols: &[elf::Sym64<Endianness>] = records(&symbols);
            for entry in
                records::<elf::Rela64<Endianness>>(&self.load(index, "a relocation table")?)
            {
                let symbol = symbols.get(entry.r_sym(endian, false) as usize);
                let symbol = symbol.filter(|symbol| !symbol.is_undefined(endian));
                found.push(Relocation {
                    section,
                    offset: entry.r_offset.get(endian),
                    kind: entry.r_type(endian, false).0,
                    symbol: symbol.map(|it| (it.st_shndx(endian).0.into(), it.st_value(endian))),
                    addend: entry.r_addend.get(endian),
                });
            }
            if found.len() > RELOCATIONS {
                damaged!("the code object has more than {RELOCATIONS} relocations");
            }
        }
        Ok(found)
    }

    /// The bytes of each note section, for [`Elf::notes`].
    pub fn note_sections(&self) -> Result<Vec<Vec<u8>>> {
        let sections =
            self.sections.iter().enumerate().filter(|(_, section)| section.kind == elf::SHT_NOTE);
        let total = sections.clone().fold(0, |sum, (_, section)| section.size.saturating_add(sum));
        if total > TABLE_BYTES.min(self.file.size) {
            damaged!(
                "the notes claim {total} bytes; the limit is the file's size or {} MiB",
                TABLE_BYTES >> 20
            );
        }
        sections.map(|(index, _)| self.load(index, "the note section")).collect()
    }

    pub fn notes<'n>(&self, sections: &'n [Vec<u8>]) -> impl Iterator<Item = Result<Note<'n>>> {
        let endian = self.endian;
        // AMDGPU notes are 4-byte aligned in both classes, and their headers are alike.
        let notes =
            sections.iter().flat_map(move |bytes| NoteIterator::<Header32>::new(endian, 4, bytes));
        notes.flatten().take(NOTES).map(move |note| {
            let note = note.map_err(Damage::from)?;
            Ok(Note { owner: note.name(), kind: note.n_type(endian).0, contents: note.desc() })
        })
    }
}

/// As many whole records as `bytes` holds.
fn records<Record: pod::Pod>(bytes: &[u8]) -> &[Record] {
    pod::slice_from_bytes(bytes, bytes.len() / size_of::<Record>())
        .map_or(&[], |(records, _)| records)
}
