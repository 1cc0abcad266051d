//! What a document knows beyond its bits.

use super::Role;
use crate::residency::SizeBasis;
use std::sync::Arc;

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

/// Facts about a program from its source, its metadata or its launch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Context {
    pub runtime: Runtime,
    pub workgroup_size: Option<u32>,
    pub workgroup_size_is: SizeBasis,
    /// The one shape of workgroup that it may be launched with.
    pub required_shape: Option<[u32; 3]>,
    /// The LDS that a dispatch adds to the kernel's own.
    pub launch_lds_bytes: u32,
    /// There is a sign that a dispatch adds LDS. It counts until a size is given.
    pub expects_launch_lds: bool,
    pub usage: Option<Usage>,
    pub spilled_vgprs: Option<u32>,
    pub spilled_sgprs: Option<u32>,
    /// Shared, since a library's kernels have few distinct signatures.
    pub arguments: Arc<[Argument]>,
}

impl Context {
    /// What a text says, and the rest from what was `known` before.
    pub fn or(self, known: Context) -> Context {
        let mut merged = Context {
            usage: self.usage.or(known.usage),
            spilled_vgprs: self.spilled_vgprs.or(known.spilled_vgprs),
            spilled_sgprs: self.spilled_sgprs.or(known.spilled_sgprs),
            ..known
        };
        if self.workgroup_size.is_some() {
            merged.workgroup_size = self.workgroup_size;
            merged.workgroup_size_is = self.workgroup_size_is;
            merged.required_shape = self.required_shape;
        }
        if !self.arguments.is_empty() {
            merged.arguments = self.arguments;
        }
        merged
    }
    /// Even 0 settles it.
    pub fn set_launch_lds(&mut self, bytes: u32) {
        self.launch_lds_bytes = bytes;
        self.expects_launch_lds = false;
    }
}

/// What launches a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Runtime {
    /// ROCr, under HIP, OpenCL or OpenMP. It gives every kernel a trap handler.
    #[default]
    Hsa,
    /// A graphics driver, whose registers say whether there is one.
    Driver,
}

impl Runtime {
    /// Where nothing else tells.
    pub fn usual_for(role: Role) -> Runtime {
        if role == Role::Kernel { Runtime::Hsa } else { Runtime::Driver }
    }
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
