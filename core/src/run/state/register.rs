//! Registers. Beside each value lie its unset bits: those that follow from nothing that was set.

use super::lanes::{self, Row};

// Scalar registers have one numbering here, whatever the GPU's encoding.
pub const VCC: u8 = 106;
pub const TTMP: u8 = 108;
pub const M0: u8 = 124;
pub const EXEC: u8 = 126;
pub const FLAT_SCRATCH: u8 = 128;
pub const XNACK_MASK: u8 = 130;
pub const SCC: u8 = 132;
/// Where writes to `null` go.
pub const NULL: u8 = 134;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Register {
    Scalar(u8),
    /// The AGPRs follow the VGPRs.
    Vector(u16),
}

impl Register {
    /// As assembly writes it.
    pub fn name(self, first_agpr: u16) -> String {
        let number = match self {
            Register::Vector(number) if number < first_agpr => return format!("v{number}"),
            Register::Vector(number) => return format!("a{}", number - first_agpr),
            Register::Scalar(number) => number,
        };
        let pair = match number & !1 {
            ..VCC => return format!("s{number}"),
            TTMP..M0 => return format!("ttmp{}", number - TTMP),
            M0 => return "m0".to_owned(),
            SCC => return "scc".to_owned(),
            VCC => "vcc",
            EXEC => "exec",
            FLAT_SCRATCH => "flat_scratch",
            XNACK_MASK => "xnack_mask",
            _ => return "null".to_owned(),
        };
        format!("{pair}_{}", if number % 2 == 0 { "lo" } else { "hi" })
    }

    /// Its place among all registers.
    pub(super) fn index(self) -> usize {
        match self {
            Register::Scalar(number) => number.into(),
            Register::Vector(number) => 256 + usize::from(number),
        }
    }
}

/// Some bits of each of some registers in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub first: Register,
    pub count: u8,
    pub field: u32,
}

impl Span {
    pub fn whole(first: Register, count: u8) -> Span {
        Span { first, count, field: u32::MAX }
    }

    pub fn registers(self) -> impl Iterator<Item = Register> {
        (0..self.count).map(move |step| match self.first {
            Register::Scalar(number) => Register::Scalar(number.wrapping_add(step)),
            Register::Vector(number) => Register::Vector(number + u16::from(step)),
        })
    }

    /// The first register that both have.
    pub fn shared(self, other: Span) -> Option<Register> {
        let (low, high) = if self.first < other.first { (self, other) } else { (other, self) };
        let meet = high.first.index() < low.first.index() + usize::from(low.count);
        (meet && self.field & other.field != 0).then_some(high.first)
    }
}

/// Where unset bits first came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Register(Register),
    /// This byte of LDS.
    Lds(u32),
    /// This byte of a lane's scratch.
    Scratch(u32),
    /// This byte of the arguments.
    Arguments(u32),
    /// A scalar load ran over the end of a buffer.
    PastTheEnd,
    /// An address that another file would have to supply.
    Unlinked,
}

/// Up to 64 bits, from scalar registers or from memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub bits: u64,
    pub unset: u64,
    /// It means nothing while no bit is unset.
    pub origin: Origin,
}

impl Held {
    #[inline]
    pub fn set(bits: u64) -> Held {
        Held { bits, unset: 0, origin: Origin::PastTheEnd }
    }

    /// Moves the value and its unset bits alike.
    pub fn map(self, change: impl Fn(u64) -> u64) -> Held {
        Held { bits: change(self.bits), unset: change(self.unset), origin: self.origin }
    }

    /// With the bits `field` of `new` in place of its own.
    pub fn with_field(self, new: Held, field: u64) -> Held {
        let (old, new) = (self.map(|bits| bits & !field), new.map(|bits| bits & field));
        let origin = if new.unset != 0 { new.origin } else { old.origin };
        Held { bits: old.bits | new.bits, unset: old.unset | new.unset, origin }
    }

    /// With `high` as its upper 32 bits.
    #[inline]
    pub fn joined(self, high: Held) -> Held {
        let origin = if self.unset != 0 { self.origin } else { high.origin };
        Held { bits: self.bits | high.bits << 32, unset: self.unset | high.unset << 32, origin }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vector {
    pub bits: Row,
    pub unset: Row,
    /// The lanes with any unset bit, so that most instructions never look at `unset`.
    pub unset_lanes: u64,
    pub origin: Origin,
}

impl Vector {
    pub fn never_written(number: u16, lanes: u64) -> Vector {
        let origin = Origin::Register(Register::Vector(number));
        Vector { bits: lanes::ZEROS, unset: [u32::MAX; 64], unset_lanes: lanes, origin }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Held {
        Held { bits: self.bits[lane].into(), unset: self.unset[lane].into(), origin: self.origin }
    }

    /// Writes the bits `field` of one lane.
    #[inline]
    pub fn put(&mut self, lane: usize, held: Held, field: u32) {
        self.bits[lane] = self.bits[lane] & !field | held.bits as u32 & field;
        self.unset[lane] = self.unset[lane] & !field | held.unset as u32 & field;
        self.unset_lanes =
            self.unset_lanes & !(1 << lane) | u64::from(self.unset[lane] != 0) << lane;
        if held.unset as u32 & field != 0 {
            self.origin = held.origin;
        }
    }

    /// Writes the bits `field` of some lanes.
    #[inline]
    pub fn write(&mut self, bits: &Row, unset: Option<(&Row, Origin)>, lanes: u64, field: u32) {
        lanes::merge(&mut self.bits, bits, lanes, field);
        if unset.is_some() || self.unset_lanes & lanes != 0 {
            self.write_unset(unset, lanes, field);
        }
    }

    fn write_unset(&mut self, unset: Option<(&Row, Origin)>, lanes: u64, field: u32) {
        let (unset, origin) = unset.unwrap_or((&lanes::ZEROS, self.origin));
        lanes::merge(&mut self.unset, unset, lanes, field);
        self.unset_lanes = self.unset_lanes & !lanes | lanes::nonzero(&self.unset, lanes);
        self.origin = origin;
    }
}
