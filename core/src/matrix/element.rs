//! The types of a matrix's elements.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    F64,
    F32,
    /// An `f32` of which only the top 10 bits of the fraction count.
    Xf32,
    F16,
    Bf16,
    Fp8,
    Bf8,
    I32,
    I8,
    /// Signed or not, as the instruction's `neg_lo` says.
    Iu8,
    Iu4,
}

impl Element {
    /// As a mnemonic spells it.
    pub fn name(self) -> &'static str {
        match self {
            Element::F64 => "f64",
            Element::F32 => "f32",
            Element::Xf32 => "xf32",
            Element::F16 => "f16",
            Element::Bf16 => "bf16",
            Element::Fp8 => "fp8",
            Element::Bf8 => "bf8",
            Element::I32 => "i32",
            Element::I8 => "i8",
            Element::Iu8 => "iu8",
            Element::Iu4 => "iu4",
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Element::F64 => 64,
            Element::F32 | Element::Xf32 | Element::I32 => 32,
            Element::F16 | Element::Bf16 => 16,
            Element::Fp8 | Element::Bf8 | Element::I8 | Element::Iu8 => 8,
            Element::Iu4 => 4,
        }
    }
}
