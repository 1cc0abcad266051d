//! The source file and line of each instruction, from DWARF's line tables.

use std::sync::Arc;

use gimli::{AttributeValue, DebugLine, DebugLineOffset, DebugLineStr, EndianSlice, LittleEndian};

use crate::kernel::code::Origin;
use crate::limits::files::LABEL_BYTES;
use crate::limits::flow::ORIGINS;
use crate::text;

const ADDRESS_BYTES: u8 = 8;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

/// In address order, with `shift` added. Damaged tables give none: they are no part of the kernel.
pub fn read(lines: &[u8], names: &[u8], shift: u64) -> Vec<Origin> {
    let mut origins = rows(lines, DebugLineStr::new(names, LittleEndian)).unwrap_or_default();
    origins.iter_mut().for_each(|origin| origin.address = origin.address.wrapping_add(shift));
    // One sequence may end where the next starts.
    origins.sort_by_key(|origin| (origin.address, !origin.file.is_empty()));
    origins
}

fn rows(lines: &[u8], names: DebugLineStr<Bytes>) -> Option<Vec<Origin>> {
    let tables = DebugLine::new(lines, LittleEndian);
    let none: Arc<str> = Arc::default();
    let mut origins = Vec::new();
    let mut next = 0;
    while next < lines.len() {
        let program = tables.program(DebugLineOffset(next), ADDRESS_BYTES, None, None).ok()?;
        let header = program.header();
        next += header.unit_length() + usize::from(header.format().initial_length_size());
        let files = header.file_names().iter().take(ORIGINS);
        let files: Vec<Arc<str>> = files.map(|file| name(file.path_name(), names)).collect();
        // Before DWARF 5, files count from 1.
        let first_file = u64::from(header.version() < 5);
        let mut rows = program.rows();
        while let Some((_, row)) = rows.next_row().ok()? {
            let file = usize::try_from(row.file_index().wrapping_sub(first_file)).ok();
            let file = file.and_then(|file| files.get(file)).filter(|_| !row.end_sequence());
            let line = row.line().filter(|_| file.is_some()).map_or(0, |line| line.get() as u32);
            origins.push(Origin {
                address: row.address(),
                file: file.unwrap_or(&none).clone(),
                line,
            });
            if origins.len() > ORIGINS {
                return None;
            }
        }
    }
    Some(origins)
}

fn name(path: AttributeValue<Bytes>, names: DebugLineStr<Bytes>) -> Arc<str> {
    let bytes = match path {
        AttributeValue::String(bytes) => Some(bytes),
        AttributeValue::DebugLineStrRef(offset) => names.get_str(offset).ok(),
        _ => None,
    };
    let bytes = bytes.map_or(&b"?"[..], |bytes| bytes.slice());
    text::printable(&String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(LABEL_BYTES)..]))
        .into()
}
