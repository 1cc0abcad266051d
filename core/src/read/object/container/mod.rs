//! The wrappers that code objects ship in.

pub mod bundle;
pub mod compressed;
pub mod host;
pub mod kpack;
mod member;
pub mod packager;

pub use member::{Member, separate};

use super::source::Region;
use crate::read::damage::{Result, number_at};

/// What a run of bytes is, going by how it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    CodeObject,
    Bundle,
    CompressedBundle,
    PackagerImage,
    Kpack,
    HostElf,
    Pe,
    Coff,
    BigCoff,
    Archive,
    Bitcode,
    SpirV,
    Unknown,
}

impl Format {
    /// Bytes that [`Format::of_start`] needs.
    pub const MAGIC_BYTES: usize = 24;

    pub fn of(region: Region) -> Result<Self> {
        Ok(Self::of_start(&region.peek(Self::MAGIC_BYTES as u64)?))
    }

    pub fn of_start(start: &[u8]) -> Self {
        match start {
            [0x7f, b'E', b'L', b'F', ..] => {
                if number_at(start, 18, 2) == u64::from(object::elf::EM_AMDGPU.0) {
                    Self::CodeObject
                } else {
                    Self::HostElf
                }
            }
            _ if start.starts_with(bundle::MAGIC.as_bytes()) => Self::Bundle,
            [b'C', b'C', b'O', b'B', _, 0, _, 0, ..] => Self::CompressedBundle,
            [0x10, 0xff, 0x10, 0xad, ..] => Self::PackagerImage,
            [b'K', b'P', b'A', b'K', _, 0, 0, 0, ..] => Self::Kpack,
            _ if start.starts_with(b"!<arch>\n") || start.starts_with(b"!<thin>\n") => {
                Self::Archive
            }
            [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => Self::Bitcode,
            [0x03, 0x02, 0x23, 0x07, ..] => Self::SpirV,
            [b'M', b'Z', ..] => Self::Pe,
            // COFF has no magic; these are the machine numbers of x86-64 and AArch64.
            [0x64, 0x86 | 0xaa, ..] => Self::Coff,
            [0, 0, 0xff, 0xff, 2, 0, ..] => Self::BigCoff,
            _ => Self::Unknown,
        }
    }

    /// Whether linkers lay several of these end to end in one section.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Bundle | Self::CompressedBundle | Self::PackagerImage)
    }
}

/// The offset of the first bundle or packager image in `region`, or its size when it has none;
/// and whether everything before that is zero padding.
pub fn find_next(region: Region) -> Result<(u64, bool)> {
    let (mut offset, mut only_padding) = (0, true);
    // Padding is short, so the first look is too; only damage needs a long search.
    let mut step = 8 << 10;
    while offset < region.size {
        let chunk = region.after(offset).peek((step + Format::MAGIC_BYTES) as u64)?;
        let searched = &chunk[..chunk.len().min(step)];
        let found = memchr::memchr3_iter(b'_', b'C', 0x10, searched)
            .find(|&at| Format::of_start(&chunk[at..]).repeats());
        let skipped = &searched[..found.unwrap_or(searched.len())];
        only_padding = only_padding && skipped.iter().all(|&byte| byte == 0);
        offset += skipped.len() as u64;
        if found.is_some() {
            break;
        }
        step = (step * 4).min(4 << 20);
    }
    Ok((offset, only_padding))
}
