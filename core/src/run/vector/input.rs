//! A source of a computation, and how its lanes are fetched.

use crate::number::Type;
use crate::run::binder::{LaneMap, Place};
use crate::run::state::lanes::{self, BLOCK, Block, Row, ZEROS, block_mut};
use crate::run::state::{Held, Origin, Wave};

/// Some bits of a word, with their sign or zeros above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub lsb: u32,
    pub of: Type,
}

impl Part {
    pub const WHOLE: Part = Part { lsb: 0, of: Type::U32 };

    /// The element of this number, among those of `bits` bits.
    pub fn element(number: u32, bits: u32) -> Part {
        Part { lsb: number * bits % 32, of: Type::Unsigned(bits as u8) }
    }

    /// An SDWA selector.
    pub fn selected(selector: u32, is_signed: bool) -> Part {
        let part = match selector {
            0..4 => Part::element(selector, 8),
            4 | 5 => Part::element(selector - 4, 16),
            _ => Part::WHOLE,
        };
        part.with_sign(is_signed)
    }

    pub fn with_sign(self, is_signed: bool) -> Part {
        let bits = self.of.bits() as u8;
        Part { of: if is_signed { Type::Signed(bits) } else { Type::Unsigned(bits) }, ..self }
    }

    pub fn is_whole(self) -> bool {
        self.of.bits() >= 32
    }

    pub fn field(self) -> u32 {
        (self.of.mask() as u32) << self.lsb
    }

    pub fn extract(self, row: &mut Row) {
        if self.is_whole() {
            return;
        }
        let spare = 32 - self.of.bits();
        let up = spare - self.lsb;
        if self.of.is_signed() {
            row.iter_mut().for_each(|word| *word = ((*word << up) as i32 >> spare) as u32);
        } else {
            row.iter_mut().for_each(|word| *word = *word << up >> spare);
        }
    }
}

/// Up to 64 bits in each lane.
#[derive(Clone, Debug)]
pub struct Lanes {
    pub low: Row,
    pub high: Row,
}

impl Lanes {
    pub const ZEROS: Lanes = Lanes { low: ZEROS, high: ZEROS };

    #[inline]
    pub fn store(&mut self, bits: &Block<u64>, half: usize) {
        let (low, high) = (block_mut(&mut self.low, half), block_mut(&mut self.high, half));
        for lane in 0..BLOCK {
            (low[lane], high[lane]) = (bits[lane] as u32, (bits[lane] >> 32) as u32);
        }
    }
}

/// A value's bits, or which of them are unset. Both are fetched in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Bits,
    Unset,
}

impl Plane {
    fn of(self, held: Held) -> u64 {
        if self == Plane::Bits { held.bits } else { held.unset }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// One register or, for a 64-bit type, two.
    Whole,
    /// The second register of a pair, or the upper half of a constant.
    Second,
    /// Each lane reads its own bit.
    Mask,
    /// A bit for each lane below the lane's own, of this half of the wave.
    LanesBelow(u8),
}

/// DPP, as it stands for one instruction.
#[derive(Clone, Debug)]
pub struct Shuffle {
    pub sources: LaneMap,
    /// The lanes that its row and bank masks leave on.
    pub enabled: u64,
    /// A lane with no source reads 0, and is not switched off.
    pub reads_zero: bool,
    pub reads_inactive: bool,
}

impl Shuffle {
    fn source(&self, lane: usize, exec: u64) -> Option<usize> {
        let source = usize::from(self.sources[lane]?);
        (self.reads_inactive || exec >> source & 1 != 0).then_some(source)
    }

    /// The lanes that are written.
    pub fn lanes(&self, exec: u64) -> u64 {
        let on = lanes::each(exec & self.enabled);
        let written = on.filter(|&lane| self.reads_zero || self.source(lane, exec).is_some());
        written.fold(0, |mask, lane| mask | 1 << lane)
    }

