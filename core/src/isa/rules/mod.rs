//! What LLVM's assembler demands of an instruction as a whole. The decoder does not ask for it.

mod bus;
mod pair;

use super::class::Class;
use super::instruction::Instruction;
use super::modifier::Modifier;
use super::operand::{Element, Operand, Role, Value};
use crate::diagnostic::Diagnostic;
use crate::target::cap::GFX12;

pub fn check(instruction: &Instruction) -> Result<(), Diagnostic> {
    if instruction.is(Class::IMAGE) {
        return channels(instruction);
    }
    if !instruction.is(Class::VALU) {
        return Ok(());
    }
    bus::check(instruction)?;
    match instruction.halves() {
        Some(halves) => pair::check(halves),
        None if instruction.is(Class::MFMA) => accumulator(instruction),
        None if instruction.is(Class::PACKED) => packed_scalars(instruction),
        None => Ok(()),
    }
}

impl Instruction {
    /// A warning for a modifier that llvm-mc calls an error, though it goes on to write its bit.
    pub fn reported_by_llvm(&self) -> Option<Diagnostic> {
        let slot = self
            .opcode
            .form
            .slots
            .iter()
            .find(|slot| slot.reported && slot.get(&self.words) != 0)?;
        let message = format!(
            "llvm-mc says that `{}` is not supported here, and fails, though it writes these bytes",
            slot.name
        );
        Some(Diagnostic::warning("unsupported-modifier", message))
    }
}

fn invalid(message: impl Into<String>) -> Result<(), Diagnostic> {
    Err(Diagnostic::error("invalid-operand", message))
}

fn channels(image: &Instruction) -> Result<(), Diagnostic> {
    match image.modifier(Modifier::Dmask) {
        Some(mask) if image.is(Class::ATOMIC) && !matches!(mask, 1 | 3 | 15) => {
            invalid("an atomic's dmask must be 0x1, 0x3 or 0xf")
        }
        Some(mask) if image.opcode.form.image.gather && !mask.is_power_of_two() => {
            invalid("a gather's dmask must choose one channel")
        }
        _ => Ok(()),
    }
}

fn accumulator(matrix: &Instruction) -> Result<(), Diagnostic> {
    let registers = |role| matrix.operand(role)?.registers();
    let (Some(result), Some(added)) = (registers(Role::Vdst), registers(Role::Src2)) else {
        return Ok(());
    };
    let overlaps = result.file == added.file
        && (1..result.count.into()).contains(&result.first.abs_diff(added.first));
    // LLVM does not check those whose sources come in several sizes.
    let is_checked = result.count > 4 && !matrix.name().ends_with("f8f6f4");
    match overlaps && is_checked {
        true => {
            invalid(format!("{added} must be the same as the result, {result}, or apart from it"))
        }
        false => Ok(()),
    }
}

/// From GFX12, both halves of a packed 32-bit operation read an operand's first SGPR.
fn packed_scalars(packed: &Instruction) -> Result<(), Diagnostic> {
    let is_scalar = |source: Operand| {
        let is_register = match source.value {
            Value::Registers(registers) => !registers.file.is_vector(),
            value => matches!(value, Value::Null | Value::Source(_)),
        };
        source.element == Element::F32x2 && is_register
    };
    let high = [Modifier::OpSel, Modifier::OpSelHi]
        .iter()
        .fold(0, |high, &it| high | packed.modifier(it).unwrap_or(0));
    for (index, role) in [Role::Src0, Role::Src1, Role::Src2].into_iter().enumerate() {
        if packed.gpu().has(GFX12.onward())
            && high >> index & 1 == 1
            && packed.operand(role).is_some_and(is_scalar)
        {
            return invalid(format!(
                "source {index} is scalar, so its op_sel and op_sel_hi must be 0"
            ));
        }
    }
    Ok(())
}
