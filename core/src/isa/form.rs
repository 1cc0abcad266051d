//! What many opcodes share: a format's fields, and the operands and fixed bits of an encoding.

use std::sync::LazyLock;

use super::class::{Class, Implicit};
use super::format::Format;
use super::modifier::Modifier;
use super::place::{Place, Words};
use super::slot::Slot;

/// The fields of a format, or of the word that DPP or SDWA adds.
#[derive(Debug)]
pub struct Layout {
    pub name: &'static str,
    /// The digits that a format's first word starts with.
    pub prefix: &'static str,
    pub fields: Vec<(&'static str, Place)>,
}

impl Layout {
    /// An export has none.
    pub fn number_field(&'static self, side: Side) -> &'static Place {
        static NOWHERE: LazyLock<Place> = LazyLock::new(Place::default);
        self.field(["OP", "OPX", "OPY"][side as usize]).unwrap_or(&NOWHERE)
    }

    pub fn field(&self, name: &str) -> Option<&Place> {
        self.fields.iter().find(|field| field.0 == name).map(|field| &field.1)
    }
}

/// Which half of a VOPD pair an opcode is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Whole,
    X,
    Y,
}

/// What an image instruction's addresses and data are made of.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageParts {
    /// Words for an offset, a bias and a value to compare.
    pub extra: u8,
    pub gradients: bool,
    /// The gradients have 16 bits.
    pub g16: bool,
    pub coordinates: bool,
    /// A level of detail, or a clamp for it.
    pub lod: bool,
    pub gather: bool,
}

/// The encodings of an operation, in the order that the assembler tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoding {
    /// Also everything that is no vector operation.
    Short,
    Long,
    Sdwa,
    Dpp,
    LongDpp,
}

impl Encoding {
    pub const SUFFIXES: [(&str, Encoding); 5] = [
        ("_e32", Encoding::Short),
        ("_e64", Encoding::Long),
        ("_sdwa", Encoding::Sdwa),
        ("_e64_dpp", Encoding::LongDpp),
        ("_dpp", Encoding::Dpp),
    ];

    /// A mnemonic without its suffix, and the encoding that the suffix asks for.
    pub fn split_suffix(mnemonic: &str) -> (&str, Option<Encoding>) {
        let split = |&(suffix, encoding): &(&str, Encoding)| {
            Some((mnemonic.strip_suffix(suffix)?, Some(encoding)))
        };
        Encoding::SUFFIXES.iter().find_map(split).unwrap_or((mnemonic, None))
    }
}

#[derive(Debug)]
pub struct Form {
    pub format: Format,
    pub side: Side,
    /// Without a literal, or an image's further addresses.
    pub words: u8,
    /// What the assembler writes outside the slots and the opcode, and which of that must be so.
    pub bits: Words,
    pub mask: Words,
    /// What follows the name in print, such as `_e32`.
    pub suffix: &'static str,
    /// LLVM prints a second space after the mnemonic.
    pub is_spaced: bool,
    /// Its bits are printed as another form's, where one fits.
    pub is_alternative: bool,
    pub class: Class,
    pub reads: Implicit,
    pub writes: Implicit,
    pub image: ImageParts,
    /// In the order of the text.
    pub slots: Vec<&'static Slot>,
    /// The slots that hold an operand's code.
    pub coded: Vec<&'static Slot>,
    /// The others, where not every value is legal.
    pub limited: Vec<&'static Slot>,
}

impl Form {
    pub fn encoding(&self) -> Encoding {
        let is_long = matches!(self.format, Format::Vop3 | Format::Vop3p);
        match (is_long, self.class.has(Class::DPP.or(Class::DPP8))) {
            (true, true) => Encoding::LongDpp,
            (true, false) => Encoding::Long,
            (false, true) => Encoding::Dpp,
            (false, false) if self.class.has(Class::SDWA) => Encoding::Sdwa,
            (false, false) => Encoding::Short,
        }
    }

    pub fn modifier(&self, modifier: Modifier) -> Option<&'static Slot> {
        self.slots.iter().copied().find(|slot| slot.is(modifier))
    }

    #[inline]
    pub fn fits(&self, words: &Words) -> bool {
        self.differences(words).iter().fold(0, |any, word| any | word) == 0
    }

    /// The first word's bits that differ from the fixed ones, then the next word's, and so on.
    #[inline]
    pub fn differences(&self, words: &Words) -> Words {
        std::array::from_fn(|at| (words[at] ^ self.bits[at]) & self.mask[at])
    }
}
