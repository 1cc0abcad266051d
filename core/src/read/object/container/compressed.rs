//! Clang's compressed offload bundle (`CCOB`), unpacked one entry at a time, and lone zstd frames.

use std::io::{self, BufReader, Read};

use md5::{Digest, Md5};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::bundle::Contents;
use super::{Member, find_next};
use crate::limits::files::{UNPACK_RATIO, UNPACKED_OBJECT_BYTES, ZSTD_WINDOW_BYTES};
use crate::read::damage::{Damage, Result, damaged, number_at};
use crate::read::object::source::Region;

const ZLIB: u64 = 0;
const ZSTD: u64 = 1;

/// A bundle up to this size is kept from the check of its hash. A larger one is unpacked again.
const KEPT_BYTES: u64 = 64 << 20;

/// What precedes the compressed stream.
pub struct Header {
    method: u64,
    header_size: u64,
    /// The start of the unpacked bundle's MD5, or 0 from a writer that leaves it out.
    hash: u64,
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
        let hash = field(header_size as usize - 8, 8);
        Ok(Self { method, header_size, hash, size, unpacked_size })
    }

    fn stream<'a>(&self, bundle: Region<'a>) -> Result<Box<dyn Read + 'a>> {
        let packed = bundle.first(self.size).after(self.header_size);
        if self.method == ZLIB {
            return Ok(Box::new(flate2::bufread::ZlibDecoder::new(buffered(packed))));
        }
        Ok(Box::new(zstd_stream(packed)?))
    }

    /// Damage often unpacks without complaint, so no entry is given out before the hash agrees.
    fn checked_stream<'a>(&self, bundle: Region<'a>) -> Result<Box<dyn Read + 'a>> {
        if self.hash == 0 {
            return self.stream(bundle);
        }
        let is_kept = self.unpacked_size <= KEPT_BYTES;
        let mut stream = self.stream(bundle)?.take(self.unpacked_size);
        let mut hasher = Md5::new();
        let mut kept = Vec::new();
        let mut buffer = vec![0; 64 << 10];
        loop {
            let count = stream.read(&mut buffer).map_err(cannot_unpack)?;
            if count == 0 {
                break;
            }
            hasher.update(&buffer[..count]);
            if is_kept {
                kept.extend_from_slice(&buffer[..count]);
            }
        }
        if number_at(&hasher.finalize(), 0, 8) != self.hash {
            damaged!("the compressed bundle is damaged: its contents do not match its hash");
        }
        if is_kept { Ok(Box::new(io::Cursor::new(kept))) } else { self.stream(bundle) }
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
        let mut stream = header.checked_stream(region)?.take(header.unpacked_size);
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
        check_object_size(entry.size)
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

fn buffered(packed: Region<'_>) -> BufReader<Region<'_>> {
    BufReader::with_capacity(packed.size.min(1 << 20) as usize, packed)
}

fn zstd_stream(packed: Region<'_>) -> Result<StreamingDecoder<impl Read + '_, FrameDecoder>> {
    StreamingDecoder::new_with_max_window_size(buffered(packed), ZSTD_WINDOW_BYTES)
        .map_err(cannot_unpack)
}

/// The most that a zstd frame may unpack to: what it states, or else a multiple of its own size.
pub fn frame_bound(frame: Region) -> Result<u64> {
    const LONGEST_HEADER: u64 = 18;
    Ok(match zstd_stream(frame.first(LONGEST_HEADER))?.decoder.content_size() {
        0 => frame.size.saturating_mul(UNPACK_RATIO).min(UNPACKED_OBJECT_BYTES),
        stated => stated,
    })
}

/// What one zstd frame holds, up to `bound` bytes.
pub fn unpack_frame(frame: Region, bound: u64) -> Result<Vec<u8>> {
    check_object_size(bound)?;
    let mut stream = zstd_stream(frame)?;
    let mut bytes = Vec::new();
    stream.by_ref().take(bound + 1).read_to_end(&mut bytes).map_err(cannot_unpack)?;
    if bytes.len() as u64 > bound {
        return Err(cannot_unpack(format!("it holds more than the {bound} bytes allowed for it")));
    }
    let stated = stream.decoder.get_checksum_from_data();
    if stated.is_some() && stated != stream.decoder.get_calculated_checksum() {
        return Err(cannot_unpack("its contents do not match its checksum"));
    }
    Ok(bytes)
}

fn check_object_size(size: u64) -> Result<()> {
    if size > UNPACKED_OBJECT_BYTES {
        damaged!("it unpacks to {size} bytes; the limit is {} MiB", UNPACKED_OBJECT_BYTES >> 20);
    }
    Ok(())
}

fn cannot_unpack(cause: impl std::fmt::Display) -> Damage {
    Damage(format!("the compressed data cannot be unpacked: {cause}"))
}
