//! A workgroup's LDS. Each byte remembers who last used it, and between which barriers.

use std::ops::Range;

use crate::number::little_endian;
use crate::run::state::{Held, Origin};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Use {
    #[default]
    Read,
    Write,
    Atomic,
}

/// Who makes an access.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visitor {
    pub wave: u8,
    pub offset: i32,
    pub how: Use,
}

/// An earlier access by another wave, with no barrier since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Race {
    pub address: u32,
    pub other: Visitor,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    period: u32,
    by: Visitor,
}

#[derive(Clone, Copy, Debug, Default)]
struct History {
    read: Visit,
    written: Visit,
}

#[derive(Clone, Debug)]
pub struct Lds {
    /// What the launch asked for. The hardware rounds it up, and so does `bytes`.
    pub size: u32,
    bytes: Vec<u8>,
    histories: Vec<History>,
    /// It goes up at each barrier and for each workgroup, so no history needs to be cleared.
    period: u32,
    first_period: u32,
}

impl Lds {
    pub fn new(size: u32, granule: u32) -> Lds {
        let allocated = size.next_multiple_of(granule) as usize;
        let histories = vec![History::default(); allocated];
        Lds { size, bytes: vec![0; allocated], histories, period: 1, first_period: 1 }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.size as usize]
    }

    /// Whether this workgroup has written the byte.
    pub fn is_set(&self, address: usize) -> bool {
        self.histories.get(address).is_some_and(|it| it.written.period >= self.first_period)
    }

    pub fn pass_barrier(&mut self) {
        self.period = self.period.saturating_add(1);
    }

    pub fn start_group(&mut self) {
        self.pass_barrier();
        self.first_period = self.period;
    }

    pub fn holds(&self, address: u32, size: usize) -> bool {
        u64::from(address) + size as u64 <= self.size.into()
    }

    fn range(&self, address: u32, size: usize) -> Option<Range<usize>> {
        let end = (address as usize).checked_add(size)?;
        (end <= self.bytes.len()).then_some(address as usize..end)
    }

    /// Past the allocation it gives 0, as the hardware does. What is unset is 0 too.
    pub fn load(&mut self, address: u32, size: usize, by: Visitor) -> (Held, Option<Race>) {
        let Some(range) = self.range(address, size) else { return (Held::set(0), None) };
        let bits = little_endian(&self.bytes[range.clone()]);
        let mut held = Held { bits, unset: 0, origin: Origin::Lds(address) };
        let mut race = None;
        for (byte, history) in self.histories[range].iter_mut().enumerate() {
            if history.written.period < self.first_period {
                held.unset |= 0xff << (8 * byte);
            }
            if by.how == Use::Atomic {
                continue;
            }
            if history.written.period == self.period && history.written.by.wave != by.wave {
                race = Some(Race { address, other: history.written.by });
            }
            // The first reader stays on record: waves run in turn, so a later writer is another.
            if history.read.period != self.period {
                history.read = Visit { period: self.period, by };
            }
        }
        held.bits &= !held.unset;
        (held, race)
    }

    /// Past the allocation it is dropped. Waves that write the same value do not race.
    pub fn store(&mut self, address: u32, size: usize, bits: u64, by: Visitor) -> Option<Race> {
        let range = self.range(address, size)?;
        let period = self.period;
        let is_rival = |visit: Visit| visit.period == period && visit.by.wave != by.wave;
        let cells = self.bytes[range.clone()].iter_mut().zip(&mut self.histories[range]);
        let mut race = None;
        for ((byte, history), new) in cells.zip(bits.to_le_bytes()) {
            let clashes = match (history.written.by.how, by.how) {
                (Use::Atomic, Use::Atomic) => false,
                (Use::Write, Use::Write) => *byte != new,
                _ => true,
            };
            if is_rival(history.written) && clashes {
                race = Some(Race { address, other: history.written.by });
            } else if is_rival(history.read) {
                race = Some(Race { address, other: history.read.by });
            }
            *byte = new;
            history.written = Visit { period, by };
        }
        race
    }
}
