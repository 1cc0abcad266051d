//! Takes a piece apart one entry at a time, so that a caller can pause or stop between them.

use std::io::BufReader;

use super::Problem;
use super::container::compressed::{self, Header, Unpacker};
use super::container::{Format, Member, bundle, packager};
use super::problem::within;
use super::source::{Region, Source};
use crate::read::damage::Result;

/// One entry of a piece, usually a code object, for a [`Reader`](super::Reader).
pub struct Part<'a> {
    pub(super) place: String,
    bytes: Bytes<'a>,
    /// How many bytes of the file are done with once this is read.
    pub progress: u64,
}

enum Bytes<'a> {
    InFile(Region<'a>),
    Unpacked(Vec<u8>),
}

impl Part<'_> {
    pub(super) fn region(&self) -> Region<'_> {
        match &self.bytes {
            Bytes::InFile(region) => *region,
            Bytes::Unpacked(bytes) => Region::whole(bytes),
        }
    }
}

/// The parts of a piece in order, with a [`Problem`] in the place of each damaged one.
pub struct Parts<'a> {
    region: Region<'a>,
    place: String,
    entries: std::vec::IntoIter<Member>,
    unpacker: Option<Unpacker<'a>>,
    /// For a piece that is one zstd frame: the most that it unpacks to.
    frame_size: Option<u64>,
    failure: Option<Problem>,
}

impl<'a> Parts<'a> {
    /// A problem is its own only part.
    pub(super) fn of_problem(problem: Problem, source: &'a impl Source) -> Self {
        Self {
            region: Region::whole(source),
            place: String::new(),
            entries: Default::default(),
            unpacker: None,
            frame_size: None,
            failure: Some(problem),
        }
    }

    pub(super) fn new(region: Region<'a>, place: &str) -> Self {
        let ((mut entries, unpacker), failure) = match contents(region) {
            Ok(contents) => (contents, None),
            Err(damage) => (Default::default(), Some(Problem::damaged(place, damage))),
        };
        entries.retain(|entry| !bundle::is_host(&entry.label));
        let entries = entries.into_iter();
        Self { region, place: place.to_owned(), entries, unpacker, frame_size: None, failure }
    }

    /// The one part of a piece that is a zstd frame.
    pub(super) fn of_frame(region: Region<'a>, place: &str, size: u64) -> Self {
        Self { frame_size: Some(size), ..Self::new(region, place) }
    }

    fn fetch(&mut self, entry: &Member) -> Result<(Bytes<'a>, u64)> {
        if let Some(size) = self.frame_size {
            let bytes = compressed::unpack_frame(self.region, size)?;
            return Ok((Bytes::Unpacked(bytes), self.region.start + self.region.size));
        }
        let Some(unpacker) = &mut self.unpacker else {
            let region = self.region.part(entry.offset, entry.size, "the entry")?;
            return Ok((Bytes::InFile(region), region.start + region.size));
        };
        unpacker.check(entry)?;
        let bytes = unpacker.unpack(entry).inspect_err(|_| self.entries = Default::default())?;
        let progress = self.region.start + (unpacker.share_done() * self.region.size as f64) as u64;
        Ok((Bytes::Unpacked(bytes), progress))
    }
}

fn contents(region: Region<'_>) -> Result<(Vec<Member>, Option<Unpacker<'_>>)> {
    Ok(match Format::of(region)? {
        Format::Bundle => (bundle::Contents::read(&mut BufReader::new(region))?.entries, None),
        Format::CompressedBundle => {
            let (unpacker, entries) = Unpacker::open(region, &Header::read(region)?)?;
            (entries, Some(unpacker))
        }
        Format::PackagerImage => (packager::payloads(region)?, None),
        _ => (vec![Member { label: String::new(), offset: 0, size: region.size }], None),
    })
}

impl<'a> Iterator for Parts<'a> {
    type Item = std::result::Result<Part<'a>, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(entry) = self.entries.next() else { return self.failure.take().map(Err) };
        let place = within(&self.place, &entry.label);
        Some(match self.fetch(&entry) {
            Ok((bytes, progress)) => Ok(Part { place, bytes, progress }),
            Err(damage) => Err(Problem::damaged(&place, damage)),
        })
    }
}
