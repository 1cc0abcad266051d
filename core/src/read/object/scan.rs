//! Finds the pieces of a file that hold GPU code, reading only their headers.

use std::ops::Range;

use super::container::{self, Format, Member, bundle, compressed, host, kpack, packager};
use super::problem::within;
use super::source::{Region, Source};
use super::{Part, Parts, Problem, forecast};
use crate::limits::files::{NESTING, UNPACK_ALLOWANCE_BYTES, UNPACK_RATIO};
use crate::read::damage::{Damage, Result, damaged};

/// A code object, bundle or packager image that can be read by itself.
#[derive(Debug)]
pub struct Piece {
    place: String,
    offset: u64,
    size: u64,
    /// For a compressed entry of a kpack archive: the most that it unpacks to.
    frame_size: Option<u64>,
}

impl<'a> Parts<'a> {
    /// Of what a [`Scanner`] of `source` gave.
    pub fn of(piece: std::result::Result<Piece, Problem>, source: &'a impl Source) -> Self {
        piece.map_or_else(|problem| Parts::of_problem(problem, source), |piece| piece.parts(source))
    }
}

impl Piece {
    fn new(place: String, offset: u64, size: u64) -> Piece {
        Piece { place, offset, size, frame_size: None }
    }

    /// Its entries. `source` is the one that was scanned.
    pub fn parts<'a>(&self, source: &'a impl Source) -> Parts<'a> {
        match self.frame_size {
            Some(size) => Parts::of_frame(self.region(source), &self.place, size),
            None => Parts::new(self.region(source), &self.place),
        }
    }

    /// The bytes that reading it unpacks, which bounds the memory that it takes. 0 if it is plain.
    pub fn unpacked_size(&self, source: &impl Source) -> u64 {
        if let Some(size) = self.frame_size {
            return size;
        }
        Extent::of(self.region(source)).map_or(0, |extent| extent.unpacked_size)
    }

    /// The ranges of the file that reading it will probably ask for, in order.
    pub fn likely_reads(&self, source: &impl Source) -> Vec<Range<u64>> {
        forecast::likely_reads(self.region(source)).unwrap_or_default()
    }

    fn region<'a>(&self, source: &'a impl Source) -> Region<'a> {
        Region::whole(source).after(self.offset).first(self.size)
    }
}

/// The pieces of a file in order, with a [`Problem`] in the place of each damaged one.
pub struct Scanner<'a, S> {
    source: &'a S,
    /// What is left to look at, last first.
    pending: Vec<Pending>,
    unpack_allowance: u64,
}

struct Pending {
    piece: Piece,
    depth: usize,
    kind: Kind,
}

enum Kind {
    File,
    /// One file of an archive, where those with no GPU code are normal.
    ArchiveMember,
    Section,
    KpackEntry {
        compressed: bool,
    },
    /// The rest of a section after a bundle. Its junk is not news if that bundle was damaged.
    Remainder {
        after_damage: bool,
    },
    Damaged(Damage),
    /// A library that was split, and where its kernels went.
    Split(String),
}

impl<'a, S: Source> Scanner<'a, S> {
    pub fn new(source: &'a S) -> Self {
        let piece = Piece::new(String::new(), 0, source.size());
        Self {
            source,
            pending: vec![Pending { piece, depth: 0, kind: Kind::File }],
            unpack_allowance: source
                .size()
                .saturating_mul(UNPACK_RATIO)
                .saturating_add(UNPACK_ALLOWANCE_BYTES),
        }
    }

