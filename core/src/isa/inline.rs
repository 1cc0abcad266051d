//! The constants that an operand's code can hold with no literal.

use super::operand::Element;

const ZERO: u32 = 128;
const SIXTY_FOUR: u32 = 192;
const FIRST_FLOAT: u32 = 240;

/// A float's text, then its bits as f16, bf16, f32 and f64.
#[rustfmt::skip]
const FLOATS: [(&str, [u64; 4]); 9] = [
    ("0.5", [0x3800, 0x3f00, 0x3f00_0000, 0x3fe0 << 48]),
    ("-0.5", [0xb800, 0xbf00, 0xbf00_0000, 0xbfe0 << 48]),
    ("1.0", [0x3c00, 0x3f80, 0x3f80_0000, 0x3ff0 << 48]),
    ("-1.0", [0xbc00, 0xbf80, 0xbf80_0000, 0xbff0 << 48]),
    ("2.0", [0x4000, 0x4000, 0x4000_0000, 0x4000 << 48]),
    ("-2.0", [0xc000, 0xc000, 0xc000_0000, 0xc000 << 48]),
    ("4.0", [0x4400, 0x4080, 0x4080_0000, 0x4010 << 48]),
    ("-4.0", [0xc400, 0xc080, 0xc080_0000, 0xc010 << 48]),
    ("0.15915494", [0x3118, 0x3e22, 0x3e22_f983, 0x3fc4_5f30_6dc9_c882]),
];

/// The format that a float takes in an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    Half,
    Brain,
    Single,
    Double,
}

impl Float {
    pub fn of(element: Element) -> Float {
        match element {
            Element::F16 | Element::F16x2 => Float::Half,
            Element::Bf16 | Element::Bf16x2 => Float::Brain,
            Element::F64 | Element::I64 => Float::Double,
            _ => Float::Single,
        }
    }

    /// The nearest value's bits, or `None` if it overflows or loses bits by underflowing.
    pub fn narrow(self, value: f64) -> Option<u64> {
        let (exponent_bits, fraction_bits) = match self {
            Float::Half => (5, 10),
            Float::Brain => (8, 7),
            Float::Single => (8, 23),
            Float::Double => return Some(value.to_bits()),
        };
        let bias = (1 << (exponent_bits - 1)) - 1;
        let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).max(1 - bias);
        if exponent > bias {
            return None;
        }
        let steps = value.abs() * 2f64.powi(fraction_bits - exponent);
        let rounded = steps.round_ties_even();
        // The leading one of a normal number adds the last 1 to its exponent.
        let bits = (((exponent + bias - 1) as u64) << fraction_bits) + rounded as u64;
        let overflows = bits >> fraction_bits == (1 << exponent_bits) - 1;
        let underflows = bits >> fraction_bits == 0 && rounded != steps;
        let sign = u64::from(value.is_sign_negative()) << (exponent_bits + fraction_bits);
        (!overflows && !underflows).then_some(sign | bits)
    }
}

/// The whole number that an inline code stands for. `None` for a float.
pub fn integer(code: u32) -> Option<i64> {
    match code {
        ZERO..=SIXTY_FOUR => Some((code - ZERO).into()),
        FIRST_FLOAT.. => None,
        _ => Some(i64::from(SIXTY_FOUR) - i64::from(code)),
    }
}

pub fn bits(code: u32, element: Element) -> u64 {
    let float = || FLOATS[(code - FIRST_FLOAT) as usize].1[Float::of(element) as usize];
    integer(code).map_or_else(float, |integer| integer as u64)
}

pub fn float_text(code: u32, element: Element) -> &'static str {
    match (FLOATS[(code - FIRST_FLOAT) as usize].0, Float::of(element)) {
        ("0.15915494", Float::Double) => "0.15915494309189532",
        (text, _) => text,
    }
}

/// The code for bits that are sign-extended from an operand's width. Not every GPU has the last float.
pub fn code(value: i64, element: Element) -> Option<u32> {
    let bits = match element {
        Element::F16 | Element::Bf16 => value as u64 & 0xffff,
        Element::F64 | Element::I64 => value as u64,
        _ => value as u64 & 0xffff_ffff,
    };
    match value {
        0..=64 => Some(ZERO + value as u32),
        -16..0 => Some(SIXTY_FOUR + value.unsigned_abs() as u32),
        _ => {
            let found = FLOATS.iter().position(|row| row.1[Float::of(element) as usize] == bits);
            found.map(|index| FIRST_FLOAT + index as u32)
        }
    }
}
