//! Where reading a bundle will look, for a source that is slow to answer each read.
//!
//! A linked code object starts with its metadata, dynamic symbols and descriptors, and ends with its
//! symbols and section table. The objects of a bundle hold the same kernels, so the first tells the
//! sizes for all. A wrong forecast only costs time.

use std::io::BufReader;
use std::ops::Range;

use object::Endianness;
use object::elf::{FileHeader64, PT_LOAD, PT_NOTE};
use object::read::elf::{FileHeader, ProgramHeader};

use super::container::bundle;
use super::source::Region;

/// Room for headers, the section table and padding.
const SLACK_BYTES: u64 = 8 << 10;

/// In order, and ending with the headers of whatever follows. `None` for any but a plain bundle.
pub(super) fn likely_reads(bundle: Region) -> Option<Vec<Range<u64>>> {
    let mut entries = bundle::Contents::read(&mut BufReader::new(bundle)).ok()?.entries;
    entries.retain(|entry| !bundle::is_host(&entry.label));
    let first = entries.first()?;
    let (head, tail) = ends_in_use(bundle.after(first.offset).first(first.size))?;

    let mut ranges = Vec::new();
    ranges.push(bundle.start..bundle.start + SLACK_BYTES);
    for entry in entries {
        let object = bundle.after(entry.offset).first(entry.size);
        let end = object.start + object.size;
        ranges.push(object.start..object.start + head.min(object.size));
        ranges.push(end - tail.min(object.size)..end);
    }
    let end = bundle.start + bundle.size;
    ranges.push(end..end + 3 * SLACK_BYTES);
    Some(ranges)
}

/// About how many bytes are read at a code object's start, and at its end.
fn ends_in_use(object: Region) -> Option<(u64, u64)> {
    let start = object.peek(1024).ok()?;
    let header = FileHeader64::<Endianness>::parse(start.as_slice()).ok()?;
    let endian = header.endian().ok()?;
    let segments = header.program_headers(endian, start.as_slice()).ok()?;
    let size_of = |kind| {
        let segment = segments.iter().find(|segment| segment.p_type(endian) == kind)?;
        Some(segment.p_filesz(endian).min(object.size))
    };
    let read_only = size_of(PT_LOAD)?;
    let ends = segments.iter().map(|it| it.p_offset(endian).saturating_add(it.p_filesz(endian)));
    let unloaded = object.size.saturating_sub(ends.max()?);
    // Much more than that is debugging information. The symbols then go by the dynamic ones.
    let has_debug_sections = unloaded > 2 * read_only;
    let dynamic_symbols = read_only.saturating_sub(size_of(PT_NOTE)?);
    let symbols = if has_debug_sections { dynamic_symbols } else { unloaded + unloaded / 2 };
    // Other targets have a few more keys and symbols.
    Some((read_only + read_only / 16 + SLACK_BYTES, symbols + SLACK_BYTES))
}
