//! A fault's words, and the fields that logic reads.

use crate::register::fault::*;
use crate::register::rows::TO_GFX8;
use crate::register::{Handle, Register};
use crate::target::cap::{AMDGCN, GFX9, GFX12};

/// A word's place here, from 1, is its id in links. Add to the end only.
#[rustfmt::skip]
pub static WORDS: &[&Register] = &[
    &VM_CONTEXT1, &MCCLIENT, &VM_L2, &VM_L2_MEDIA, &GCVM_L2, &MMVM_L2, &GRBM_STATUS,
    &ADDRESS_LO, &ADDRESS_HI, &REASON, &HSA_STATUS, &SQ_INTERRUPT, &RING_TIMEOUT, &COMMAND_ERROR, &REPEATS,
];

const HUBS: &[&Register] = &[&VM_L2, &GCVM_L2, &MMVM_L2];
pub const STATUSES: &[&Register] = &[&VM_CONTEXT1, &VM_L2, &GCVM_L2, &MMVM_L2];

const fn in_hub(name: &'static str) -> Handle {
    Handle::in_any(HUBS, name, GFX9.to(GFX12))
}

const fn own(register: &'static Register, name: &'static str) -> Handle {
    Handle::new(register, name, AMDGCN)
}

pub const MORE_FAULTS: Handle = in_hub("MORE_FAULTS");
pub const WALKER_ERROR: Handle = in_hub("WALKER_ERROR");
pub const PERMISSION_FAULTS: Handle = in_hub("PERMISSION_FAULTS");
pub const CID: Handle = in_hub("CID");
pub const RW: Handle = in_hub("RW");
pub const FED: Handle = Handle::in_any(HUBS, "FED", GFX9);
pub const ATOMIC: Handle = Handle::in_any(STATUSES, "ATOMIC", GFX9.to(GFX12));
pub const VMID: Handle = Handle::in_any(STATUSES, "VMID", AMDGCN);
pub const PROTECTIONS: Handle = Handle::new(&VM_CONTEXT1, "PROTECTIONS", TO_GFX8);
pub const OLD_CLIENT: Handle = Handle::new(&VM_CONTEXT1, "MEMORY_CLIENT_ID", TO_GFX8);
pub const OLD_RW: Handle = Handle::new(&VM_CONTEXT1, "MEMORY_CLIENT_RW", TO_GFX8);
pub const ADDRESS: &[Handle] = &[own(&ADDRESS_LO, "ADDRESS_LO"), own(&ADDRESS_HI, "ADDRESS_HI")];
pub const RING: Handle = own(&RING_TIMEOUT, "RING");
pub const UNFINISHED: Handle = own(&RING_TIMEOUT, "UNFINISHED");
pub const WAVE_LAUNCHER_BUSY: Handle = Handle::new(&GRBM_STATUS, "SPI_BUSY", AMDGCN);
pub const ACTIVE: Handle = Handle::new(&GRBM_STATUS, "GUI_ACTIVE", AMDGCN);
