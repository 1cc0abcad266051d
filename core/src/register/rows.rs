//! Shorthands for the tables of dispatch registers, wave state and resources.

use crate::bits::{Field, field};
use crate::target::cap::{AMDGCN, CDNA4, Cap, GFX6, GFX8, GFX9, GFX10, GFX11, GFX12, GFX103};

pub const TO_GFX8: Cap = GFX6.to(GFX8);
/// GFX9 with the CDNA parts that grew from it.
pub const ALL_GFX9: Cap = GFX9.to(CDNA4);
pub const ALL_GFX10: Cap = GFX10.to(GFX103);
pub const ALL_GFX11: Cap = GFX11.onward().without(GFX12.onward());
pub const GFX10_AND_11: Cap = ALL_GFX10.or(ALL_GFX11);
pub const TO_GFX10: Cap = GFX6.to(GFX103);
pub const TO_GFX11: Cap = AMDGCN.without(GFX12.onward());

pub const NAME_ONLY: &str = "Only its name is public.";

/// A field that AMD's tables list, and that no public source explains.
pub const fn unexplained(name: &'static str, msb: u8, lsb: u8) -> Field {
    field(name, msb, lsb, name, NAME_ONLY)
}