    fn apply(&self, row: &mut Row, exec: u64) {
        *row = std::array::from_fn(|lane| self.source(lane, exec).map_or(0, |source| row[source]));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub place: Place,
    pub reading: Reading,
    pub part: Part,
    pub of: Type,
    /// `abs` clears bits of the top word, and then `neg` flips some.
    pub cleared: u32,
    pub flipped: u32,
}

impl Input {
    pub fn plain(place: Place, of: Type) -> Input {
        Input { place, reading: Reading::Whole, part: Part::WHOLE, of, cleared: 0, flipped: 0 }
    }

    pub fn constant(bits: u64) -> Input {
        Input::plain(Place::Constant(bits), Type::U32)
    }

    pub fn is_pair(&self) -> bool {
        self.of.bits() == 64
    }

    /// How many registers it reaches over.
    pub fn width(&self) -> u16 {
        1 + u16::from(self.is_pair() || self.reading == Reading::Second)
    }

    /// The value of a place that is not a vector.
    fn uniform(&self, wave: &Wave) -> Held {
        match self.reading {
            Reading::Second => self.place.read(wave, true, 0).map(|bits| bits >> 32),
            Reading::Mask => self.place.read(wave, wave.size == 64, 0),
            _ => self.place.read(wave, self.is_pair(), 0),
        }
    }

    fn registers(&self, first: u16) -> std::ops::RangeInclusive<u16> {
        let first = first + u16::from(self.reading == Reading::Second);
        first..=first + u16::from(self.is_pair())
    }

    /// Where its unset bits came from, if these lanes may have any.
    pub fn doubt(&self, wave: &Wave, lanes: u64) -> Option<Origin> {
        match self.place {
            Place::Constant(_) => None,
            Place::Vector(first) => {
                let mut vectors = self.registers(first).map(|number| wave.vector(number));
                vectors.find(|vector| vector.unset_lanes & lanes != 0).map(|vector| vector.origin)
            }
            _ => Some(self.uniform(wave)).filter(|held| held.unset != 0).map(|held| held.origin),
        }
    }

    pub fn fetch(&self, wave: &Wave, plane: Plane, shuffle: Option<&Shuffle>, to: &mut Lanes) {
        self.fetch_registers(wave, plane, to);
        if let Some(shuffle) = shuffle {
            shuffle.apply(&mut to.low, wave.exec());
            if self.is_pair() {
                shuffle.apply(&mut to.high, wave.exec());
            }
        }
        self.part.extract(&mut to.low);
        Part { lsb: 0, of: self.of }.extract(&mut to.low);
        let flipped = if plane == Plane::Bits { self.flipped } else { 0 };
        if self.cleared | flipped != 0 {
            let top = if self.is_pair() { &mut to.high } else { &mut to.low };
            top.iter_mut().for_each(|word| *word = *word & !self.cleared ^ flipped);
        }
    }

    fn fetch_registers(&self, wave: &Wave, plane: Plane, to: &mut Lanes) {
        if let Place::Vector(first) = self.place {
            for (number, row) in self.registers(first).zip([&mut to.low, &mut to.high]) {
                let vector = wave.vector(number);
                *row = if plane == Plane::Bits { vector.bits } else { vector.unset };
            }
            return;
        }
        let bits = plane.of(self.uniform(wave));
        match self.reading {
            Reading::Mask => {
                for half in lanes::halves(wave.all_lanes()) {
                    lanes::spread(block_mut(&mut to.low, half), (bits >> (BLOCK * half)) as u32);
                }
            }
            Reading::LanesBelow(half) if plane == Plane::Bits => {
                to.low = std::array::from_fn(|lane| (((1_u64 << lane) - 1) >> (32 * half)) as u32);
            }
            _ => {
                to.low.fill(bits as u32);
                if self.is_pair() {
                    to.high.fill((bits >> 32) as u32);
                }
            }
        }
    }
}
