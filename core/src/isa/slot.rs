//! One part of an instruction's text, and the bits that hold it.

use super::codes::Takes;
use super::modifier::Modifier;
use super::operand::{Element, Role};
use super::place::{Place, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Operand(Role),
    Modifier(Modifier),
    /// The word `off`, where another encoding has an operand.
    Nothing,
}

/// How a slot is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Style {
    // Registers and constants.
    Operand,
    /// It shares another operand's bits, or has none, and is not written.
    Hidden,
    /// One of several within brackets.
    Listed,
    /// A literal that is always there.
    Constant,
    // Others that stand between commas.
    /// An image's addresses, in a row or each apart.
    Address,
    Off,
    Hex,
    Decimal,
    /// Decimal up to 64, and then hex.
    Small,
    Branch,
    Waitcnt,
    Depctr,
    Hwreg,
    Message,
    Delay,
    Indexing,
    Version,
    Attribute,
    Choice,
    Target,
    // Those that follow, with their keywords.
    Flag,
    Number,
    /// A number in hex.
    Mask,
    /// A truth table, written like `Small`.
    Table,
    Named,
    Array,
    Omod,
    Dpp,
    Dpp8,
    Swizzle,
    Format,
}

impl Style {
    /// Whether it holds an operand's code.
    pub fn is_coded(self) -> bool {
        self <= Style::Constant
    }

    pub fn is_trailing(self) -> bool {
        self >= Style::Flag
    }
}

#[derive(Debug)]
pub struct Slot {
    /// A modifier's keyword, or an operand's role.
    pub name: &'static str,
    pub holds: Holds,
    pub style: Style,
    pub place: Place,
    /// The bits of the value that are fixed at 1, or stored the other way up.
    pub flipped: u32,

    pub element: Element,
    /// 0 for a lane mask, whose size is the wave's.
    pub dwords: u8,
    /// Where modifiers choose its size, a bit for each that exists.
    pub sizes: u32,
    /// The same for an image's addresses, where they lie apart in added words.
    pub sizes_apart: u32,
    pub takes: Takes,
    pub read: bool,
    pub written: bool,
    /// An inline float fills both halves.
    pub splat: bool,
    pub neg: Option<u8>,
    pub abs: Option<u8>,
    pub sext: Option<u8>,
    pub half: Option<u8>,
    /// With this bit clear, an export's channel is off, and a comparison writes VCC.
    pub enable: Option<u8>,

    /// A bit that is always the opposite of the value.
    pub opposite: Option<u8>,
    pub default: u32,
    pub least: i64,
    pub most: i64,
    pub signed: bool,
    /// The values that have names. For most styles no other is legal.
    pub names: Vec<(u32, &'static str)>,
    /// How many elements an array prints, and a bit for each that may be set to no effect.
    pub count: u8,
    pub spare: u32,
    /// It is printed even at its default.
    pub always: bool,
    pub required: bool,
    pub optional: bool,
    /// llvm-mc calls it an error here, though it writes and prints the bit.
    pub reported: bool,
}

impl Slot {
    #[inline]
    pub fn get(&self, words: &Words) -> u32 {
        self.place.read(words) ^ self.flipped
    }

    pub fn put(&self, words: &mut Words, value: u32) {
        self.place.write(words, value ^ self.flipped);
        if let Some(bit) = self.opposite {
            super::place::set_bit(words, bit, value == 0);
        }
    }

    /// With its sign, if it has one.
    pub fn number(&self, words: &Words) -> i64 {
        let unused = if self.signed { self.place.held().leading_zeros() } else { 0 };
        match self.signed {
            true => ((self.get(words) << unused) as i32 >> unused).into(),
            false => self.get(words).into(),
        }
    }

    pub fn name_of(&self, value: u32) -> Option<&'static str> {
        self.names.iter().find(|known| known.0 == value).map(|known| known.1)
    }

    pub fn value_of(&self, name: &str) -> Option<u32> {
        self.names.iter().find(|known| known.1 == name && !name.is_empty()).map(|known| known.0)
    }

    /// Whether only the values in `names` are legal.
    pub fn is_closed(&self) -> bool {
        !self.names.is_empty()
            && !matches!(self.style, Style::Message | Style::Delay | Style::Format)
    }

    /// Whether it is part of a cache policy. Those may come in any order among themselves.
    pub fn is_policy(&self) -> bool {
        use Modifier::*;
        matches!(
            self.holds,
            Holds::Modifier(Glc | Slc | Dlc | Scc | Sc0 | Sc1 | Nt | Nv | Th | Scope | ScaleOffset)
        )
    }

    pub fn is(&self, modifier: Modifier) -> bool {
        self.holds == Holds::Modifier(modifier)
    }
}
