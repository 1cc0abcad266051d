//! An argument that names its type: a number such as `f32:1.5`, or a buffer such as `f32x256:ramp`.
//! Nothing in it needs quoting in a shell or a link.

use crate::limits::run::MEMORY_BYTES;
use crate::number::{Rounding, Type};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    Number(Type, u64),
    Buffer(Contents),
}

/// What a buffer starts with.
#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    pub of: Type,
    pub count: u64,
    pattern: Pattern,
}

#[derive(Clone, Debug, PartialEq)]
enum Pattern {
    /// The bits of some elements, which repeat.
    List(Vec<u64>),
    WholeRamp {
        start: u64,
        step: u64,
    },
    FloatRamp {
        start: f64,
        step: f64,
    },
    /// With the bits of the number that they stay below.
    Random {
        seed: u64,
        below: Option<u64>,
    },
}

const PATTERNS: &str = "after the `:` write zeros, ramp[:START[:STEP]], random[:SEED[:BELOW]], or \
                        numbers between commas";

impl Typed {
    /// `None` unless it starts with a type. The error is advice.
    pub fn parse(typed: &str) -> Option<Result<Typed, String>> {
        let lower = typed.trim().to_ascii_lowercase();
        let (head, rest) = lower.split_once(':').unwrap_or((&lower, ""));
        let (name, count) =
            head.split_once(['x', '×']).map_or((head, None), |(name, count)| (name, Some(count)));
        let of = Type::element(name.trim())?;
        Some(match count {
            Some(count) => Contents::parse(of, count.trim(), rest.trim()).map(Typed::Buffer),
            None if rest.contains(',') || rest.starts_with(['r', 'z']) || rest.is_empty() => {
                Err(format!("a buffer needs its length, as in `{}x256:ramp`", of.name()))
            }
            None => element(of, rest).map(|bits| Typed::Number(of, bits)),
        })
    }

    /// The buffer that `typed` asks for, if it is one.
    pub fn contents(typed: &str) -> Option<Contents> {
        let Some(Ok(Typed::Buffer(contents))) = Typed::parse(typed) else { return None };
        Some(contents)
    }
}

impl Contents {
    fn parse(of: Type, count: &str, pattern: &str) -> Result<Contents, String> {
        let most = MEMORY_BYTES / of.bytes() as u64;
        let count = text::wide_amount(count).and_then(|count| u64::try_from(count).ok());
        let count = count.filter(|&count| count <= most);
        let count =
            count.ok_or_else(|| format!("after the `x` write how many elements, up to {most}"))?;
        let words: Vec<&str> = pattern.split(':').map(str::trim).collect();
        let word = |index: usize, absent| words.get(index).copied().unwrap_or(absent);
        let pattern = match words[..] {
            [""] | ["zeros"] => Pattern::List(vec![0]),
            ["ramp", ..] if words.len() <= 3 && of.is_float() => {
                let [start, step] = [word(1, "0"), word(2, "1")].map(|it| element(Type::F64, it));
                Pattern::FloatRamp { start: f64::from_bits(start?), step: f64::from_bits(step?) }
            }
            ["ramp", ..] if words.len() <= 3 => Pattern::WholeRamp {
                start: element(of, word(1, "0"))?,
                step: element(of, word(2, "1"))?,
            },
            ["random", ..] if words.len() <= 3 => {
                let below = words.get(2).map(|below| element(of, below)).transpose()?;
                if below.is_some_and(|below| {
                    !(f64::MIN_POSITIVE..f64::INFINITY).contains(&of.value(below))
                }) {
                    return Err("the bound of random numbers must be above 0".to_owned());
                }
                Pattern::Random { seed: element(Type::U64, word(1, "1"))?, below }
            }
            [list] if !list.starts_with(['r', 'z']) => {
                let elements = list.split(',').map(|number| element(of, number));
                let elements: Vec<u64> = elements.collect::<Result<_, _>>()?;
                if elements.len() as u64 > count {
                    return Err(format!(
                        "the list has {} numbers, for {count} elements",
                        elements.len()
                    ));
                }
                Pattern::List(elements)
            }
            _ => return Err(PATTERNS.to_owned()),
        };
        Ok(Contents { of, count, pattern })
    }

    pub fn size(&self) -> u64 {
        self.count * self.of.bytes() as u64
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.size() as usize];
        if self.pattern != Pattern::List(vec![0]) {
            for (index, element) in (0..).zip(bytes.chunks_exact_mut(self.of.bytes())) {
                element.copy_from_slice(&self.element(index).to_le_bytes()[..self.of.bytes()]);
            }
        }
        bytes
    }

    fn element(&self, index: u64) -> u64 {
        let of = self.of;
        match self.pattern {
            Pattern::List(ref elements) => elements[index as usize % elements.len()],
            Pattern::WholeRamp { start, step } => start.wrapping_add(step.wrapping_mul(index)),
            Pattern::FloatRamp { start, step } => {
                of.bits_for(start + step * index as f64, Rounding::NearestEven)
            }
            Pattern::Random { seed, below } if of.is_float() => {
                let fraction = (split_mix(seed, index) >> 11) as f64 / (1_u64 << 53) as f64;
                of.bits_for(
                    fraction * below.map_or(1.0, |below| of.value(below)),
                    Rounding::TowardZero,
                )
            }
            Pattern::Random { seed, below } => {
                let bits = split_mix(seed, index);
                below.map_or(bits, |below| bits % below)
            }
        }
    }
}

/// SplitMix64. Links hold only the seed, so these numbers must never change.
fn split_mix(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// The bits of one number. Hex gives a float's bits.
fn element(of: Type, typed: &str) -> Result<u64, String> {
    let typed = typed.trim();
    let bits = if of.is_float() && !typed.starts_with("0x") {
        let number =
            if of == Type::F32 { typed.parse::<f32>().map(f64::from) } else { typed.parse() };
        number.ok().map(|number| of.bits_for(number, Rounding::NearestEven))
    } else {
        let most = i128::from(of.mask());
        let fitting =
            text::wide_amount(typed).filter(|number| (-most / 2 - 1..=most).contains(number));
        fitting.map(|number| number as u64 & of.mask())
    };
    bits.ok_or_else(|| format!("{} is no {}", text::quote(typed), of.name()))
}
