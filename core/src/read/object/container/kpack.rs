//! ROCm's `.kpack` archives, and the marker that a library keeps once its kernels move to one.

use super::{Member, separate};
use crate::limits::files::{LABEL_BYTES, MEMBERS};
use crate::read::damage::{Result, damaged, number_at, text};
use crate::read::metadata::msgpack::Cursor;
use crate::read::object::source::{Region, string_at};

const HEADER_SIZE: u64 = 16;

/// The marker's section in ELF files, and in Windows files.
pub const MARKER_SECTIONS: [&str; 2] = [".rocm_kpack_ref", ".kpackrf"];

/// The code objects of an archive, each labelled with its library and GPU.
pub struct Contents {
    pub entries: Vec<Member>,
    /// Whether each entry is a zstd frame.
    pub compressed: bool,
}

/// The archive's own table, which refers to each code object by its place in a list.
#[derive(Default)]
struct Table<'a> {
    scheme: &'a [u8],
    /// Offsets and sizes, when nothing is compressed.
    blobs: Vec<(u64, u64)>,
    frames_offset: u64,
    frames_size: u64,
    labels: Vec<(u64, String)>,
}

impl Contents {
    pub fn read(archive: Region) -> Result<Contents> {
        let header = archive.read_part(0, HEADER_SIZE, "the kpack header")?;
        let version = number_at(&header, 4, 4);
        if version != 1 {
            damaged!("kpack version {version} is unknown; version 1 can be read");
        }
        let table_offset = number_at(&header, 8, 8);
        archive.part(table_offset, 1, "the table of contents")?;
        let table_bytes = archive.after(table_offset).load("the table of contents")?;
        let table = Table::read(&table_bytes)?;

        let compressed = match table.scheme {
            b"" | b"none" => false,
            b"zstd-per-kernel" => true,
            other => damaged!("the compression scheme {} is unknown", quoted(other)),
        };
        let ranges = if compressed {
            frames(archive.part(table.frames_offset, table.frames_size, "the packed code")?)?
        } else {
            table.blobs
        };
        let shift = if compressed { table.frames_offset } else { 0 };
        let mut entries = Vec::new();
        for (ordinal, label) in table.labels {
            let range = usize::try_from(ordinal).ok().and_then(|index| ranges.get(index));
            let Some(&(offset, size)) = range else {
                damaged!("the table names code object {ordinal}, but there are {}", ranges.len());
            };
            entries.push(Member { label, offset: offset + shift, size });
        }
        separate(&mut entries);
        Ok(Contents { entries, compressed })
    }
}

impl<'a> Table<'a> {
    fn read(bytes: &'a [u8]) -> Result<Table<'a>> {
        let mut table = Table::default();
        Cursor(bytes).map(|key, value| {
            match key {
                b"compression_scheme" => table.scheme = value.text()?,
                b"zstd_offset" => table.frames_offset = value.wide_number()?,
                b"zstd_size" => table.frames_size = value.wide_number()?,
                b"blobs" => value.array(|blob| table.read_blob(blob))?,
                b"toc" => value.map(|library, gpus| table.read_library(library, gpus))?,
                _ => drop(value.skip()?),
            }
            Ok(())
        })?;
        Ok(table)
    }

    fn read_blob(&mut self, blob: &mut Cursor) -> Result<()> {
        check_count(self.blobs.len())?;
        let offset = number_under(b"offset", *blob)?;
        let size = number_under(b"size", *blob)?;
        self.blobs.push((offset, size));
        blob.skip().map(drop)
    }

    fn read_library(&mut self, library: &[u8], gpus: &mut Cursor) -> Result<()> {
        gpus.map(|gpu, entry| {
            check_count(self.labels.len())?;
            let label = format!("{} > {}", label(library), label(gpu));
            self.labels.push((number_under(b"ordinal", *entry)?, label));
            entry.skip().map(drop)
        })
    }
}

fn number_under(wanted: &[u8], mut map: Cursor) -> Result<u64> {
    let mut found = None;
    map.map(|key, value| {
        if key == wanted {
            found = Some(value.wide_number()?);
            return Ok(());
        }
        value.skip().map(drop)
    })?;
    match found {
        Some(number) => Ok(number),
        None => damaged!("an entry of the table has no {}", quoted(wanted)),
    }
}

fn check_count(count: usize) -> Result<()> {
    if count >= MEMBERS {
        damaged!("the archive has more than {MEMBERS} code objects, which is the limit");
    }
    Ok(())
}

/// The offset and size of each frame. A count comes first, and each frame follows its size.
fn frames(packed: Region) -> Result<Vec<(u64, u64)>> {
    let word_at = |offset: u64| -> Result<u64> {
        Ok(number_at(&packed.read_part(offset, 4, "the list of frames")?, 0, 4))
    };
    let mut ranges = Vec::new();
    let mut offset = 4;
    for _ in 0..word_at(0)? {
        check_count(ranges.len())?;
        let size = word_at(offset)?;
        ranges.push((offset + 4, size));
        offset += 4 + size;
    }
    Ok(ranges)
}

/// Tells the user where the kernels of a split library went.
pub fn whereabouts(marker: Region) -> Result<String> {
    let bytes = marker.load("the kpack marker")?;
    let mut paths = Vec::new();
    let mut library = String::new();
    Cursor(&bytes).map(|key, value| match key {
        b"kpack_search_paths" => value.array(|path| {
            let path = path.text()?;
            if paths.len() < 4 {
                paths.push(quoted(path));
            }
            Ok(())
        }),
        b"kernel_name" => value.text().map(|name| library = quoted(name)),
        _ => value.skip().map(drop),
    })?;
    let paths = crate::text::list(&paths, "or");
    let mut message =
        format!("its kernels were moved to {paths}, from this file's folder, under {library}");
    if paths.contains("@GFXARCH@") {
        message += "; `@GFXARCH@` stands for a GPU's name";
    }
    Ok(message)
}

fn label(bytes: &[u8]) -> String {
    text(string_at(bytes, 0, LABEL_BYTES))
}

fn quoted(bytes: &[u8]) -> String {
    format!("`{}`", crate::text::printable(&label(bytes)))
}
