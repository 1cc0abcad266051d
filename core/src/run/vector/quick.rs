//! The short way through a computation on whole numbers with whole registers as its result, while
//! its sources are set. It runs the same loops as the long way, on registers where they lie.

use super::computation::{Computation, Output, Which};
use super::context::Context;
use super::input::{Input, Lanes, Plane, Reading};
use super::row::{Operation, Quirk, WideLoop, WordLoop};
use crate::run::binder::Place;
use crate::run::state::lanes::{self, BLOCK, Block, Row, block, block_mut};
use crate::run::state::register::EXEC;
use crate::run::state::{Held, Origin, Wave};

/// Where 32 bits of a source are.
#[derive(Clone, Debug)]
enum Word {
    Vector(u16),
    Scalar(u8),
    Mask(u8),
    Constant(Box<Row>),
    /// It has modifiers, or is only part of a register.
    Fetched(Input),
}

/// The upper half of a source that a loop takes as 64 bits.
#[derive(Clone, Debug)]
enum Upper {
    Zeros,
    Sign,
    Own(Word),
}

#[derive(Clone, Debug)]
enum Loop {
    Word(WordLoop),
    Wide(Box<Wide>),
}

#[derive(Clone, Debug)]
struct Wide {
    each: WideLoop,
    uppers: [Upper; 3],
    context: Context,
    is_upward: bool,
}

#[derive(Clone, Copy, Debug)]
enum To {
    Vector(u16),
    Pair(u16),
    Mask { first: u8, also_exec: bool },
}

#[derive(Clone, Debug)]
pub struct Quick {
    words: [Word; 3],
    each: Loop,
    to: To,
}

/// The lanes in which an upper half is unset, and from where.
type Doubt = (u64, Origin);

impl Word {
    /// The lower or the upper word of an input.
    fn of(input: &Input, step: u8) -> Word {
        let is_bare =
            input.of.bits() >= 32 && input.part.is_whole() && input.cleared | input.flipped == 0;
        match (input.place, input.reading) {
            (Place::Scalar(first), Reading::Mask) => Word::Mask(first),
            (Place::Vector(first), Reading::Whole) if is_bare => {
                Word::Vector(first + u16::from(step))
            }
            (Place::Scalar(first), Reading::Whole) if is_bare => Word::Scalar(first + step),
            (Place::Constant(bits), Reading::Whole) if is_bare => {
                Word::Constant(Box::new([(bits >> (32 * step)) as u32; 64]))
            }
            _ => Word::Fetched(*input),
        }
    }

    /// Its lanes, or where they have unset bits from.
    #[inline(always)]
    fn read<'a>(
        &'a self,
        wave: &'a Wave,
        lanes: u64,
        room: &'a mut Lanes,
    ) -> Result<&'a Row, Origin> {
        match self {
            Word::Constant(row) => return Ok(row),
            Word::Vector(number) => {
                let vector = wave.vector(*number);
                return if vector.unset_lanes & lanes == 0 {
                    Ok(&vector.bits)
                } else {
                    Err(vector.origin)
                };
            }
            Word::Scalar(number) => {
                room.low = [set_bits(wave.scalar(*number), u64::MAX)? as u32; 64]
            }
            Word::Mask(first) => {
                let mask = set_bits(wave.mask(*first), lanes)?;
                for half in lanes::halves(lanes) {
                    lanes::spread(block_mut(&mut room.low, half), (mask >> (BLOCK * half)) as u32);
                }
            }
            Word::Fetched(input) => {
                input.doubt(wave, lanes).map_or(Ok(()), Err)?;
                input.fetch(wave, Plane::Bits, None, room);
            }
        }
        Ok(&room.low)
    }
}

#[inline(always)]
fn set_bits(held: Held, field: u64) -> Result<u64, Origin> {
    if held.unset & field == 0 { Ok(held.bits) } else { Err(held.origin) }
}

impl Quick {
    pub fn of(computation: &Computation) -> Option<Quick> {
        let Computation { inputs, result, packed, immediate, quirk, .. } = *computation;
        let to = match computation.output {
            Output::Vector { first, part, .. } if part.is_whole() && result.bits() == 32 => {
                To::Vector(first)
            }
            Output::Vector { first, .. } if result.bits() == 64 => To::Pair(first),
            Output::Mask { first, also_exec } => To::Mask { first, also_exec },
            _ => return None,
        };
        let upper = |input: &Input| match input.of {
            _ if input.is_pair() => Upper::Own(Word::of(input, 1)),
            of if of.is_signed() => Upper::Sign,
            _ => Upper::Zeros,
        };
        let each = match computation.operation {
            Operation::Word(each) => Loop::Word(each),
            Operation::Wide(each) => {
                let (uppers, context) =
                    (inputs.each_ref().map(upper), Context::whole(packed, immediate));
                Loop::Wide(Box::new(Wide {
                    each,
                    uppers,
                    context,
                    is_upward: quirk == Quirk::Upward,
                }))
            }
            Operation::Either(..) | Operation::Real(_) => return None,
        };
        let is_odd = |input: &Input| {
            input.of.is_float()
                || (input.is_pair() && matches!(Word::of(input, 1), Word::Fetched(_)))
        };
        let is_plain = !computation.finish.clamps && computation.lanes == Which::All;
        let words = inputs.each_ref().map(|input| Word::of(input, 0));
        (is_plain && !inputs.iter().any(is_odd)).then_some(Quick { words, each, to })
    }

