//! What every register of a wave has in common.

use crate::bits::Field;
use crate::register::Register;
use crate::target::cap::{Cap, GFX6, GFX12, GFX125};

/// The GPUs whose wave state is public. Each generation rearranges it, so none inherits it.
pub const PUBLIC: Cap = GFX6.to(GFX125);
pub const ALL_GFX12: Cap = GFX12.to(GFX125);

pub const fn register(
    name: &'static str,
    title: &'static str,
    on: Cap,
    fields: &'static [&'static [Field]],
) -> Register {
    Register { name, title, on: on.and(PUBLIC), width: 32, addresses: &[], fields }
}
