//! The types that mnemonics and buffers name, such as `u24` and `bf16`.

use super::format::{Format, Rounding};
use crate::target::{Gpu, cap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Unsigned(u8),
    Signed(u8),
    Float(Format),
}

impl Type {
    pub const U16: Type = Type::Unsigned(16);
    pub const U32: Type = Type::Unsigned(32);
    pub const U64: Type = Type::Unsigned(64);
    pub const I16: Type = Type::Signed(16);
    pub const I32: Type = Type::Signed(32);
    pub const I64: Type = Type::Signed(64);
    pub const F16: Type = Type::Float(Format::F16);
    pub const BF16: Type = Type::Float(Format::BF16);
    pub const F32: Type = Type::Float(Format::F32);
    pub const F64: Type = Type::Float(Format::F64);

    /// What a buffer's elements can be.
    pub const ELEMENTS: [(&'static str, Type); 12] = [
        ("u8", Type::Unsigned(8)),
        ("i8", Type::Signed(8)),
        ("u16", Type::U16),
        ("i16", Type::I16),
        ("u32", Type::U32),
        ("i32", Type::I32),
        ("u64", Type::U64),
        ("i64", Type::I64),
        ("f16", Type::F16),
        ("bf16", Type::BF16),
        ("f32", Type::F32),
        ("f64", Type::F64),
    ];

    pub fn element(name: &str) -> Option<Type> {
        Type::ELEMENTS.iter().find(|(known, _)| *known == name).map(|&(_, of)| of)
    }

    /// Empty unless it is one of [`Type::ELEMENTS`].
    pub fn name(self) -> &'static str {
        Type::ELEMENTS.iter().find(|(_, of)| *of == self).map_or("", |(name, _)| name)
    }

    /// A part of a mnemonic. Plain bits count as unsigned.
    pub fn in_mnemonic(word: &str, gpu: &Gpu) -> Option<Type> {
        let is_fnuz = gpu.has(cap::CDNA3);
        Some(match word {
            "fp8" => Type::Float(if is_fnuz { Format::FP8_FNUZ } else { Format::FP8 }),
            "bf8" => Type::Float(if is_fnuz { Format::BF8_FNUZ } else { Format::BF8 }),
            "b8" => Type::Unsigned(8),
            "b16" => Type::U16,
            "b32" => Type::U32,
            "b64" => Type::U64,
            "u24" => Type::Unsigned(24),
            "i24" => Type::Signed(24),
            _ => return Type::element(word),
        })
    }

    /// A mnemonic without the one or two types that end it, and then the first and last of those.
    pub fn split<'a>(name: &'a str, gpu: &Gpu) -> Option<(&'a str, Type, Type)> {
        let peel = |name: &'a str| {
            let (rest, word) = name.rsplit_once('_')?;
            Some((rest, Type::in_mnemonic(word, gpu)?))
        };
        let (rest, last) = peel(name)?;
        let (stem, first) = peel(rest).unwrap_or((rest, last));
        Some((stem, first, last))
    }

    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Type::Unsigned(bits) | Type::Signed(bits) => bits.into(),
            Type::Float(format) => format.bits(),
        }
    }

    pub fn bytes(self) -> usize {
        self.bits() as usize / 8
    }

    #[inline]
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::Float(_))
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Type::Signed(_))
    }

    /// Its own bits of `bits`, with the sign or zeros above them.
    #[inline]
    pub fn extend(self, bits: u64) -> u64 {
        let spare = 64 - self.bits();
        if self.is_signed() { ((bits << spare) as i64 >> spare) as u64 } else { bits & self.mask() }
    }

    /// The least and the greatest of a whole type.
    pub fn range(self) -> (i128, i128) {
        let most = i128::from(self.mask());
        if self.is_signed() { (-most / 2 - 1, most / 2) } else { (0, most) }
    }

    /// Exact, but for whole numbers past 2^53.
    pub fn value(self, bits: u64) -> f64 {
        match self {
            Type::Float(format) => format.widen(bits & self.mask()),
            Type::Signed(_) => self.extend(bits) as i64 as f64,
            Type::Unsigned(_) => self.extend(bits) as f64,
        }
    }

    /// A whole type drops the fraction, saturates, and takes NaN as 0.
    pub fn bits_for(self, value: f64, rounding: Rounding) -> u64 {
        if let Type::Float(format) = self {
            return format.narrow(value, rounding);
        }
        let (least, most) = self.range();
        i128::from(value as i64).clamp(least, most) as u64 & self.mask()
    }

    /// In decimal, with the fewest digits that tell a float from its neighbours.
    pub fn show(self, bits: u64) -> String {
        match self {
            Type::Unsigned(_) => self.extend(bits).to_string(),
            Type::Signed(_) => (self.extend(bits) as i64).to_string(),
            Type::F64 => format!("{:?}", self.value(bits)),
            Type::Float(_) => format!("{:?}", self.value(bits) as f32),
        }
    }

    /// The bits of each whole element of `bytes`.
    pub fn elements(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks_exact(self.bytes()).map(little_endian)
    }
}

/// Of at most 8 bytes.
#[inline]
pub fn little_endian(bytes: &[u8]) -> u64 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ => bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)),
    }
}
