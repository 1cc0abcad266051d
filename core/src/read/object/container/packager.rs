//! The image format of `clang-offload-packager`, which OpenMP and the new offload driver use.

use super::{Member, separate};
use crate::limits::files::{BUNDLE_ENTRIES, LABEL_BYTES};
use crate::read::damage::{Result, damaged, number_at, text};
use crate::read::object::source::{Region, string_at};

const HEADER_SIZE: u64 = 32;
const ENTRY_SIZE: u64 = 40;

/// Images carry `triple`, `arch` and a few features; more is not worth searching for a label.
const KEYS_SEARCHED: u64 = 16;

/// The size of the packager image at the start of `region`.
pub fn size(region: Region) -> Result<u64> {
    let header = region.read_part(0, HEADER_SIZE, "the packager header")?;
    let version = number_at(&header, 4, 4);
    if !(1..=2).contains(&version) {
        damaged!("packager image version {version} is unknown; 1 and 2 can be read");
    }
    let size = number_at(&header, 8, 8);
    if size < HEADER_SIZE {
        damaged!("the packager image claims {size} bytes, less than its own header");
    }
    Ok(region.part(0, size, "the packager image")?.size)
}

/// The payloads, each labelled with its architecture.
pub fn payloads(image: Region) -> Result<Vec<Member>> {
    let header = image.read_part(0, HEADER_SIZE, "the packager header")?;
    // Version 2 holds any number of entries, and adds a size to each key and value.
    let (count, key_size) = match number_at(&header, 4, 4) {
        1 => (1, 16),
        _ => (number_at(&header, 24, 8), 24),
    };
    if count > BUNDLE_ENTRIES {
        damaged!("the packager image claims {count} entries; the limit is {BUNDLE_ENTRIES}");
    }
    let table_offset = number_at(&header, 16, 8);
    let table = image.read_part(table_offset, count * ENTRY_SIZE, "the packager's entries")?;
    let mut payloads = Vec::new();
    for entry in table.chunks_exact(ENTRY_SIZE as usize) {
        payloads.push(Member {
            label: architecture(image, entry, key_size)?,
            offset: number_at(entry, 24, 8),
            size: number_at(entry, 32, 8),
        });
    }
    separate(&mut payloads);
    Ok(payloads)
}

fn architecture(image: Region, entry: &[u8], key_size: u64) -> Result<String> {
    let string = |offset| -> Result<String> {
        let bytes = image.after(offset).peek(LABEL_BYTES as u64)?;
        Ok(text(string_at(&bytes, 0, LABEL_BYTES)))
    };
    let count = number_at(entry, 16, 8).min(KEYS_SEARCHED);
    let keys = image.read_part(number_at(entry, 8, 8), count * key_size, "the packager's keys")?;
    for pair in keys.chunks_exact(key_size as usize) {
        if string(number_at(pair, 0, 8))? == "arch" {
            return string(number_at(pair, 8, 8));
        }
    }
    Ok(String::new())
}
