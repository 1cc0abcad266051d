//! An instruction's operands and modifiers, as the inputs and outputs of its computations.

use super::computation::{Alu, Computation, Finish, Habits, Output, Rest, Which};
use super::input::{Input, Part, Reading, Shuffle};
use super::meaning::{Meaning, Shape};
use super::row::{Operation, Quirk};
use crate::isa::{Class, Element, Half, Modifier, Role, Value};
use crate::kinds::dpp;
use crate::number::Type;
use crate::run::binder::{Binder, Place, Refusal};
use crate::run::state::register::{EXEC, SCC, VCC};
use crate::target::cap::{self, GFX8, GFX9, GFX10};

const SOURCES: [Role; 3] = [Role::Src0, Role::Src1, Role::Src2];
const RESULT_BIT: usize = 3;

pub fn bind(binder: Binder, meaning: Meaning) -> Result<Alu, Refusal> {
    let mut computations = Vec::new();
    match binder.instruction.halves() {
        Some(halves) => {
            for instruction in &halves {
                let meaning =
                    Meaning::of(instruction.name(), binder.gpu()).ok_or(Refusal::Operation)?;
                computations
                    .push(Binding { binder: Binder { instruction, ..binder }, meaning }.single()?);
            }
        }
        None => computations = Binding { binder, meaning }.computations()?,
    }
    computations.iter_mut().for_each(choose_width);
    let gpu = binder.gpu();
    Ok(Alu {
        computations,
        shuffle: shuffle(binder)?.map(Box::new),
        relative: if let Shape::Relative(relative) = meaning.shape { Some(relative) } else { None },
        is_scalar: meaning.is_scalar,
        habits: Habits {
            has_ieee_mode: gpu.has(cap::IEEE_MODE),
            selections_flush: gpu.has(GFX9.onward()),
        },
    })
}

fn choose_width(computation: &mut Computation) {
    if let Operation::Either(word, wide) = computation.operation {
        let has_pairs = computation.inputs.iter().any(Input::is_pair);
        let is_wide = has_pairs || computation.finish.clamps;
        computation.operation = if is_wide { Operation::Wide(wide) } else { Operation::Word(word) };
    }
}

fn shuffle(binder: Binder) -> Result<Option<Shuffle>, Refusal> {
    let reads_inactive = binder.instruction.flag(Modifier::Fi);
    if let Some(selectors) = binder.instruction.modifier(Modifier::Dpp8) {
        let source =
            |lane: usize| Some((lane & !7) as u8 | (selectors >> (3 * (lane % 8)) & 7) as u8);
        let sources = std::array::from_fn(source);
        return Ok(Some(Shuffle { sources, enabled: u64::MAX, reads_zero: true, reads_inactive }));
    }
    let Some(control) = binder.instruction.modifier(Modifier::DppCtrl) else { return Ok(None) };
    let is_on = |lane: &usize| {
        binder.bit(Modifier::RowMask, lane / 16) && binder.bit(Modifier::BankMask, lane / 4 % 4)
    };
    Ok(Some(Shuffle {
        sources: binder.lane_map(&dpp::KIND, control)?,
        enabled: (0..64).filter(is_on).fold(0, |mask, lane| mask | 1 << lane),
        reads_zero: binder.instruction.flag(Modifier::BoundCtrl),
        reads_inactive,
    }))
}

fn sign_of(of: Type) -> u32 {
    1 << ((of.bits() - 1) % 32)
}

struct Binding<'a> {
    binder: Binder<'a>,
    meaning: Meaning,
}

