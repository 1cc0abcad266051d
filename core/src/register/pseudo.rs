//! Words that LLVM makes up, and that never reach the hardware.

use super::Register;
use crate::bits::{field, flag};
use crate::target::cap::{ALL, AMDGCN};

pub static REGISTERS: &[&Register] = &[&SPILLED_SGPRS, &SPILLED_VGPRS, &SI_INSTR_FLAGS];

/// Numbers this small are everywhere, so they do not show that something is an address.
pub const HIGHEST_ADDRESS: u32 = 0x8;

#[rustfmt::skip]
pub static SPILLED_SGPRS: Register = Register {
    name: "SPILLED_SGPRS",
    title: "A statistic for the driver, not a register",
    on: AMDGCN,
    width: 32,
    addresses: &[(AMDGCN, 0x4)],
    fields: &[&[field("SPILLED_SGPRS", 31, 0, "Spilled SGPRs", "How many scalar values did not fit in SGPRs. They are kept in the lanes of a VGPR, or in scratch.")]],
};

#[rustfmt::skip]
pub static SPILLED_VGPRS: Register = Register {
    name: "SPILLED_VGPRS",
    title: "A statistic for the driver, not a register",
    on: AMDGCN,
    width: 32,
    addresses: &[(AMDGCN, 0x8)],
    fields: &[&[field("SPILLED_VGPRS", 31, 0, "Spilled VGPRs", "How many vector values did not fit in VGPRs, and went to scratch memory.")]],
};

#[rustfmt::skip]
pub static SI_INSTR_FLAGS: Register = Register {
    name: "SIInstrFlags",
    title: "How LLVM of 2013 marked its own instructions; it never reaches a GPU",
    on: ALL,
    width: 32,
    addresses: &[],
    fields: &[&[
        flag("VM_CNT", 0, "Counts vector memory", "The instruction raises the vector memory counter, so the compiler must wait before using its result."),
        flag("EXP_CNT", 1, "Counts exports", "The instruction raises the export counter."),
        flag("LGKM_CNT", 2, "Counts LDS and scalar", "The instruction raises the counter of LDS, GDS, constant and message operations."),
        flag("MIMG", 3, "Image instruction", "The instruction reads or writes an image."),
        flag("SMRD", 4, "Scalar load", "The instruction is a scalar memory read."),
        flag("VOP1", 5, "VOP1", "A vector instruction with one source."),
        flag("VOP2", 6, "VOP2", "A vector instruction with two sources."),
        flag("VOP3", 7, "VOP3", "A vector instruction in the long encoding, with up to three sources."),
        flag("VOPC", 8, "VOPC", "A vector comparison."),
        flag("SALU", 9, "Scalar ALU", "A scalar arithmetic instruction."),
    ]],
};
