//! A browser's `File` as a source of bytes.

use std::cell::RefCell;
use std::io;

use js_sys::Uint8Array;
use wavebits::object::Source;
use web_sys::{Blob, FileReaderSync};

/// A read costs a round trip to the browser whatever its size, so small ones fetch a whole block.
const BLOCK_BYTES: u64 = 256 << 10;

/// A code object is read at its start and near its end in turn.
const BLOCKS_KEPT: usize = 8;

pub struct BlobSource {
    blob: Blob,
    size: u64,
    /// Offsets and bytes, oldest first.
    blocks: RefCell<Vec<(u64, Uint8Array)>>,
}

impl BlobSource {
    pub fn new(blob: Blob) -> BlobSource {
        BlobSource { size: blob.size() as u64, blob, blocks: RefCell::default() }
    }

    fn fetch(&self, start: u64, end: u64) -> io::Result<Uint8Array> {
        let slice = self.blob.slice_with_f64_and_f64(start as f64, end as f64);
        let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes = bytes.ok().map(|bytes| Uint8Array::new(&bytes));
        bytes.filter(|bytes| u64::from(bytes.length()) == end - start).ok_or_else(|| {
            io::Error::other(
                "the browser cannot read the file; it may have changed since it was chosen",
            )
        })
    }
}

impl Source for BlobSource {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let end = offset + buffer.len() as u64;
        if buffer.is_empty() {
            return Ok(());
        }
        let mut blocks = self.blocks.borrow_mut();
        let holds = |(start, bytes): &(u64, Uint8Array)| {
            *start <= offset && end <= start + u64::from(bytes.length())
        };
        let (start, bytes) = match blocks.iter().find(|block| holds(block)) {
            Some(block) => block.clone(),
            None => {
                let start = offset - offset % BLOCK_BYTES;
                let block =
                    (start, self.fetch(start, end.next_multiple_of(BLOCK_BYTES).min(self.size))?);
                if blocks.len() == BLOCKS_KEPT {
                    blocks.remove(0);
                }
                blocks.push(block.clone());
                block
            }
        };
        bytes.subarray((offset - start) as u32, (end - start) as u32).copy_to(buffer);
        Ok(())
    }
}
