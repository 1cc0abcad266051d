//! The register file, as LLVM's `R600RegisterInfo.td` describes it.

mod class;
mod name;
mod special;

pub use class::{CLASSES, Class};
pub use special::Special;

use crate::register::r600::LATE;
use crate::target::Cap;
use crate::target::cap::{CAYMAN, TERASCALE};

/// Temporaries T0 to T127.
pub const TEMPORARIES: u8 = 128;
/// Constants that one lock of the constant cache brings into view.
pub const CONSTANTS_PER_BANK: u8 = 32;
/// Interpolation parameters, `ARRAY_BASE[0]` to `ARRAY_BASE[32]`.
pub const PARAMETERS: u8 = 33;

const FIRST_CONSTANT: u16 = 128;
const FIRST_PARAMETER: u16 = 448;
const LITERAL: u16 = 253;
const PREVIOUS_VECTOR: u16 = 254;

/// One of the four 32-bit parts of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Channel {
    X,
    Y,
    Z,
    W,
}

impl Channel {
    pub const ALL: [Self; 4] = [Self::X, Self::Y, Self::Z, Self::W];

    pub(crate) fn from_bits(bits: u32) -> Self {
        Self::ALL[bits as usize % 4]
    }

    pub fn letter(self) -> char {
        ['X', 'Y', 'Z', 'W'][self as usize]
    }
}

/// A register that LLVM has a name for. Wide ones overlap the 32-bit ones they are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Register {
    /// `T5.Y`
    Temporary(u8, Channel),
    /// `T5.XY`
    Pair(u8),
    /// `T5.XYZW`
    Quad(u8),
    /// `V23_Y`: one channel of two temporaries, the first of which is given.
    VerticalPair(u8, Channel),
    /// `V0123_Y`: one channel of T0 to T3.
    VerticalQuad(Channel),
    /// `T(5 + AR.x).Y`
    Indexed(u8, Channel),
    /// `KC1[5].Y`: bank, index, channel.
    Constant(u8, u8, Channel),
    /// `KC1[5].XYZW`: bank, index.
    ConstantQuad(u8, u8),
    /// `ARRAY_BASE[5]`
    Parameter(u8),
    /// `literal.y`
    Literal(Channel),
    /// `PV.Y`
    PreviousVector(Channel),
    Special(Special),
}

impl Register {
    /// Every register, in a fixed order.
    pub fn all() -> impl Iterator<Item = Self> {
        let temporaries = (0..TEMPORARIES).flat_map(|index| {
            let channels = Channel::ALL.map(|channel| Self::Temporary(index, channel));
            channels.into_iter().chain([Self::Pair(index), Self::Quad(index)])
        });
        let vertical = Channel::ALL.into_iter().flat_map(|channel| {
            [
                Self::VerticalPair(0, channel),
                Self::VerticalPair(2, channel),
                Self::VerticalQuad(channel),
            ]
        });
        let indexed = (0..TEMPORARIES)
            .flat_map(|index| Channel::ALL.map(|channel| Self::Indexed(index, channel)));
        let constants = (0..2 * CONSTANTS_PER_BANK).flat_map(|number| {
            let (bank, index) = (number / CONSTANTS_PER_BANK, number % CONSTANTS_PER_BANK);
            let channels = Channel::ALL.map(|channel| Self::Constant(bank, index, channel));
            channels.into_iter().chain([Self::ConstantQuad(bank, index)])
        });
        temporaries
            .chain(vertical)
            .chain(indexed)
            .chain(constants)
            .chain((0..PARAMETERS).map(Self::Parameter))
            .chain(Channel::ALL.map(Self::Literal))
            .chain(Channel::ALL.map(Self::PreviousVector))
            .chain(Special::all().map(Self::Special))
    }

    /// The number that an instruction's select field holds for this register.
    pub fn select(self) -> u16 {
        match self {
            Self::Temporary(index, _)
            | Self::Pair(index)
            | Self::Quad(index)
            | Self::VerticalPair(index, _)
            | Self::Indexed(index, _) => index.into(),
            Self::VerticalQuad(_) => 0,
            Self::Constant(bank, index, _) | Self::ConstantQuad(bank, index) => {
                FIRST_CONSTANT + u16::from(bank) * u16::from(CONSTANTS_PER_BANK) + u16::from(index)
            }
            Self::Parameter(index) => FIRST_PARAMETER + u16::from(index),
            Self::Literal(_) => LITERAL,
            Self::PreviousVector(_) => PREVIOUS_VECTOR,
            Self::Special(special) => special.select(),
        }
    }

