//! Clang's compressed offload bundle (`CCOB`), unpacked one entry at a time.

use std::io::{self, BufReader, Read};

use ruzstd::decoding::StreamingDecoder;

use super::bundle::Contents;
use super::{Member, find_next};
use crate::limits::files::{UNPACKED_OBJECT_BYTES, ZSTD_WINDOW_BYTES};
use crate::read::object::source::{Damage, Region, Result, damaged, number_at};

const ZLIB: u64 = 0;
const ZSTD: u64 = 1;

/// What precedes the compressed stream.
pub struct Header {
    method: u64,
    header_size: u64,
    /// The size in the file, header included.
    pub size: u64,
    pub unpacked_size: u64,
}

impl Header {
    pub fn read(region: Region) -> Result<Self> {
        let bytes = region.peek(32)?;
        let field = |offset, width| number_at(&bytes, offset, width);
        let (header_size, size, unpacked_size) = match field(4, 2) {
            // Version 1 does not record its size: it lasts until the next bundle.
            1 => (20, 20 + find_next(region.after(20))?.0, field(8, 4)),
            2 => (24, field(8, 4), field(12, 4)),
            3 => (32, field(8, 8), field(16, 8)),
            version => {
                damaged!("compressed bundle version {version} is unknown; 1 to 3 can be read")
            }
        };
        let method = field(6, 2);
        if !matches!(method, ZLIB | ZSTD) {
            damaged!("compression method {method} is neither zlib (0) nor zstd (1)");
        }
        if size < header_size {
            damaged!("the compressed bundle claims {size} bytes, less than its own header");
        }
        region.part(0, size, "the compressed bundle")?;
        Ok(Self { method, header_size, size, unpacked_size })
    }
}

/// A compressed bundle that is being read from front to back.
pub struct Unpacker<'a> {
    stream: io::Take<Box<dyn Read + 'a>>,
    size: u64,
}

impl<'a> Unpacker<'a> {
    /// Starts unpacking, and returns the bundle's entries in the order to ask for them.
    pub fn open(region: Region<'a>, header: &Header) -> Result<(Self, Vec<Member>)> {
        let packed = region.first(header.size).after(header.header_size);
        let packed = BufReader::with_capacity(packed.size.min(1 << 20) as usize, packed);
        let stream: Box<dyn Read> = if header.method == ZLIB {
            Box::new(flate2::bufread::ZlibDecoder::new(packed))
        } else {
            let decoder = StreamingDecoder::new_with_max_window_size(packed, ZSTD_WINDOW_BYTES);
            Box::new(decoder.map_err(cannot_unpack)?)
        };
        let mut stream = stream.take(header.unpacked_size);
        let contents = Contents::read(&mut stream).map_err(|damage| cannot_unpack(damage.0))?;
        Ok((Self { stream, size: header.unpacked_size }, contents.entries))
    }

    /// Fails for an entry that cannot be unpacked, without harm to those after it.
    pub fn check(&self, entry: &Member) -> Result<()> {
        if entry.offset < self.position() || entry.offset + entry.size > self.size {
            damaged!(
                "{} bytes at offset {} lie outside the bundle's contents",
                entry.size,
                entry.offset
            );
        }
        if entry.size > UNPACKED_OBJECT_BYTES {
            damaged!(
                "it unpacks to {} bytes; the limit is {} MiB",
                entry.size,
                UNPACKED_OBJECT_BYTES >> 20
            );
        }
        Ok(())
    }

    /// Unpacks an entry that passed [`Unpacker::check`]. After a failure, nothing more can be read.
    pub fn unpack(&mut self, entry: &Member) -> Result<Vec<u8>> {
        let padding = entry.offset - self.position();
        io::copy(&mut self.stream.by_ref().take(padding), &mut io::sink())
            .map_err(cannot_unpack)?;
        let mut bytes = Vec::with_capacity(entry.size as usize);
        self.stream.by_ref().take(entry.size).read_to_end(&mut bytes).map_err(cannot_unpack)?;
        if (bytes.len() as u64) < entry.size {
            return Err(cannot_unpack("the data ends too early"));
        }
        Ok(bytes)
    }

    /// How much has been unpacked, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        self.position() as f64 / self.size as f64
    }

    fn position(&self) -> u64 {
        self.size - self.stream.limit()
    }
}

fn cannot_unpack(cause: impl std::fmt::Display) -> Damage {
    Damage(format!("the compressed bundle cannot be unpacked: {cause}"))
}
