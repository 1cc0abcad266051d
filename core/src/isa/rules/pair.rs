//! The two halves of a VOPD pair read their VGPRs at once, so from different banks.

use crate::diagnostic::Diagnostic;
use crate::isa::format::Format;
use crate::isa::instruction::Instruction;
use crate::isa::operand::{Registers, Role};
use crate::target::cap::{GFX12, GFX125};

fn numbers(registers: Registers) -> std::ops::Range<u16> {
    registers.first..registers.first + u16::from(registers.count)
}

pub fn check([x, y]: [Instruction; 2]) -> Result<(), Diagnostic> {
    let vgprs =
        |half: &Instruction, role| half.operand(role)?.registers().filter(|it| it.file.is_vector());
    let both = |role| vgprs(&x, role).zip(vgprs(&y, role));
    if let Some((first, second)) = both(Role::Vdst)
        && numbers(first).any(|number| numbers(second).contains(&number))
    {
        let message =
            format!("the results of a pair must be apart, and {first} and {second} are not");
        return Err(Diagnostic::error("invalid-operand", message));
    }
    // The second of two moves reads through another port.
    if x.gpu().has(GFX12.onward()) && [x.name(), y.name()] == ["v_dual_mov_b32"; 2] {
        return Ok(());
    }
    // LLVM 22 checks no banks for this one.
    if x.opcode.format == Format::Vopd3 && x.name() == "v_dual_dot2acc_f32_bf16" {
        return Ok(());
    }
    let last_banks = if x.opcode.format == Format::Vopd3 { 4 } else { 2 };
    for (role, banks) in [(Role::Src0, 4), (Role::Src1, 4), (Role::Src2, last_banks)] {
        let Some((first, second)) = both(role) else { continue };
        let is_shared = x.gpu().has(GFX125) && first == second;
        if !is_shared && numbers(first).any(|a| numbers(second).any(|b| a % banks == b % banks)) {
            let message = format!(
                "{first} and {second} are in the same VGPR bank, so a pair cannot read both"
            );
            let help = format!("their numbers must differ modulo {banks}");
            return Err(Diagnostic::error("register-bank", message).help(help));
        }
    }
    Ok(())
}
