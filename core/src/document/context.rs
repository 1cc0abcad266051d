//! What a document knows beyond its bits.

use crate::residency::SizeBasis;

/// Counts as they were typed. Fields round them, so each is shown only while it still encodes to
/// the current bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Typed {
    pub vgprs: Option<u32>,
    /// Without the special registers in a descriptor, with them in a stream.
    pub sgprs: Option<u32>,
    pub reserve_vcc: Option<bool>,
    pub reserve_flat_scratch: Option<bool>,
    pub lds_bytes: Option<u32>,
    pub scratch_bytes: Option<u32>,
}

/// Facts about the kernel from its source or its metadata.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Context {
    pub workgroup_size: Option<u32>,
    pub workgroup_size_is: SizeBasis,
    /// The LDS that a dispatch adds to the kernel's own.
    pub launch_lds_bytes: u32,
    pub usage: Option<Usage>,
    pub arguments: Vec<Argument>,
}

/// What one lane gives a buffer instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    /// `None` for an instruction without `idxen`.
    pub index: Option<u32>,
    /// The offset VGPR plus the instruction's constant.
    pub offset: u32,
    /// The SGPR operand.
    pub soffset: u32,
    pub lane: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Counted from register operands: `sgprs` leaves the special registers out.
    #[default]
    Source,
    /// As the compiler stated them: `sgprs` includes the special registers, and on a unified file
    /// `vgprs` includes the AGPRs.
    Metadata,
}

/// The registers that the code really uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub origin: Origin,
    pub vgprs: u32,
    pub agprs: u32,
    pub sgprs: u32,
    pub vcc: bool,
    pub spilled_vgprs: u32,
    pub spilled_sgprs: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Argument {
    pub offset: u32,
    pub size: u32,
    /// The metadata's value kind, such as `global_buffer`.
    pub kind: String,
    /// Empty when the metadata has none.
    pub name: String,
}
