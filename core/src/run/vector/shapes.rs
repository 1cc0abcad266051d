//! The computations that an instruction of each shape comes to.

use super::binding::{Binding, RESULT_BIT, SOURCES, sign_of, whole};
use super::computation::{Computation, Finish, Output, Rest, Which};
use super::input::{Input, Part, Reading};
use super::meaning::{Meaning, Shape};
use super::row::Quirk;
use crate::isa::{Element, Modifier, Role, Value};
use crate::number::Type;
use crate::run::binder::{Place, Refusal};
use crate::run::state::register::{EXEC, SCC, VCC};
use crate::target::cap::GFX10;

impl Binding<'_> {
    pub fn computations(&self) -> Result<Vec<Computation>, Refusal> {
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
                // LLVM lists no accumulator for it.
                if binder.instruction.name() != "v_pk_fmac_f16" {
                    continue;
                }
                *input = Input::plain(Place::Vector(first), of);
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
            if binder.bit(negates, index) {
                input.flipped = of.is_float().then(|| sign_of(of)).ok_or(Refusal::Form)?;
            }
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
            let operand = binder.operand(SOURCES[index])?;
            if let (Value::Inline(bits), Element::F16, Type::F32) =
                (operand.value, operand.element, of)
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
}

/// An inline constant takes the type that `op_sel_hi` gives its source.
fn widened_constant(bits: u64) -> u64 {
    const ONE_OVER_TAU: u64 = 0x3118;
    match bits {
        ONE_OVER_TAU => 0x3e22_f983,
        0x400..=0xffff => (Type::F16.value(bits) as f32).to_bits().into(),
        whole_number => whole_number,
    }
}
