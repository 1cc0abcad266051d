//! One wave's scratch. It keeps unset bits, since code saves and restores registers blindly.

use crate::run::state::{Held, Origin};

#[derive(Clone, Debug)]
pub struct Scratch {
    /// Where it lies in global memory.
    pub address: u64,
    /// What each lane has, in whole words.
    pub lane_bytes: u32,
    lanes: u32,
    /// Each byte with its unset bits, as far as any was written.
    cells: Vec<[u8; 2]>,
}

const NEVER_WRITTEN: [u8; 2] = [0, u8::MAX];

impl Scratch {
    pub fn new(address: u64, lane_bytes: u32, lanes: u32) -> Scratch {
        Scratch { address, lane_bytes, lanes, cells: Vec::new() }
    }

    /// How far into the wave's scratch a lane's own byte lies.
    pub fn interleaved(&self, lane: usize, own: i64) -> i64 {
        (own & !3) * i64::from(self.lanes) + 4 * lane as i64 + (own & 3)
    }

    /// The other way: which of its lane's own bytes lies there.
    pub fn own_byte(&self, distance: i64) -> i64 {
        (distance >> self.lanes.ilog2() & !3) + (distance & 3)
    }

    /// The cells of `size` bytes of one lane, from the one at `distance`.
    fn places(&self, distance: i64, size: usize) -> Option<impl Iterator<Item = usize> + use<>> {
        let own = self.own_byte(distance);
        let fits = own >= 0 && own + size as i64 <= self.lane_bytes.into();
        let (first, others) = (distance as usize, 4 * (self.lanes as usize - 1));
        fits.then(|| (0..size).map(move |byte| first + byte + (first % 4 + byte) / 4 * others))
    }

    pub fn load(&self, distance: i64, size: usize) -> Option<Held> {
        let origin = Origin::Scratch(self.own_byte(distance) as u32);
        let mut held = Held { bits: 0, unset: 0, origin };
        for (byte, place) in self.places(distance, size)?.enumerate() {
            let [bits, unset] = self.cells.get(place).copied().unwrap_or(NEVER_WRITTEN);
            held.bits |= u64::from(bits) << (8 * byte);
            held.unset |= u64::from(unset) << (8 * byte);
        }
        Some(held)
    }

    pub fn store(&mut self, distance: i64, size: usize, held: Held) -> Option<()> {
        for (byte, place) in self.places(distance, size)?.enumerate() {
            if place >= self.cells.len() {
                self.cells.resize((place + 1).next_multiple_of(256), NEVER_WRITTEN);
            }
            self.cells[place] = [held.bits, held.unset].map(|bits| (bits >> (8 * byte)) as u8);
        }
        Some(())
    }
}
