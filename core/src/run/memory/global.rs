//! Global memory: a few named regions, and nothing between them.

use std::ops::Range;

use super::map::ARGUMENTS;
use crate::number::little_endian;
use crate::run::state::{Held, Origin};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// As a sentence names it.
    pub name: String,
    pub address: u64,
    pub bytes: Vec<u8>,
    pub is_writable: bool,
    /// The unset bits of each byte. Only arguments and unlinked data have any.
    pub unset: Vec<u8>,
    is_used: bool,
}

impl Region {
    pub fn new(name: String, address: u64, bytes: Vec<u8>, is_writable: bool) -> Region {
        Region { name, address, bytes, is_writable, unset: Vec::new(), is_used: false }
    }

    #[inline]
    fn range(&self, address: u64, size: usize) -> Option<Range<usize>> {
        let start = usize::try_from(address.checked_sub(self.address)?).ok()?;
        let end = start.checked_add(size)?;
        (end <= self.bytes.len()).then_some(start..end)
    }

    fn end(&self) -> u64 {
        self.address.saturating_add(self.bytes.len() as u64)
    }

    fn distance(&self, address: u64) -> u64 {
        self.address.saturating_sub(address).max(address.saturating_sub(self.end()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Global {
    pub regions: Vec<Region>,
    /// The region of the last access, where the next will mostly be.
    recent: usize,
}

impl Global {
    pub fn new(regions: Vec<Region>) -> Global {
        Global { regions, recent: 0 }
    }

    #[inline]
    fn find(&mut self, address: u64, size: usize) -> Option<(&mut Region, Range<usize>)> {
        let range = match self.regions.get(self.recent)?.range(address, size) {
            Some(range) => range,
            None => {
                let holds = |region: &Region| region.range(address, size).is_some();
                self.recent = self.regions.iter().position(holds)?;
                self.regions[self.recent].range(address, size)?
            }
        };
        let region = &mut self.regions[self.recent];
        region.is_used = true;
        Some((region, range))
    }

    /// Whether any wave has reached the region that starts here.
    pub fn is_used(&self, address: u64) -> bool {
        self.regions.iter().any(|region| region.address == address && region.is_used)
    }

    #[inline]
    pub fn load(&mut self, address: u64, size: usize) -> Option<Held> {
        let (region, range) = self.find(address, size)?;
        let is_arguments = region.address == ARGUMENTS;
        let origin =
            if is_arguments { Origin::Arguments(range.start as u32) } else { Origin::Unlinked };
        let unset = region.unset.get(range.clone()).map_or(0, little_endian);
        Some(Held { bits: little_endian(&region.bytes[range]), unset, origin })
    }

    /// `None` if nothing there can be written.
    #[inline]
    pub fn store(&mut self, address: u64, size: usize, bits: u64) -> Option<()> {
        let (region, range) = self.find(address, size).filter(|(region, _)| region.is_writable)?;
        match &mut region.bytes[range] {
            word @ [_, _, _, _] => word.copy_from_slice(&(bits as u32).to_le_bytes()),
            bytes => bytes.copy_from_slice(&bits.to_le_bytes()[..size]),
        }
        Some(())
    }

    /// Where an access that failed lies, by the nearest region.
    pub fn whereabouts(&self, address: u64, size: usize) -> String {
        const NEAR: u64 = 1 << 32;
        let nearest = self.regions.iter().min_by_key(|region| region.distance(address));
        let Some(region) = nearest else { return "where there is no memory".to_owned() };
        let Region { name, bytes, .. } = region;
        let length = text::count(bytes.len() as u32, "byte");
        if region.range(address, size).is_some() {
            format!("in {name}, which cannot be written")
        } else if region.distance(address) >= NEAR {
            let buffers = self.regions.iter().filter(|region| region.is_writable);
            let region = buffers.min_by_key(|region| region.distance(address)).unwrap_or(region);
            let name = &region.name;
            let place = if address < NEAR { "near 0 and far" } else { "far" };
            format!("{place} from any buffer; the nearest is {name}, at {:#x}", region.address)
        } else if address < region.address {
            let gap = text::count(region.distance(address) as u32, "byte");
            format!("{gap} before the start of {name}")
        } else {
            format!("at byte {} of {name}, which has only {length}", address - region.address)
        }
    }
}
