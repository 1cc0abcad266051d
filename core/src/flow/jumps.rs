//! Where a jump goes, when the instructions before it compute the address from constants.

use super::step::Step;
use crate::isa::{File, Role, Value};

/// A long branch is `s_getpc_b64`, a few sums and `s_setpc_b64`, with waits between them.
const LONGEST_SEQUENCE: usize = 10;

/// A scalar register's value: a constant, or the low half of the entry's address plus one.
#[derive(Clone, Copy)]
struct Known {
    register: u16,
    value: i32,
    is_address: bool,
}

fn sgpr(step: &Step, role: Role) -> Option<u16> {
    let registers = step.instruction.operand(role)?.registers()?;
    (registers.file == File::Sgpr).then_some(registers.first)
}

fn source(step: &Step, role: Role, known: &[Known]) -> Option<(i32, bool)> {
    match step.instruction.operand(role)?.value {
        Value::Inline(bits) | Value::Literal(bits) => Some((bits as i32, false)),
        _ => {
            let register = sgpr(step, role)?;
            let known = known.iter().find(|known| known.register == register)?;
            Some((known.value, known.is_address))
        }
    }
}

fn result(step: &Step, known: &[Known]) -> Option<(i32, bool)> {
    let sources = || source(step, Role::Src0, known).zip(source(step, Role::Src1, known));
    match step.instruction.name() {
        "s_getpc_b64" | "s_get_pc_i64" => Some((step.end() as i32, true)),
        "s_add_u32" | "s_add_i32" | "s_add_co_u32" | "s_add_co_i32" | "s_add_nc_u64" => {
            sources().map(|(a, b)| (a.0.wrapping_add(b.0), a.1 || b.1))
        }
        "s_sub_u32" | "s_sub_co_u32" => {
            sources().filter(|(_, b)| !b.1).map(|(a, b)| (a.0.wrapping_sub(b.0), a.1))
        }
        "s_abs_i32" => {
            source(step, Role::Src0, known).filter(|a| !a.1).map(|a| (a.0.wrapping_abs(), false))
        }
        _ => None,
    }
}

/// The offset that the last of `steps` jumps to, and the index of the first step that this rests on.
pub fn target(steps: &[Step]) -> Option<(i64, usize)> {
    let (jump, before) = steps.split_last()?;
    if jump.instruction.name() == "s_add_pc_i64" {
        let (distance, _) = source(jump, Role::Src0, &[])?;
        return Some((i64::from(jump.end()) + i64::from(distance), before.len()));
    }
    let reads_pc = |step: &Step| matches!(step.instruction.name(), "s_getpc_b64" | "s_get_pc_i64");
    let between = before.iter().rev().take(LONGEST_SEQUENCE).position(reads_pc)?;
    let first = before.len() - 1 - between;
    let mut known: Vec<Known> = Vec::new();
    for step in &before[first..] {
        let Some(register) = sgpr(step, Role::Sdst) else { continue };
        let result = result(step, &known);
        let size = step.instruction.operand(Role::Sdst)?.dwords;
        known.retain(|known| known.register.wrapping_sub(register) >= size.into());
        known.extend(result.map(|(value, is_address)| Known { register, value, is_address }));
    }
    let (offset, is_address) = source(jump, Role::Src0, &known)?;
    is_address.then_some((offset.into(), first))
}
