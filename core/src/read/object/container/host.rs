//! Host programs, libraries, objects and archives: where they keep GPU code.

use object::LittleEndian;
use object::pe::{AnonObjectHeaderBigobj, ImageDosHeader, ImageFileHeader};
use object::read::archive::ArchiveFile;
use object::read::coff::CoffHeader;
use object::read::{ReadCache, ReadCacheOps};

use super::{Member, bundle, kpack, separate};
use crate::limits::files::{LABEL_BYTES, MEMBERS, TABLE_BYTES};
use crate::read::damage::{Result, damaged, number_at, text};
use crate::read::object::elf::Elf;
use crate::read::object::source::{Region, string_at};

/// The sections of an ELF file that hold GPU code.
pub fn elf_sections(file: Region) -> Result<Vec<Member>> {
    let elf = Elf::read(file)?;
    let names = elf.section_names()?;
    let sections = elf.sections.iter().filter(|section| section.in_file());
    let sections = sections.filter_map(|section| {
        let label = offload_label(string_at(&names, section.name, LABEL_BYTES))?;
        Some(Member { label, offset: section.offset, size: section.size })
    });
    separated(sections)
}

/// The same for a Windows program or DLL.
pub fn pe_sections(file: Region) -> Result<Vec<Member>> {
    let start = u64::from(ImageDosHeader::parse(&headers(file))?.nt_headers_offset());
    if file.after(start).peek(4)? != b"PE\0\0" {
        damaged!("it starts like a Windows program, but has no PE header");
    }
    sections_after::<ImageFileHeader>(file, start + 4)
}

/// The same for a COFF object.
pub fn coff_sections(file: Region) -> Result<Vec<Member>> {
    sections_after::<ImageFileHeader>(file, 0)
}

/// The same for a COFF object made with `/bigobj`.
pub fn big_coff_sections(file: Region) -> Result<Vec<Member>> {
    sections_after::<AnonObjectHeaderBigobj>(file, 0)
}

fn sections_after<Header: CoffHeader>(file: Region, mut offset: u64) -> Result<Vec<Member>> {
    let data = &headers(file);
    let header = Header::parse(data, &mut offset)?;
    // Long names follow the symbols, which are not needed and can be many.
    let symbol_bytes = u64::from(header.number_of_symbols()) * size_of::<Header::Symbol>() as u64;
    let mut names = Vec::new();
    if header.pointer_to_symbol_table() != 0 {
        let table = file.after(u64::from(header.pointer_to_symbol_table()) + symbol_bytes);
        names = table.first(number_at(&table.peek(4)?, 0, 4)).load("the string table")?;
    }
    let sections = header.sections(data, offset)?.iter().filter_map(|section| {
        let name = match section.name_offset().ok()? {
            Some(offset) => string_at(&names, offset, LABEL_BYTES),
            None => section.raw_name(),
        };
        Some(Member {
            label: offload_label(name)?,
            offset: section.pointer_to_raw_data.get(LittleEndian).into(),
            size: section.size_of_raw_data.get(LittleEndian).into(),
        })
    });
    separated(sections)
}

/// The files in a static library, up to any damage, which comes last.
pub fn archive_members(file: Region) -> Result<Vec<Result<Member>>> {
    let data = &headers(file);
    let archive = ArchiveFile::parse(data)?;
    if archive.is_thin() {
        damaged!("a thin archive only names other files; open those instead");
    }
    let mut members = Vec::new();
    for member in archive.members() {
        if members.len() == MEMBERS {
            damaged!("the archive has more than {MEMBERS} files, which is the limit");
        }
        members.push(member.map_err(Into::into).map(|member| {
            let (offset, size) = member.file_range();
            Member { label: text(string_at(member.name(), 0, LABEL_BYTES)), offset, size }
        }));
    }
    Ok(members)
}

/// How to call a section that holds GPU code, or says where it went; `None` for any other.
fn offload_label(name: &[u8]) -> Option<String> {
    if let Some(id) = name.strip_prefix(bundle::MAGIC.as_bytes()) {
        return Some(text(id)).filter(|id| !bundle::is_host(id));
    }
    if kpack::MARKER_SECTIONS.iter().any(|marker| marker.as_bytes() == name) {
        return Some(text(name));
    }
    // Linked Windows files cut section names to eight bytes.
    matches!(name, b".hip_fatbin" | b".hip_fat" | b".llvm.offloading" | b".llvm.of")
        .then(|| text(name))
}

fn separated(sections: impl Iterator<Item = Member>) -> Result<Vec<Member>> {
    let mut members: Vec<Member> = sections.take(MEMBERS + 1).collect();
    if members.len() > MEMBERS {
        damaged!("more than {MEMBERS} sections hold GPU code, which is the limit");
    }
    separate(&mut members);
    Ok(members)
}

/// Lets the `object` crate read headers from a region.
fn headers(file: Region<'_>) -> ReadCache<Cursor<'_>> {
    ReadCache::new(Cursor { file, position: 0, allowance: TABLE_BYTES })
}

struct Cursor<'a> {
    file: Region<'a>,
    position: u64,
    /// The cache keeps all that it reads, so its reads are rationed.
    allowance: u64,
}

impl ReadCacheOps for Cursor<'_> {
    fn len(&mut self) -> std::result::Result<u64, ()> {
        Ok(self.file.size)
    }

    fn seek(&mut self, position: u64) -> std::result::Result<u64, ()> {
        self.position = position;
        Ok(position)
    }

    fn read(&mut self, buffer: &mut [u8]) -> std::result::Result<usize, ()> {
        self.allowance = self.allowance.checked_sub(buffer.len() as u64).ok_or(())?;
        let count =
            std::io::Read::read(&mut self.file.after(self.position), buffer).map_err(drop)?;
        self.position += count as u64;
        Ok(count)
    }

    fn read_exact(&mut self, buffer: &mut [u8]) -> std::result::Result<(), ()> {
        (self.read(buffer)? == buffer.len()).then_some(()).ok_or(())
    }
}
