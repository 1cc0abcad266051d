//! The image format of `clang-offload-packager`, which OpenMP and the new offload driver use.

use super::Member;
use crate::limits::files::LABEL_BYTES;
use crate::read::object::source::{Region, Result, damaged, number_at, string_at, text};

const HEADER_SIZE: u64 = 32;
const ENTRY_SIZE: u64 = 40;

/// Images carry `triple`, `arch` and a few features; more is not worth searching for a label.
const KEYS_SEARCHED: u64 = 16;

/// The size of the packager image at the start of `region`.
pub fn size(region: Region) -> Result<u64> {
    let header = region.read_part(0, HEADER_SIZE, "the packager header")?;
    let (version, size) = (number_at(&header, 4, 4), number_at(&header, 8, 8));
    if version != 1 {
        damaged!("packager image version {version} is unknown; version 1 can be read");
    }
    if size < HEADER_SIZE {
        damaged!("the packager image claims {size} bytes, less than its own header");
    }
    Ok(region.part(0, size, "the packager image")?.size)
}

/// The payload, labelled with its architecture.
pub fn payload(image: Region) -> Result<Member> {
    let header = image.read_part(0, HEADER_SIZE, "the packager header")?;
    let entry = image.read_part(number_at(&header, 16, 8), ENTRY_SIZE, "the packager entry")?;
    let key_count = number_at(&entry, 16, 8).min(KEYS_SEARCHED);
    let keys = image.read_part(number_at(&entry, 8, 8), key_count * 16, "the packager's keys")?;
    let string = |offset| -> Result<String> {
        let bytes = image.after(offset).peek(LABEL_BYTES as u64)?;
        Ok(text(string_at(&bytes, 0, LABEL_BYTES)))
    };
    let mut label = String::new();
    for pair in keys.chunks_exact(16) {
        if string(number_at(pair, 0, 8))? == "arch" {
            label = string(number_at(pair, 8, 8))?;
        }
    }
    Ok(Member { label, offset: number_at(&entry, 24, 8), size: number_at(&entry, 32, 8) })
}
