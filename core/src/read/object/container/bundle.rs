//! Clang's plain offload bundle: a table of ids and ranges, then a code object for each target.

use std::io::Read;

use super::{Member, separate};
use crate::limits::files::{BUNDLE_ENTRIES, LABEL_BYTES};
use crate::read::damage::{Result, damaged, text};

/// Starts a bundle, and the name of a section that holds one entry.
pub const MAGIC: &str = "__CLANG_OFFLOAD_BUNDLE__";

/// A bundle's table of contents.
pub struct Contents {
    /// The entries that have bytes, in file order.
    pub entries: Vec<Member>,
    /// Where the table itself ends.
    pub table_end: u64,
}

impl Contents {
    /// Reads the table from the start of a bundle, and no further.
    pub fn read(input: &mut dyn Read) -> Result<Self> {
        let mut magic = [0; MAGIC.len()];
        input.read_exact(&mut magic)?;
        if magic != MAGIC.as_bytes() {
            damaged!("it does not hold an offload bundle");
        }
        let count = read_u64(input)?;
        if count > BUNDLE_ENTRIES {
            damaged!("the bundle claims {count} entries; the limit is {BUNDLE_ENTRIES}");
        }
        let mut entries = Vec::new();
        let mut table_end = MAGIC.len() as u64 + 8;
        for _ in 0..count {
            let (offset, size, id_size) = (read_u64(input)?, read_u64(input)?, read_u64(input)?);
            if id_size > LABEL_BYTES as u64 {
                damaged!(
                    "a bundle entry claims an id of {id_size} bytes; the limit is {LABEL_BYTES}"
                );
            }
            let mut id = vec![0; id_size as usize];
            input.read_exact(&mut id)?;
            table_end += 24 + id_size;
            entries.push(Member { label: text(&id), offset, size });
        }
        separate(&mut entries);
        Ok(Self { entries, table_end })
    }

    /// The bundle's size, going by those entries that fit in the `available` bytes.
    pub fn size(&self, available: u64) -> u64 {
        let ends = self.entries.iter().map(|entry| entry.offset + entry.size);
        ends.filter(|&end| end <= available).fold(self.table_end, u64::max)
    }
}

/// Whether an entry is the placeholder that every bundle keeps for the CPU's code.
pub fn is_host(id: &str) -> bool {
    id.starts_with("host-")
}

fn read_u64(input: &mut dyn Read) -> Result<u64> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}
