//! One wave's registers, and what its last instruction did.

use std::fmt;

use serde::Serialize;

use super::flight::Flight;
use super::lanes;
use super::mode::Mode;
use super::register::{EXEC, Held, NULL, Origin, Register, Vector};
use crate::launch::{Axes, grid};

/// A wave of a dispatch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct WaveId {
    /// Its workgroup, counted from the first.
    pub group: Axes,
    /// Its number in that workgroup.
    pub wave: u32,
}

impl fmt::Display for WaveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wave {} of workgroup {}", self.wave, grid::spelled(self.group, 0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    AtBarrier,
    Ended,
}

/// A register that an instruction wrote. A scalar one has no lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub register: Register,
    pub lanes: u64,
}

/// Where a lane's access lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Global(u64),
    Lds(u32),
    /// This far into the wave's scratch, where the lanes' words are interleaved.
    Scratch(i64),
    /// A buffer's range check failed, so a load gives 0 and a store is dropped.
    OutOfRange,
}

/// One lane's access to at most a word, or to the whole operand of an atomic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub lane: u8,
    /// Which of the instruction's data registers it is for.
    pub piece: u8,
    pub spot: Spot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wave {
    pub id: WaveId,
    /// 32 or 64.
    pub size: u32,
    /// Of its next instruction, in bytes from the kernel's entry.
    pub offset: i64,
    pub status: Status,
    /// How many instructions it has run.
    pub steps: u64,
    pub mode: Mode,
    pub flight: Flight,
    pub vectors: Vec<Vector>,
    pub first_agpr: u16,
    scalars: Box<[Held; 256]>,
    /// The offset of its last instruction, which the next two are about.
    pub last_offset: Option<i64>,
    pub changes: Vec<Change>,
    pub touches: Vec<Touch>,
}

impl Wave {
    /// With nothing set.
    pub fn new(id: WaveId, size: u32, vectors: u16, first_agpr: u16, mode: Mode) -> Wave {
        let scalar = |number: usize| Held {
            bits: 0,
            unset: u32::MAX.into(),
            origin: Origin::Register(Register::Scalar(number as u8)),
        };
        let vector = |number| Vector::never_written(number, lanes::first(size));
        Wave {
            id,
            size,
            offset: 0,
            status: Status::Running,
            steps: 0,
            mode,
            flight: Flight::default(),
            vectors: (0..vectors).map(vector).collect(),
            first_agpr,
            scalars: Box::new(std::array::from_fn(scalar)),
            last_offset: None,
            changes: Vec::new(),
            touches: Vec::new(),
        }
    }

    pub fn name(&self, register: Register) -> String {
        register.name(self.first_agpr)
    }

    #[inline]
    pub fn all_lanes(&self) -> u64 {
        lanes::first(self.size)
    }

    #[inline]
    pub fn exec(&self) -> u64 {
        (self.scalar(EXEC).bits | self.scalar(EXEC + 1).bits << 32) & self.all_lanes()
    }

    #[inline]
    pub fn scalar(&self, number: u8) -> Held {
        self.scalars[usize::from(number)]
    }

    /// One register, or with `is_pair` two.
    #[inline]
    pub fn scalars(&self, first: u8, is_pair: bool) -> Held {
        let low = self.scalar(first);
        if is_pair { low.joined(self.scalar(first.wrapping_add(1))) } else { low }
    }

    /// A bit for each lane.
    #[inline]
    pub fn mask(&self, first: u8) -> Held {
        self.scalars(first, self.size == 64)
    }

    #[inline]
    pub fn set_scalar(&mut self, number: u8, held: Held) {
        self.scalars[usize::from(number)] = held.map(|bits| bits & u64::from(u32::MAX));
        if number < NULL {
            self.changes.push(Change { register: Register::Scalar(number), lanes: 0 });
        }
    }

    #[inline]
    pub fn set_scalars(&mut self, first: u8, is_pair: bool, held: Held) {
        self.set_scalar(first, held);
        if is_pair {
            self.set_scalar(first.wrapping_add(1), held.map(|bits| bits >> 32));
        }
    }

    #[inline]
    pub fn set_mask(&mut self, first: u8, held: Held) {
        self.set_scalars(first, self.size == 64, held);
    }

    #[inline]
    pub fn vector(&self, number: u16) -> &Vector {
        &self.vectors[usize::from(number)]
    }

    /// One lane of one register, or with `is_pair` of two.
    pub fn lane(&self, first: u16, is_pair: bool, lane: usize) -> Held {
        let low = self.vector(first).lane(lane);
        if is_pair { low.joined(self.vector(first + 1).lane(lane)) } else { low }
    }

    /// The register, of which the caller will write these lanes.
    #[inline]
    pub fn changing(&mut self, number: u16, lanes: u64) -> &mut Vector {
        self.changes.push(Change { register: Register::Vector(number), lanes });
        &mut self.vectors[usize::from(number)]
    }
}
