//! A browser's `File` as a source of bytes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use js_sys::Uint8Array;
use wavebits::read::object::Source;
use web_sys::{Blob, FileReaderSync};

// Each fetch is a round trip to the browser, which costs as much as about 400 KB. So it takes more
// than was asked: a code object's symbols lie just before its section table, and the next object's
// metadata just after.
const BYTES_BEHIND: u64 = 128 << 10;
const BYTES_AHEAD: u64 = 256 << 10;

/// Reads below this size are of headers, which say what else to read nearby.
const HEADER_BYTES: u64 = 4096;

const BLOCKS_KEPT: usize = 8;

pub struct BlobSource {
    blob: Blob,
    size: u64,
    /// Oldest first.
    blocks: RefCell<VecDeque<Block>>,
}

struct Block {
    range: Range<u64>,
    bytes: Uint8Array,
}

impl BlobSource {
    pub fn new(blob: Blob) -> BlobSource {
        BlobSource { size: blob.size() as u64, blob, blocks: RefCell::default() }
    }

    /// Fetches `wanted` with its surroundings.
    fn fetch(&self, wanted: Range<u64>) -> Option<Block> {
        let size = wanted.end - wanted.start;
        let start = wanted.start.saturating_sub(if size < HEADER_BYTES { BYTES_BEHIND } else { 0 });
        let end = self.size.min(wanted.end + BYTES_AHEAD + size / 5);
        let slice = self.blob.slice_with_f64_and_f64(start as f64, end as f64).ok()?;
        let buffer = FileReaderSync::new().ok()?.read_as_array_buffer(&slice).ok()?;
        let bytes = Uint8Array::new(&buffer);
        let range = start..start + u64::from(bytes.length());
        range.contains(&wanted.start).then_some(Block { range, bytes })
    }
}

impl Source for BlobSource {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut blocks = self.blocks.borrow_mut();
        let mut missing = offset..offset + buffer.len() as u64;
        while !missing.is_empty() {
            let holds_an_end = |block: &&Block| {
                block.range.contains(&missing.start) || block.range.contains(&(missing.end - 1))
            };
            let Some(Block { range, bytes }) = blocks.iter().find(holds_an_end) else {
                if blocks.len() == BLOCKS_KEPT {
                    blocks.pop_front();
                }
                let unreadable =
                    "the browser cannot read the file; it may have changed since it was chosen";
                blocks.push_back(
                    self.fetch(missing.clone()).ok_or_else(|| io::Error::other(unreadable))?,
                );
                continue;
            };
            let (start, end) = (missing.start.max(range.start), missing.end.min(range.end));
            let held = bytes.subarray((start - range.start) as u32, (end - range.start) as u32);
            held.copy_to(&mut buffer[(start - offset) as usize..(end - offset) as usize]);
            missing = if start == missing.start { end..missing.end } else { missing.start..start };
        }
        Ok(())
    }
}
