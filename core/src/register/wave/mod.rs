//! The state of a running wave: what `s_getreg` reads, and what debuggers dump.

pub mod dump;
mod modes;
mod place;
mod row;
mod traps;

pub use modes::{MODE, STATE_PRIV, STATUS};
pub use place::{GPR_ALLOC, HW_ID, HW_ID_LEGACY, HW_ID1, HW_ID2, IB_STS, IB_STS2, LDS_ALLOC};
pub use row::PUBLIC;
pub use traps::{EXCP_FLAG_PRIV, EXCP_FLAG_USER, TRAP_CTRL, TRAPSTS};

use super::Register;
use crate::target::Gpu;

pub static REGISTERS: &[&Register] = &[
    &MODE,
    &STATUS,
    &TRAPSTS,
    &HW_ID,
    &GPR_ALLOC,
    &LDS_ALLOC,
    &IB_STS,
    &IB_STS2,
    &HW_ID1,
    &HW_ID2,
    &HW_ID_LEGACY,
    &STATE_PRIV,
    &EXCP_FLAG_PRIV,
    &EXCP_FLAG_USER,
    &TRAP_CTRL,
];

/// Those, and what else a dump holds.
pub static DUMPED: [&Register; REGISTERS.len() + dump::WORDS.len()] = {
    let mut all = [&MODE; _];
    let (registers, others) = all.split_at_mut(REGISTERS.len());
    registers.copy_from_slice(REGISTERS);
    others.copy_from_slice(dump::WORDS);
    all
};

/// The bits of TRAPSTS.EXCP and MODE.EXCP_EN, from the lowest.
pub const EXCEPTIONS: [&str; 9] = [
    "invalid operation",
    "denormal input",
    "float division by zero",
    "overflow",
    "underflow",
    "inexact",
    "integer division by zero",
    "address watch",
    "memory violation",
];

/// The number that `s_getreg` knows each register by. Some share one, on different GPUs.
static IDS: &[(u32, &Register)] = &[
    (1, &MODE),
    (2, &STATUS),
    (3, &TRAPSTS),
    (4, &HW_ID),
    (4, &HW_ID_LEGACY),
    (4, &STATE_PRIV),
    (5, &GPR_ALLOC),
    (6, &LDS_ALLOC),
    (7, &IB_STS),
    (17, &EXCP_FLAG_PRIV),
    (18, &EXCP_FLAG_USER),
    (19, &TRAP_CTRL),
    (23, &HW_ID1),
    (24, &HW_ID2),
    (28, &IB_STS2),
];

pub fn ids(gpu: &Gpu) -> impl Iterator<Item = (u32, &'static Register)> {
    IDS.iter().copied().filter(|(_, register)| gpu.has(register.on))
}

pub fn with_id(gpu: &Gpu, id: u32) -> Option<&'static Register> {
    ids(gpu).find(|&(known, _)| known == id).map(|(_, register)| register)
}

/// As the ISA guides and rocgdb call it.
pub fn short_name(register: &Register) -> &'static str {
    register.name.trim_start_matches("SQ_WAVE_")
}