impl Binding<'_> {
    fn computations(&self) -> Result<Vec<Computation>, Refusal> {
        let Meaning { row, shape, result, .. } = self.meaning;
        if let Shape::Compare { set, writes_exec } = shape {
            return Ok(vec![self.comparison(set, writes_exec)?]);
        }
        if shape == Shape::Packed {
            return [0, 1].into_iter().map(|half| self.packed_half(half)).collect();
        }
        let mut first = self.single()?;
        let mut second = first;
        match (shape, row.second) {
            (Shape::Mixed(half), _) => return Ok(vec![self.mixed(first, half)?]),
            (Shape::Swap, _) => {
                second.inputs[0] = self.input(Role::Vdst, RESULT_BIT, result)?;
                second.output = self.vector_output(Role::Src0, 0)?;
            }
            (Shape::Unpacked, _) => {
                let lsb = first.inputs[0].part.lsb | (16 * u32::from(self.is_high(Role::Src0, 0)));
                let register = self.binder.vector(Role::Vdst, 2)?;
                for (step, computation) in (0..).zip([&mut first, &mut second]) {
                    computation.inputs[0].part = Part::element(lsb / 8 + u32::from(step), 8);
                    computation.output = whole(register + step);
                }
            }
            _ if row.quirk == Quirk::Pair => self.pair(&mut first, &mut second),
            (_, Some(operation)) if row.quirk == Quirk::ChosenByVcc => {
                first.lanes = Which::WithVcc(false);
                second = Computation { operation, lanes: Which::WithVcc(true), ..first };
            }
            (_, Some(operation)) if self.binder.instruction.operand(Role::Sdst).is_some() => {
                let output =
                    Output::Mask { first: self.binder.scalar(Role::Sdst)?, also_exec: false };
                let finish = Finish::default();
                second = Computation { operation, output, finish, result: Type::U32, ..first };
            }
            _ => return Ok(vec![first]),
        }
        Ok(vec![first, second])
    }

    fn with_output(&self, output: Output) -> Result<Computation, Refusal> {
        let Meaning { row, result, sources, packed, element, .. } = self.meaning;
        let binder = self.binder;
        let finish = Finish {
            omod: binder.modifier(Modifier::Omod),
            clamps: binder.instruction.flag(Modifier::Clamp),
        };
        if finish.clamps && matches!(result, Type::U64 | Type::I64) {
            return Err(Refusal::Form);
        }
        let mut inputs = [Input::constant(0); 3];
        for (index, input) in inputs.iter_mut().enumerate() {
            *input = self.input(SOURCES[index], index, sources[index])?;
        }
        let element = element | binder.modifier(Modifier::ByteSel);
        if element != 0 {
            let bits = sources[0].bits();
            inputs[0].part = Part::element(element + inputs[0].part.lsb / bits, bits);
        }
        let mut computation = Computation {
            operation: row.value,
            inputs,
            within: None,
            result,
            output,
            finish,
            rounding: row.rounding,
            quirk: row.quirk,
            packed,
            immediate: binder.modifier(Modifier::Bitop3),
            is_comparison: false,
            lanes: Which::All,
        };
        match row.quirk {
            Quirk::LanesBelow(half) => computation.inputs[2].reading = Reading::LanesBelow(half),
            Quirk::Dot(_) => self.dot(&mut computation)?,
            _ => {}
        }
        Ok(computation)
    }

    fn single(&self) -> Result<Computation, Refusal> {
        self.with_output(match self.meaning.is_scalar {
            true => Output::Scalar {
                number: self.binder.scalar(Role::Sdst)?,
                part: Part::WHOLE,
                rest: Rest::Zeros,
            },
            false => self.vector_output(Role::Vdst, RESULT_BIT)?,
        })
    }

    /// Whether a 16-bit operand is the upper half of its register.
    fn is_high(&self, role: Role, bit: usize) -> bool {
        let half = self.binder.instruction.operand(role).and_then(|operand| operand.half);
        half.map_or(self.binder.bit(Modifier::OpSel, bit), |half| half == Half::High)
    }

    fn input(&self, role: Role, index: usize, of: Type) -> Result<Input, Refusal> {
        let binder = self.binder;
        let Some(operand) = binder.instruction.operand(role) else { return Ok(Input::constant(0)) };
        if operand.element == Element::LaneMask {
            let place = binder.uniform(role, 1)?;
            return Ok(Input { reading: Reading::Mask, ..Input::plain(place, Type::U32) });
        }
        // Such as the amount of a 64-bit shift.
        let of = if of.bits() == 64 && operand.dwords < 2 { Type::U32 } else { of };
        let mut input = Input::plain(binder.place(operand, of.bits().div_ceil(32) as u8)?, of);
        if let (Value::Literal(bits), Type::I64) = (operand.value, of) {
            input.place = Place::Constant(Type::I32.extend(bits));
        }
        let selector = [Modifier::Src0Sel, Modifier::Src1Sel].get(index).copied();
        if let Some(selector) = selector.and_then(|it| binder.instruction.modifier(it)) {
            input.part = Part::selected(selector, operand.sext);
        } else if of.bits() == 16
            && self.is_high(role, if operand.written { RESULT_BIT } else { index })
        {
            input.part = Part::element(1, 16);
        }
        input.cleared = if operand.abs { sign_of(of) } else { 0 };
        input.flipped = if operand.neg { sign_of(of) } else { 0 };
        Ok(input)
    }

    fn vector_output(&self, role: Role, bit: usize) -> Result<Output, Refusal> {
        let (binder, result) = (self.binder, self.meaning.result);
        let first = binder.vector(role, result.bits().div_ceil(32) as u8)?;
        if let Some(selector) = binder.instruction.modifier(Modifier::DstSel) {
            let rests = [Rest::Zeros, Rest::Sign, Rest::Kept];
            let rest =
                *rests.get(binder.modifier(Modifier::DstUnused) as usize).ok_or(Refusal::Form)?;
            return Ok(Output::Vector { first, part: Part::selected(selector, false), rest });
        }
        if result.bits() > 16 {
            return Ok(whole(first));
        }
        // GFX9 keeps the other half only for the instructions that came with `op_sel`.
        let has_op_sel = binder.instruction.modifier(Modifier::OpSel).is_some();
        let is_legacy = binder.gpu().has(GFX8) || binder.instruction.name().contains("legacy");
        let keeps = binder.gpu().has(GFX10.onward()) || (has_op_sel && !is_legacy);
        let part = Part::element(self.is_high(role, bit).into(), 16);
        Ok(Output::Vector { first, part, rest: if keeps { Rest::Kept } else { Rest::Zeros } })
    }

    fn comparison(&self, set: Option<u32>, writes_exec: bool) -> Result<Computation, Refusal> {
        let output = match self.binder.instruction.operand(Role::Sdst) {
            _ if self.meaning.is_scalar => {
                Output::Scalar { number: SCC, part: Part::WHOLE, rest: Rest::Zeros }
            }
            _ if writes_exec && self.binder.gpu().has(GFX10.onward()) => {
                Output::Mask { first: EXEC, also_exec: false }
            }
            Some(_) => {
                Output::Mask { first: self.binder.scalar(Role::Sdst)?, also_exec: writes_exec }
            }
            None => Output::Mask { first: VCC, also_exec: writes_exec },
        };
        let mut computation = self.with_output(output)?;
        computation.inputs[2] = Input::constant(set.unwrap_or(0).into());
        if set.is_none() && self.meaning.sources[0].bits() == 16 {
            computation.inputs[1] = self.input(Role::Src1, 1, Type::U16)?;
        }
        Ok(Computation { is_comparison: true, finish: Finish::default(), ..computation })
    }

    fn packed_half(&self, half: usize) -> Result<Computation, Refusal> {
        let binder = self.binder;
        let of = self.meaning.result;
        let is_wide = of.bits() == 32;
        let first = binder.vector(Role::Vdst, 1 + u8::from(is_wide))?;
        let output = match is_wide {
            true => whole(first + half as u16),
            false => {
                Output::Vector { first, part: Part::element(half as u32, 16), rest: Rest::Kept }
            }
        };
        let mut computation = self.with_output(output)?;
        let (selects, negates) =
            [(Modifier::OpSel, Modifier::NegLo), (Modifier::OpSelHi, Modifier::NegHi)][half];
        // `v_pk_mov_b32` takes one half from each source, and `op_sel` chooses both.
        let is_move = is_wide && !of.is_float();
        for (index, input) in computation.inputs.iter_mut().enumerate() {
            if binder.instruction.operand(SOURCES[index]).is_none() {
                continue;
            }
            let selects =
                binder.instruction.modifier(if is_move { Modifier::OpSel } else { selects });
            let is_high = selects.map_or(half == 1, |bits| bits >> index & 1 != 0);
            if is_wide {
                input.place = binder.source(SOURCES[index], 1 + u8::from(is_high))?;
                input.reading = if is_high { Reading::Second } else { Reading::Whole };
            } else {
                input.part = Part::element(is_high.into(), 16);
            }
            input.flipped =
                if of.is_float() && binder.bit(negates, index) { sign_of(of) } else { 0 };
        }
        if is_move {
            computation.inputs[0] = computation.inputs[half];
        }
        Ok(computation)
    }

    fn mixed(
        &self,
        mut computation: Computation,
        half: Option<u8>,
    ) -> Result<Computation, Refusal> {
        let binder = self.binder;
        for (index, input) in computation.inputs.iter_mut().enumerate() {
            let of = if binder.bit(Modifier::OpSelHi, index) { Type::F16 } else { Type::F32 };
            *input = self.input(SOURCES[index], index, of)?;
            if let (Value::Inline(bits), Element::F16, Type::F32) = {
                let operand = binder.operand(SOURCES[index])?;
                (operand.value, operand.element, of)
            } && bits >> 10 != 0
                && bits >> 16 == 0
            {
                input.place = Place::Constant(widened_constant(bits));
            }
            input.cleared |= if binder.bit(Modifier::NegHi, index) { sign_of(of) } else { 0 };
            input.flipped |= if binder.bit(Modifier::NegLo, index) { sign_of(of) } else { 0 };
        }
        if let (Some(half), Output::Vector { first, .. }) = (half, computation.output) {
            computation.within = Some(Type::F32);
            computation.output =
                Output::Vector { first, part: Part::element(half.into(), 16), rest: Rest::Kept };
        }
        Ok(computation)
    }

    /// Two conversions that fill a register, or with 8-bit results a half of one.
    fn pair(&self, low: &mut Computation, high: &mut Computation) {
        let bits = self.meaning.result.bits();
        let start = if bits == 8 && self.is_high(Role::Vdst, RESULT_BIT) { 2 } else { 0 };
        let sources = low.inputs;
        for (index, computation) in [low, high].into_iter().enumerate() {
            computation.inputs = [sources[index], Input::constant(0), Input::constant(0)];
            if let Output::Vector { part, rest, .. } | Output::Scalar { part, rest, .. } =
                &mut computation.output
            {
                (*part, *rest) = (Part::element(start + index as u32, bits), Rest::Kept);
            }
        }
    }

    fn dot(&self, computation: &mut Computation) -> Result<(), Refusal> {
        let binder = self.binder;
        let is_packed = binder.instruction.modifier(Modifier::OpSelHi).is_some();
        let has_halves = computation.packed[0].bits() == 16;
        let is_crossed = binder.modifier(Modifier::OpSel) & 3 != 0
            || binder.modifier(Modifier::OpSelHi) & 3 != 3;
        if is_packed && has_halves && is_crossed && !binder.instruction.is(Class::DUAL) {
            return Err(Refusal::Form);
        }
        for index in 0..2 {
            let (input, of) = (&mut computation.inputs[index], &mut computation.packed[index]);
            let [low, high] = [Modifier::NegLo, Modifier::NegHi].map(|it| binder.bit(it, index));
            if of.is_float() {
                input.cleared |= input.cleared >> 16;
                input.flipped |= input.flipped >> 16 | u32::from(low) << 15 | u32::from(high) << 31;
            } else if low && binder.instruction.name().contains("_iu") {
                *of = Type::Signed(of.bits() as u8);
            }
        }
        if computation.result.is_float() && binder.bit(Modifier::NegLo, 2) {
            computation.inputs[2].flipped |= sign_of(computation.result);
        }
        Ok(())
    }
}

fn whole(first: u16) -> Output {
    Output::Vector { first, part: Part::WHOLE, rest: Rest::Zeros }
}

/// An inline constant takes the type that `op_sel_hi` gives its source.
fn widened_constant(half: u64) -> u64 {
    const ONE_OVER_TAU: (u64, u64) = (0x3118, 0x3e22_f983);
    if half == ONE_OVER_TAU.0 {
        ONE_OVER_TAU.1
    } else {
        (Type::F16.value(half) as f32).to_bits().into()
    }
}