    /// The channel in the encoding: X for a register that has none of its own.
    pub fn channel(self) -> Channel {
        match self {
            Self::Temporary(_, channel)
            | Self::VerticalPair(_, channel)
            | Self::VerticalQuad(channel)
            | Self::Indexed(_, channel)
            | Self::Constant(_, _, channel)
            | Self::Literal(channel)
            | Self::PreviousVector(channel) => channel,
            _ => Channel::X,
        }
    }

    /// LLVM's `HWEncoding`: the select, and the channel above it.
    pub fn encoding(self) -> u16 {
        self.select() | (self.channel() as u16) << 9
    }

    /// The sum that gives the encoding, with this register's numbers.
    pub fn arithmetic(self) -> String {
        format!(
            "select {} | channel {} << 9 = {:#06x}",
            self.select(),
            self.channel() as u16,
            self.encoding()
        )
    }

    /// The processors that have it.
    pub fn on(self) -> Cap {
        match self {
            Self::Parameter(_) => LATE,
            Self::Special(special) if special.reads_lds() => LATE,
            // Cayman has no transcendental unit.
            Self::Special(Special::PreviousScalar) => TERASCALE.without(CAYMAN),
            _ => TERASCALE,
        }
    }

    pub fn is_wide(self) -> bool {
        matches!(
            self,
            Self::Pair(_)
                | Self::Quad(_)
                | Self::VerticalPair(..)
                | Self::VerticalQuad(_)
                | Self::ConstantQuad(..)
        )
    }

    pub fn bits(self) -> u32 {
        32 * self.parts().len() as u32
    }

    /// The 32-bit registers that this one is made of: itself, if it is one.
    pub fn parts(self) -> Vec<Self> {
        let across =
            |index, count| Channel::ALL[..count].iter().map(move |&c| Self::Temporary(index, c));
        match self {
            Self::Pair(index) => across(index, 2).collect(),
            Self::Quad(index) => across(index, 4).collect(),
            Self::VerticalPair(first, channel) => {
                (first..first + 2).map(|index| Self::Temporary(index, channel)).collect()
            }
            Self::VerticalQuad(channel) => {
                (0..4).map(|index| Self::Temporary(index, channel)).collect()
            }
            Self::ConstantQuad(bank, index) => {
                Channel::ALL.map(|channel| Self::Constant(bank, index, channel)).to_vec()
            }
            _ => vec![self],
        }
    }

    /// The other registers that share storage with this one.
    pub fn overlaps(self) -> Vec<Self> {
        let parts = self.parts();
        let shares =
            |other: &Self| *other != self && other.parts().iter().any(|part| parts.contains(part));
        Self::all().filter(shares).collect()
    }

    /// What the register is for, in a sentence.
    pub fn about(self) -> &'static str {
        match self {
            Self::Temporary(..) => "One channel of a general-purpose register.",
            Self::Pair(_) => {
                "The X and Y channels of a general-purpose register, as one 64-bit value."
            }
            Self::Quad(_) => "A whole general-purpose register. Fetches and exports work on these.",
            Self::VerticalPair(..) | Self::VerticalQuad(_) => {
                "One channel of neighbouring registers. AR.x steps through registers, not channels, \
                 so a vector that is indexed at run time has to stand upright."
            }
            Self::Indexed(..) => {
                "A general-purpose register chosen at run time: AR.x is added to its number."
            }
            Self::Constant(..) => {
                "One channel of a constant that the clause's ALU line has locked in the cache."
            }
            Self::ConstantQuad(..) => "All four channels of a locked constant.",
            Self::Parameter(_) => {
                "A pixel input's interpolation parameters, read by the INTERP instructions."
            }
            Self::Literal(_) => {
                "One of the four 32-bit values that can follow an instruction group."
            }
            Self::PreviousVector(_) => "What the previous group computed in this channel.",
            Self::Special(special) => special.about(),
        }
    }

    /// The register that an ALU source's select and channel fields name.
    pub(crate) fn from_source_fields(select: u32, channel: Channel) -> Option<Self> {
        let select = u16::try_from(select).ok()?;
        let offset = |first: u16, count: u8| {
            select.checked_sub(first).filter(|&n| n < count.into()).map(|n| n as u8)
        };
        if let Some(index) = offset(0, TEMPORARIES) {
            Some(Self::Temporary(index, channel))
        } else if let Some(number) = offset(FIRST_CONSTANT, 2 * CONSTANTS_PER_BANK) {
            Some(Self::Constant(number / CONSTANTS_PER_BANK, number % CONSTANTS_PER_BANK, channel))
        } else if let Some(index) = offset(FIRST_PARAMETER, PARAMETERS) {
            Some(Self::Parameter(index))
        } else if select == LITERAL {
            Some(Self::Literal(channel))
        } else if select == PREVIOUS_VECTOR {
            Some(Self::PreviousVector(channel))
        } else {
            Special::all()
                .find(|special| special.is_source() && special.select() == select)
                .map(Self::Special)
        }
    }
}