    /// An error means that the long way must be taken. Otherwise it says where the upper half of
    /// the result is unset from, if it is.
    #[inline(always)]
    pub fn compute(
        &self,
        wave: &Wave,
        lanes: u64,
        room: &mut [Lanes; 3],
        result: &mut Lanes,
    ) -> Result<Option<Doubt>, Origin> {
        let ([a, b, c], [for_a, for_b, for_c]) = (&self.words, room);
        let [a, b, c] =
            [a.read(wave, lanes, for_a)?, b.read(wave, lanes, for_b)?, c.read(wave, lanes, for_c)?];
        let each = match &self.each {
            Loop::Word(each) => each,
            Loop::Wide(wide) => return wide.compute([a, b, c], wave, lanes, result),
        };
        for half in lanes::halves(lanes) {
            each(
                [block(a, half), block(b, half), block(c, half)],
                block_mut(&mut result.low, half),
            );
        }
        Ok(None)
    }

    /// `doubt` is what [`Quick::compute`] gave.
    #[inline(always)]
    pub fn write(&self, result: &Lanes, doubt: Option<Doubt>, wave: &mut Wave, lanes: u64) {
        match self.to {
            To::Vector(first) => {
                wave.changing(first, lanes).write(&result.low, None, lanes, u32::MAX)
            }
            To::Pair(first) => {
                wave.changing(first, lanes).write(&result.low, None, lanes, u32::MAX);
                let upper = wave.changing(first + 1, lanes);
                upper.write(&result.high, None, lanes, u32::MAX);
                if let Some((unset, origin)) = doubt {
                    upper.write(&result.high, Some((&[u32::MAX; 64], origin)), unset, u32::MAX);
                }
            }
            To::Mask { first, also_exec } => {
                let bits = lanes::nonzero(&result.low, lanes);
                let mask =
                    doubt.map_or(Held::set(bits), |(unset, origin)| Held { bits, unset, origin });
                wave.set_mask(first, mask);
                if also_exec {
                    wave.set_mask(EXEC, mask);
                }
            }
        }
    }
}

impl Wide {
    fn compute(
        &self,
        lowers: [&Row; 3],
        wave: &Wave,
        lanes: u64,
        result: &mut Lanes,
    ) -> Result<Option<Doubt>, Origin> {
        let Wide { each, uppers, context, is_upward } = self;
        let mut doubt: Option<Doubt> = None;
        let (mut sources, mut results) = ([[0; BLOCK]; 3], [0; BLOCK]);
        for half in lanes::halves(lanes) {
            for index in 0..3 {
                let (source, lower) = (&mut sources[index], block(lowers[index], half));
                if let Some((unset, origin)) =
                    widen(source, lower, &uppers[index], wave, lanes, half)
                {
                    doubt.get_or_insert((0, origin)).0 |= unset;
                }
            }
            each(&sources, &mut results, context);
            result.store(&results, half);
        }
        match doubt {
            Some((_, origin)) if !is_upward => Err(origin),
            _ => Ok(doubt),
        }
    }
}

/// Also says where the upper half is unset from, if it is.
fn widen(
    to: &mut Block<u64>,
    lower: &Block,
    upper: &Upper,
    wave: &Wave,
    lanes: u64,
    half: usize,
) -> Option<Doubt> {
    let mut join = |upper: &Block| {
        for lane in 0..BLOCK {
            to[lane] = u64::from(upper[lane]) << 32 | u64::from(lower[lane]);
        }
    };
    match upper {
        Upper::Own(Word::Vector(number)) => {
            let vector = wave.vector(*number);
            join(block(&vector.bits, half));
            return Some((vector.unset_lanes & lanes, vector.origin)).filter(|doubt| doubt.0 != 0);
        }
        Upper::Own(Word::Scalar(number)) => {
            let held = wave.scalar(*number);
            join(&[held.bits as u32; BLOCK]);
            return (held.unset != 0).then_some((lanes, held.origin));
        }
        Upper::Own(Word::Constant(row)) => join(block(row, half)),
        Upper::Sign => join(&lower.map(|word| (word as i32 >> 31) as u32)),
        Upper::Own(_) | Upper::Zeros => join(&[0; BLOCK]),
    }
    None
}