    /// The parts of all the pieces, for reading on one thread.
    pub fn parts(self) -> impl Iterator<Item = std::result::Result<Part<'a>, Problem>> {
        let source = self.source;
        self.flat_map(move |piece| Parts::of(piece, source))
    }

    /// Looks at one range. It is a piece, or it adds its own parts to the pending ones.
    fn visit(&mut self, piece: &Piece, depth: usize, kind: Kind) -> Result<Option<Piece>> {
        let region = Region::whole(self.source).part(piece.offset, piece.size, "it")?;
        let format = match kind {
            Kind::Damaged(damage) => return Err(damage),
            Kind::Remainder { after_damage } => {
                return self.next_in_run(piece, region, after_damage);
            }
            Kind::KpackEntry { compressed } => {
                return self.kpack_entry(piece, region, compressed).map(Some);
            }
            _ => Format::of(region)?,
        };
        if depth > NESTING {
            damaged!("containers are nested more than {NESTING} deep");
        }
        let sections = match (format, kind) {
            (Format::HostElf, _) => host::elf_sections(region)?,
            (Format::Pe, _) => host::pe_sections(region)?,
            (Format::Coff, _) => host::coff_sections(region)?,
            (Format::BigCoff, _) => host::big_coff_sections(region)?,
            (Format::Archive, _) => {
                for member in host::archive_members(region)?.into_iter().rev() {
                    self.push(piece, region, depth, member, Kind::ArchiveMember);
                }
                return Ok(None);
            }
            (Format::Kpack, _) => {
                let kpack::Contents { entries, compressed } = kpack::Contents::read(region)?;
                for entry in entries.into_iter().rev() {
                    self.push(piece, region, depth, Ok(entry), Kind::KpackEntry { compressed });
                }
                return Ok(None);
            }
            (Format::Unknown, Kind::ArchiveMember) => return Ok(None),
            (Format::Unknown, Kind::File) if region.size == 0 => damaged!("the file is empty"),
            (Format::Unknown, Kind::File) => damaged!(
                "this is not a code object, an offload bundle, a packager image, a kpack archive, or an ELF, COFF or archive file"
            ),
            _ if format.repeats() || format == Format::Unknown => {
                return self.next_in_run(piece, region, false);
            }
            _ => return Ok(Some(Piece { place: piece.place.clone(), ..*piece })),
        };
        // What a split library has left of its bundles is blanked or cut, so it is not read.
        let is_marker = |section: &&Member| kpack::MARKER_SECTIONS.contains(&&*section.label);
        if let Some(marker) = sections.iter().find(is_marker) {
            let marker = region.part(marker.offset, marker.size, "the kpack marker")?;
            let kind = Kind::Split(kpack::whereabouts(marker)?);
            self.pending.push(Pending {
                piece: Piece::new(piece.place.clone(), 0, 0),
                depth,
                kind,
            });
            return Ok(None);
        }
        for section in sections.into_iter().rev() {
            self.push(piece, region, depth, Ok(section), Kind::Section);
        }
        Ok(None)
    }

    fn kpack_entry(&mut self, entry: &Piece, region: Region, compressed: bool) -> Result<Piece> {
        let mut piece = Piece::new(entry.place.clone(), entry.offset, entry.size);
        if compressed {
            let size = compressed::frame_bound(region)?;
            self.allow_unpacking(size)?;
            piece.frame_size = Some(size);
        } else if Format::of(region)? == Format::CompressedBundle {
            self.allow_unpacking(Extent::of(region)?.unpacked_size)?;
        }
        Ok(piece)
    }

    fn push(
        &mut self,
        parent: &Piece,
        region: Region,
        depth: usize,
        member: Result<Member>,
        kind: Kind,
    ) {
        let place = within(&parent.place, member.as_ref().map_or("", |member| &member.label));
        let (part, kind) =
            match member.and_then(|member| region.part(member.offset, member.size, "it")) {
                Ok(part) => (part, kind),
                Err(damage) => (region, Kind::Damaged(damage)),
            };
        let piece = Piece::new(place, part.start, part.size);
        self.pending.push(Pending { piece, depth: depth + 1, kind });
    }

    /// Takes the next of the bundles that lie end to end, with padding and no index.
    fn next_in_run(
        &mut self,
        run: &Piece,
        region: Region,
        after_damage: bool,
    ) -> Result<Option<Piece>> {
        let (skipped, only_padding) = container::find_next(region)?;
        let region = region.after(skipped);
        let mut resume = |rest: Region, after_damage| {
            let piece = Piece::new(run.place.clone(), rest.start, rest.size);
            self.pending.push(Pending { piece, depth: 0, kind: Kind::Remainder { after_damage } });
        };
        if !only_padding && !after_damage {
            resume(region, false);
            damaged!(
                "the {skipped} bytes at offset {:#x} are not a bundle, and were skipped",
                run.offset
            );
        }
        if region.size == 0 {
            return Ok(None);
        }
        let place = match region.start {
            0 => run.place.clone(),
            start => within(&run.place, &format!("bundle at {start:#x}")),
        };
        let outcome = match Extent::of(region) {
            Ok(Extent { size, unpacked_size, has_stray_entry }) => {
                // `Parts` reports the stray entry.
                resume(region.after(size), has_stray_entry);
                self.allow_unpacking(unpacked_size).map(|()| size)
            }
            Err(damage) => {
                resume(region.after(1), true);
                Err(damage)
            }
        };
        match outcome {
            Ok(size) => Ok(Some(Piece::new(place, region.start, size))),
            Err(damage) => {
                let piece = Piece::new(place, 0, 0);
                self.pending.push(Pending { piece, depth: 0, kind: Kind::Damaged(damage) });
                Ok(None)
            }
        }
    }

    fn allow_unpacking(&mut self, bytes: u64) -> Result<()> {
        let Some(left) = self.unpack_allowance.checked_sub(bytes) else {
            damaged!(
                "the bundle would unpack to {bytes} bytes; a whole file may unpack to {} MiB plus {UNPACK_RATIO} times its size",
                UNPACK_ALLOWANCE_BYTES >> 20
            );
        };
        self.unpack_allowance = left;
        Ok(())
    }
}

/// What a bundle's header says of its size.
#[derive(Default)]
struct Extent {
    size: u64,
    unpacked_size: u64,
    /// Whether an entry lies outside the region, and so is not counted.
    has_stray_entry: bool,
}

impl Extent {
    fn of(region: Region) -> Result<Extent> {
        Ok(match Format::of(region)? {
            Format::CompressedBundle => {
                let compressed::Header { size, unpacked_size, .. } =
                    compressed::Header::read(region)?;
                Extent { size, unpacked_size, ..Extent::default() }
            }
            Format::PackagerImage => Extent { size: packager::size(region)?, ..Extent::default() },
            _ => {
                let contents = bundle::Contents::read(&mut std::io::BufReader::new(region))?;
                let size = contents.size(region.size);
                Extent {
                    size,
                    has_stray_entry: size < contents.size(u64::MAX),
                    ..Extent::default()
                }
            }
        })
    }
}

impl<S: Source> Iterator for Scanner<'_, S> {
    type Item = std::result::Result<Piece, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(Pending { piece, depth, kind }) = self.pending.pop() {
            if let Kind::Split(whereabouts) = kind {
                return Some(Err(Problem::split_library(&piece.place, whereabouts)));
            }
            match self.visit(&piece, depth, kind) {
                Ok(None) => {}
                Ok(Some(piece)) => return Some(Ok(piece)),
                Err(damage) => return Some(Err(Problem::damaged(&piece.place, damage))),
            }
        }
        None
    }
}
