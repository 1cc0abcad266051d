//! A browser's `File` as a source of bytes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use js_sys::{Array, Uint8Array};
use wasm_bindgen_futures::JsFuture;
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

/// An order takes ranges this close as one, and leaves out what comes after this much.
const BYTES_BRIDGED: u64 = 128 << 10;
const MOST_BYTES_ORDERED: u64 = 64 << 20;

pub struct BlobSource {
    blob: Blob,
    size: u64,
    /// Oldest first.
    blocks: RefCell<VecDeque<Block>>,
    /// What the last order brought.
    received: RefCell<Vec<Block>>,
}

/// Ranges that the browser is fetching in the background, end to end.
pub struct Order {
    ranges: Vec<Range<u64>>,
    bytes: JsFuture,
}

struct Block {
    range: Range<u64>,
    bytes: Uint8Array,
}

impl BlobSource {
    pub fn new(blob: Blob) -> BlobSource {
        let size = blob.size() as u64;
        BlobSource { blob, size, blocks: RefCell::default(), received: RefCell::default() }
    }

    fn slice(&self, range: &Range<u64>) -> Option<Blob> {
        self.blob.slice_with_f64_and_f64(range.start as f64, range.end as f64).ok()
    }

    /// Starts to fetch ranges that are in order.
    pub fn order(&self, wanted: Vec<Range<u64>>) -> Option<Order> {
        let mut ranges: Vec<Range<u64>> = Vec::new();
        for range in wanted {
            let end = range.end.min(self.size);
            match ranges.last_mut() {
                Some(last) if range.start <= last.end + BYTES_BRIDGED => {
                    last.end = last.end.max(end)
                }
                _ => ranges.push(range.start..end),
            }
        }
        let mut total = 0;
        ranges.retain(|range| {
            total += range.end - range.start;
            total <= MOST_BYTES_ORDERED
        });
        if ranges.is_empty() {
            return None;
        }
        let slices: Array = ranges.iter().map(|range| self.slice(range)).collect::<Option<_>>()?;
        let joined = Blob::new_with_blob_sequence(&slices).ok()?;
        Some(Order { ranges, bytes: joined.array_buffer().into() })
    }

    /// Waits for an order. If it failed, the reads that it was to spare will say why.
    pub async fn receive(&self, order: Option<Order>) {
        let Some(Order { ranges, bytes }) = order else { return };
        let Ok(buffer) = bytes.await else { return };
        let all = Uint8Array::new(&buffer);
        let mut blocks = Vec::new();
        let mut offset = 0;
        for range in ranges {
            let end = offset + (range.end - range.start) as u32;
            blocks.push(Block { range, bytes: all.subarray(offset, end) });
            offset = end;
        }
        if offset == all.length() {
            self.received.replace(blocks);
        }
    }

    /// Fetches `wanted` with its surroundings.
    fn fetch(&self, wanted: Range<u64>) -> Option<Block> {
        let size = wanted.end - wanted.start;
        let start = wanted.start.saturating_sub(if size < HEADER_BYTES { BYTES_BEHIND } else { 0 });
        let end = self.size.min(wanted.end + BYTES_AHEAD + size / 5);
        let slice = self.slice(&(start..end))?;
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
        let received = self.received.borrow();
        let mut missing = offset..offset + buffer.len() as u64;
        while !missing.is_empty() {
            let holds_an_end = |block: &&Block| {
                block.range.contains(&missing.start) || block.range.contains(&(missing.end - 1))
            };
            let held = received.iter().chain(blocks.iter()).find(holds_an_end);
            let Some(Block { range, bytes }) = held else {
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
