//! One computation on fetched inputs. It touches no register, so that it can be tried again.

use super::computation::{Computation, Habits};
use super::context::{Context, INVALID, flushed};
use super::input::Lanes;
use super::row::{Operation, Quirk, RealLoop, WideLoop};
use crate::number::{Format, Rounding, Type};
use crate::run::state::Mode;
use crate::run::state::lanes::{self, BLOCK, Block, block, block_mut};

pub struct Evaluation<'a> {
    pub computation: &'a Computation,
    pub habits: Habits,
    pub mode: Mode,
    pub lanes: u64,
}

impl Evaluation<'_> {
    pub fn run(&self, inputs: &[Lanes; 3], result: &mut Lanes) {
        for half in lanes::halves(self.lanes) {
            match self.computation.operation {
                Operation::Word(each) | Operation::Either(each, _) => {
                    let sources = inputs.each_ref().map(|input| block(&input.low, half));
                    each(sources, block_mut(&mut result.low, half));
                }
                Operation::Wide(each) => result.store(&self.wide(each, inputs, half), half),
                Operation::Real(each) => self.real(each, inputs, result, half),
            }
        }
    }

    fn context(&self) -> Context {
        let Computation { within, result, inputs, rounding, quirk, packed, immediate, .. } =
            *self.computation;
        let format = match (within.unwrap_or(result), inputs[0].of) {
            (Type::Float(format), _) | (_, Type::Float(format)) => format,
            _ => Format::F32,
        };
        let own = rounding.or((quirk == Quirk::Estimate).then_some(Rounding::NearestEven));
        let rounding = own.unwrap_or(self.mode.rounding(format));
        let is_ieee = self.habits.has_ieee_mode && self.mode.is_ieee();
        Context { format, rounding, is_ieee, packed, immediate }
    }

    fn wide(&self, each: WideLoop, inputs: &[Lanes; 3], half: usize) -> Block<u64> {
        let sources =
            [0, 1, 2].map(|index| load(&inputs[index], self.computation.inputs[index].of, half));
        let mut results = [0; BLOCK];
        each(&sources, &mut results, &self.context());
        if self.computation.finish.clamps {
            let (least, most) = self.computation.result.range();
            results = results.map(|exact| (exact as i64).clamp(least as i64, most as i64) as u64);
        }
        results
    }

    /// Whether denormals become 0, given what MODE says.
    fn flushes(&self, format: Format, by_mode: bool) -> bool {
        match self.computation.quirk {
            Quirk::NoDenormals | Quirk::Estimate if format == Format::F32 => true,
            Quirk::Selects => by_mode && self.habits.selections_flush,
            _ => by_mode,
        }
    }

    fn reals(&self, input: &Lanes, of: Type, half: usize) -> Block<f64> {
        let words = block(&input.low, half);
        let values = match of {
            // A cast would quiet a signalling NaN.
            Type::F32 if !has_nan(words.map(|word| f32::from_bits(word).into())) => {
                words.map(|word| f32::from_bits(word).into())
            }
            Type::F64 => load(input, of, half).map(f64::from_bits),
            Type::Float(format) => words.map(|word| format.widen(word.into())),
            Type::Signed(_) => words.map(|word| (word as i32).into()),
            Type::Unsigned(_) => words.map(f64::from),
        };
        let reads_denormals = self.computation.quirk == Quirk::ChosenByVcc;
        match of {
            Type::Float(format)
                if self.flushes(format, self.mode.flushes_inputs(format) && !reads_denormals) =>
            {
                let smallest = format.smallest_normal();
                values.map(|value| flushed(value, smallest))
            }
            _ => values,
        }
    }

    fn real(&self, each: RealLoop, inputs: &[Lanes; 3], result: &mut Lanes, half: usize) {
        let computation = self.computation;
        let context = self.context();
        let sources =
            [0, 1, 2].map(|index| self.reals(&inputs[index], computation.inputs[index].of, half));
        let mut values = [0.0; BLOCK];
        each(&sources, &mut values, &context);
        let Type::Float(format) = computation.result else {
            let bits = values.map(|value| computation.result.bits_for(value, context.rounding));
            return result.store(&bits, half);
        };
        if has_nan(values) {
            settle_nans(&mut values, &sources);
        }
        if computation.within.is_some() {
            values = values
                .map(|value| context.format.widen(context.format.narrow(value, context.rounding)));
        }
        self.finish(&mut values, format, &context);
        let rounding =
            computation.rounding.or(computation.within.map(|_| self.mode.rounding(format)));
        let mut bits = match (format, rounding.unwrap_or(context.rounding)) {
            (Format::F64, _) if !has_nan(values) => values.map(f64::to_bits),
            (Format::F32, Rounding::NearestEven) if !has_nan(values) => {
                values.map(|value| (value as f32).to_bits().into())
            }
            (_, rounding) => values.map(|value| format.narrow(value, rounding)),
        };
        if self.flushes(format, self.mode.flushes_results(format)) {
            let (exponent, sign) = (format.exponent_mask(), format.sign());
            bits = bits.map(|bits| if bits & exponent == 0 { bits & sign } else { bits });
        }
        result.store(&bits, half);
    }

    fn finish(&self, values: &mut Block<f64>, format: Format, context: &Context) {
        let finish = self.computation.finish;
        let ignores_omod =
            self.habits.has_ieee_mode && (context.is_ieee || !self.mode.flushes_results(format));
        if finish.omod != 0 && !ignores_omod {
            let factor = [1.0, 2.0, 4.0, 0.5][finish.omod as usize & 3];
            *values = values.map(|value| value * factor + 0.0);
        }
        if finish.clamps {
            let clamps_nan = self.mode.clamps_nan() || !self.habits.has_ieee_mode;
            let is_low = |value: f64| value <= 0.0 || (value.is_nan() && clamps_nan);
            *values = values.map(|value| if is_low(value) { 0.0 } else { value.clamp(0.0, 1.0) });
        }
        if format.bits() <= 16 && format != Format::BF16 && self.mode.saturates_small_floats() {
            let largest = format.largest();
            *values =
                values.map(|it| if it.is_finite() { it.clamp(-largest, largest) } else { it });
        }
    }
}

fn has_nan(values: Block<f64>) -> bool {
    values.iter().fold(false, |found, value| found | value.is_nan())
}

/// Hosts differ in which NaN they give, so it is chosen here: a source's, or else the invalid one.
#[cold]
fn settle_nans(values: &mut Block<f64>, sources: &[Block<f64>; 3]) {
    for (lane, value) in values.iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
        let mut own = sources.iter().map(|source| source[lane]);
        *value = own.find(|source| source.is_nan()).unwrap_or(INVALID);
    }
}

fn load(input: &Lanes, of: Type, half: usize) -> Block<u64> {
    let (low, high) = (block(&input.low, half), block(&input.high, half));
    match of {
        _ if of.bits() == 64 => {
            std::array::from_fn(|lane| u64::from(high[lane]) << 32 | u64::from(low[lane]))
        }
        Type::Signed(_) => low.map(|word| word as i32 as u64),
        _ => low.map(u64::from),
    }
}
