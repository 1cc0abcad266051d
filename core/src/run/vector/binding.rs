//! An instruction's operands and modifiers, as the inputs and outputs of its computations.

use super::computation::{Computation, Finish, Output, Rest, Which};
use super::input::{Input, Part, Reading};
use super::meaning::Meaning;
use super::row::Quirk;
use crate::isa::{Element, Half, Modifier, Role, Value};
use crate::number::Type;
use crate::run::binder::{Binder, Place, Refusal};
use crate::target::cap::{GFX8, GFX10};

pub const SOURCES: [Role; 3] = [Role::Src0, Role::Src1, Role::Src2];
/// The bit of `op_sel` that is for the result.
pub const RESULT_BIT: usize = 3;

pub fn sign_of(of: Type) -> u32 {
    1 << ((of.bits() - 1) % 32)
}

pub struct Binding<'a> {
    pub binder: Binder<'a>,
    pub meaning: Meaning,
}

impl Binding<'_> {
    pub fn with_output(&self, output: Output) -> Result<Computation, Refusal> {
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

    pub fn single(&self) -> Result<Computation, Refusal> {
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
    pub fn is_high(&self, role: Role, bit: usize) -> bool {
        let half = self.binder.instruction.operand(role).and_then(|operand| operand.half);
        half.map_or(self.binder.bit(Modifier::OpSel, bit), |half| half == Half::High)
    }

    pub fn input(&self, role: Role, index: usize, of: Type) -> Result<Input, Refusal> {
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

    pub fn vector_output(&self, role: Role, bit: usize) -> Result<Output, Refusal> {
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

    fn dot(&self, computation: &mut Computation) -> Result<(), Refusal> {
        let binder = self.binder;
        let is_packed = binder.instruction.modifier(Modifier::OpSelHi).is_some();
        let has_halves = computation.packed[0].bits() == 16;
        let is_crossed = binder.modifier(Modifier::OpSel) & 3 != 0
            || binder.modifier(Modifier::OpSelHi) & 3 != 3;
        if is_packed && has_halves && is_crossed {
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
            } else if low || high {
                return Err(Refusal::Form);
            }
        }
        if computation.result.is_float() && binder.bit(Modifier::NegLo, 2) {
            computation.inputs[2].flipped |= sign_of(computation.result);
        }
        Ok(())
    }
}

pub fn whole(first: u16) -> Output {
    Output::Vector { first, part: Part::WHOLE, rest: Rest::Zeros }
}
