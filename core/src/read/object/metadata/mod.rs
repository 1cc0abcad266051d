//! What the compiler recorded about each kernel, in any of its three notations.

pub mod hsa;
pub mod hsa_v2;
pub mod msgpack;
pub mod pal;
mod pal_named;

use std::sync::Arc;

pub use hsa::ArgumentLists;

use super::source::{Result, damaged};
use crate::document::{Argument, Document, Origin};
use crate::kernel::lint::loader::Standing;
use crate::limits::files::{ARGUMENTS, KERNELS_PER_OBJECT};
use crate::residency::SizeBasis;
use crate::target::cap;

/// One kernel's metadata. What the file leaves out is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    /// On the gfx90a family, this counts the AGPRs too.
    pub vgprs: Option<u32>,
    pub agprs: Option<u32>,
    pub sgprs: Option<u32>,
    pub vgpr_spills: Option<u32>,
    pub sgpr_spills: Option<u32>,
    pub lds_bytes: Option<u32>,
    pub scratch_bytes: Option<u32>,
    pub kernarg_bytes: Option<u32>,
    pub wave_size: Option<u32>,
    pub max_workgroup_size: Option<u32>,
    /// The one size that the kernel may be launched with, all dimensions multiplied.
    pub required_workgroup_size: Option<u32>,
    /// Shared, since a library's kernels have few distinct signatures.
    pub arguments: Option<Arc<[Argument]>>,
    pub standing: Standing,
}

impl Metadata {
    /// What a document knows beyond its bits.
    pub(super) fn of(document: &Document) -> Metadata {
        let context = &document.context;
        let usage = context.usage.filter(|usage| usage.origin == Origin::Metadata);
        let is_largest = context.workgroup_size_is == SizeBasis::Largest;
        Metadata {
            vgprs: usage.map(|usage| usage.vgprs),
            agprs: usage.map(|usage| usage.agprs).filter(|_| document.gpu().has(cap::AGPRS)),
            sgprs: usage.map(|usage| usage.sgprs),
            vgpr_spills: context.usage.map(|usage| usage.spilled_vgprs),
            sgpr_spills: context.usage.map(|usage| usage.spilled_sgprs),
            wave_size: document.told_wave_size(),
            max_workgroup_size: context.workgroup_size,
            required_workgroup_size: context.workgroup_size.filter(|_| !is_largest),
            arguments: Some(context.arguments.as_slice().into()),
            ..Metadata::default()
        }
    }

    /// The most work-items that a workgroup can have.
    pub fn workgroup_size(&self) -> Option<u32> {
        let stated = |size: Option<u32>| size.filter(|&size| size > 0);
        stated(self.required_workgroup_size).or(stated(self.max_workgroup_size))
    }

    /// Where [`Metadata::workgroup_size`] comes from.
    pub fn workgroup_size_is(&self) -> SizeBasis {
        match self.workgroup_size() {
            None => SizeBasis::Given,
            size if size == self.required_workgroup_size => SizeBasis::Required,
            Some(_) => SizeBasis::Largest,
        }
    }

    fn require_dimension(&mut self, size: Option<u32>) {
        let so_far = self.required_workgroup_size.unwrap_or(1);
        self.required_workgroup_size = Some(so_far.saturating_mul(size.unwrap_or(1)));
    }
}

fn add_kernel<T>(kernels: &mut Vec<T>, kernel: T) -> Result<()> {
    if kernels.len() == KERNELS_PER_OBJECT {
        damaged!("the metadata lists more than {KERNELS_PER_OBJECT} kernels");
    }
    kernels.push(kernel);
    Ok(())
}

fn add_argument(arguments: &mut Vec<Argument>, argument: Argument) -> Result<()> {
    if arguments.len() == ARGUMENTS {
        damaged!("the metadata gives a kernel more than {ARGUMENTS} arguments");
    }
    arguments.push(argument);
    Ok(())
}
