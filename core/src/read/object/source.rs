//! Reading by ranges, so that a library of gigabytes is never held whole.

use std::io;

use crate::limits::files::TABLE_BYTES;
use crate::read::damage::{Damage, Result, damaged};

/// Bytes that can be read at any offset: a file on disk, a browser's `File`, or memory.
pub trait Source {
    /// The number of bytes.
    fn size(&self) -> u64;

    /// Fills `buffer` with the bytes that start at `offset`.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Source for Box<dyn Source + Sync> {
    fn size(&self) -> u64 {
        (**self).size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        (**self).read_at(offset, buffer)
    }
}

impl Source for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let bytes = usize::try_from(offset)
            .ok()
            .and_then(|start| self.get(start..)?.get(..buffer.len()))
            .ok_or(io::ErrorKind::UnexpectedEof)?;
        buffer.copy_from_slice(bytes);
        Ok(())
    }
}

impl From<io::Error> for Damage {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self("the data ends too early".into()),
            _ => Self(error.to_string()),
        }
    }
}

impl From<object::Error> for Damage {
    fn from(error: object::Error) -> Self {
        Self(format!("its headers are damaged or cut short ({error})"))
    }
}

/// A range of a [`Source`]. Offsets count from its start, and no read leaves it.
#[derive(Clone, Copy)]
pub(super) struct Region<'a> {
    source: &'a dyn Source,
    pub start: u64,
    pub size: u64,
}

impl<'a> Region<'a> {
    pub fn whole(source: &'a dyn Source) -> Self {
        Self { source, start: 0, size: source.size() }
    }

    /// A range inside this one. `what` names it when it does not fit.
    pub fn part(self, offset: u64, size: u64, what: &str) -> Result<Self> {
        if offset.checked_add(size).is_none_or(|end| end > self.size) {
            damaged!(
                "{what} ({size} bytes at offset {offset}) runs past the end, at {}: the file is cut short or damaged",
                self.size
            );
        }
        Ok(Self { start: self.start + offset, size, ..self })
    }

    /// Everything from `offset` on, which may be nothing.
    pub fn after(self, offset: u64) -> Self {
        let offset = offset.min(self.size);
        Self { start: self.start + offset, size: self.size - offset, ..self }
    }

    /// The first `size` bytes, or all there are.
    pub fn first(self, size: u64) -> Self {
        Self { size: size.min(self.size), ..self }
    }

    /// From this range's start to the end of a `later` one.
    pub fn through(self, later: Self) -> Self {
        Self { size: later.start + later.size - self.start, ..self }
    }

    /// Reads the whole range. `what` names it when it is too large to hold.
    pub fn load(self, what: &str) -> Result<Vec<u8>> {
        if self.size > TABLE_BYTES {
            damaged!("{what} has {} bytes; the limit is {} MiB", self.size, TABLE_BYTES >> 20);
        }
        let mut bytes = vec![0; self.size as usize];
        self.source.read_at(self.start, &mut bytes)?;
        Ok(bytes)
    }

    /// Reads `size` bytes at `offset`.
    pub fn read_part(self, offset: u64, size: u64, what: &str) -> Result<Vec<u8>> {
        self.part(offset, size, what)?.load(what)
    }

    /// Reads the first `size` bytes, or all there are.
    pub fn peek(self, size: u64) -> Result<Vec<u8>> {
        self.first(size).load("a header")
    }
}

/// Reading consumes the region from its front.
impl io::Read for Region<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.size.min(buffer.len() as u64);
        self.source.read_at(self.start, &mut buffer[..count as usize])?;
        *self = self.after(count);
        Ok(count as usize)
    }
}

/// The NUL-terminated string at `offset`, cut after `limit` bytes.
pub(super) fn string_at(table: &[u8], offset: u32, limit: usize) -> &[u8] {
    let rest = table.get(offset as usize..).unwrap_or_default();
    let rest = &rest[..rest.len().min(limit)];
    &rest[..memchr::memchr(0, rest).unwrap_or(rest.len())]
}

impl Damage {
    /// Says which symbol it is about.
    pub fn about(self, symbol: &[u8]) -> Self {
        Self(format!("{}: {}", crate::text::quote(&String::from_utf8_lossy(symbol)), self.0))
    }
}
