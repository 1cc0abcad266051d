//! A kernel with some of its resources changed, as it would be after a rebuild.

use super::Limiter;
use super::demand::{required_demand, set_demand};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Origin, Runtime, Usage};
use crate::kernel::Resources;
use crate::kinds::config::{self, Program};
use crate::register::fields;
use crate::residency::{Demand, MAX_SGPRS, MAX_WORKGROUP_SIZE, SizeBasis};
use crate::target::{Target, cap};

/// What to change in a program. `None` keeps what it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// VGPRs in use, without the AGPRs.
    pub vgprs: Option<u32>,
    /// AGPRs in use.
    pub agprs: Option<u32>,
    /// SGPRs in use, with VCC and the other special ones.
    pub sgprs: Option<u32>,
    /// The LDS that the compiler knows of.
    pub lds_bytes: Option<u32>,
    /// The LDS that a dispatch adds.
    pub launch_lds_bytes: Option<u32>,
    /// Work-items in a workgroup.
    pub workgroup_size: Option<u32>,
    /// 32 or 64.
    pub wave_size: Option<u32>,
    /// Whether each workgroup stays on one compute unit.
    pub cu_mode: Option<bool>,
}

fn within(what: &str, value: u32, least: u32, most: u32) -> Result<u32, Diagnostic> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let error = Diagnostic::error("out-of-range", format!("{what} cannot be {value}"));
    Err(error.help(format!("use {least} to {most}")))
}

/// The changed program. Where metadata says what its code uses, and the change needs the
/// compiler, its register counts are padded anew.
pub fn changed(original: &Document, changes: &Changes) -> Result<Document, Diagnostic> {
    let mut document = original.clone();
    let before = required_demand(&document)?;
    if let Some(size) = changes.workgroup_size {
        within("the workgroup size", size, 1, MAX_WORKGROUP_SIZE)?;
    }
    changes.set_modes(&mut document)?;
    if let Some(bytes) = changes.lds_bytes {
        let field = document.lds_field().unwrap_or(fields::LDS_SIZE);
        document.set_amount(field, bytes)?;
    }
    let forbidden_size = changes.workgroup_size.filter(|&size| !allows_size(&before, size));
    if forbidden_size.is_some() {
        document.context.workgroup_size = forbidden_size;
    }
    let at_launch_only =
        Changes { launch_lds_bytes: None, workgroup_size: None, ..*changes } == Changes::default();
    if !at_launch_only || forbidden_size.is_some() {
        changes.set_registers(&mut document, original)?;
    }
    if let Some(size) = changes.workgroup_size {
        set_demand(&mut document, Limiter::Workgroup, size)?;
    }
    if let Some(bytes) = changes.launch_lds_bytes {
        document.context.set_launch_lds(bytes);
    }
    Ok(document)
}

impl Changes {
    fn set_modes(&self, document: &mut Document) -> Result<(), Diagnostic> {
        if let Some(lanes) = self.wave_size {
            document.gpu().require_wave_size(lanes)?;
            document.mend(fields::WAVE32, u32::from(lanes == 32));
            document.adjust(|document| document.set_wave_size(Some(lanes)));
        }
        if let Some(cu_mode) = self.cu_mode {
            document.put(fields::WGP_MODE, u32::from(!cu_mode));
        }
        Ok(())
    }

    fn set_registers(
        &self,
        document: &mut Document,
        original: &Document,
    ) -> Result<(), Diagnostic> {
        let gpu = document.gpu();
        let stated = original
            .context
            .usage
            .filter(|usage| usage.origin == Origin::Metadata && original.is_kernel());
        if stated.is_none() && self.vgprs.or(self.agprs).or(self.sgprs).is_none() {
            return Ok(());
        }
        let (had_vgprs, had_agprs) = Resources::of(original).split.unwrap_or_default();
        let most_vgprs = if gpu.has(cap::AGPRS) { 256 } else { gpu.family.addressable_vgprs };
        let most_agprs = if gpu.has(cap::AGPRS) { 256 } else { 0 };
        let vgprs = self.vgprs.map_or(Ok(had_vgprs), |n| within("VGPRs", n, 0, most_vgprs))?;
        let agprs = self.agprs.map_or(Ok(had_agprs), |n| within("AGPRs", n, 0, most_agprs))?;

        let mut wanted = required_demand(document)?;
        wanted.vgprs = gpu.total_vgprs(vgprs, agprs);
        if let Some(sgprs) = self.sgprs {
            wanted.sgprs = within("SGPRs", sgprs, 0, MAX_SGPRS)?;
        } else if let Some(usage) = stated {
            wanted.sgprs = usage.sgprs;
        }
        // A count of the old code's operands says nothing of the new code.
        document.context.usage =
            stated.map(|usage| Usage { vgprs: wanted.vgprs, agprs, sgprs: wanted.sgprs, ..usage });
        if self.vgprs.or(self.agprs).is_some() {
            document.context.spilled_vgprs = None;
        }
        if stated.is_some() {
            wanted = wanted.padded(gpu);
        }
        set_demand(document, Limiter::Vgprs, wanted.vgprs)?;
        document.write_nearest(fields::ACCUM_OFFSET, vgprs);
        set_demand(document, Limiter::Sgprs, wanted.sgprs)
    }
}

/// The kernel with its register counts padded anew, and nothing else changed.
pub fn rebuild(original: &Document) -> Result<Document, Diagnostic> {
    let mut document = original.clone();
    Changes::default().set_registers(&mut document, original)?;
    Ok(document)
}

/// Whether the kernel can be launched at `size` as it is built.
fn allows_size(demand: &Demand, size: u32) -> bool {
    match demand.workgroup_size_is {
        SizeBasis::Required => size == demand.workgroup_size,
        SizeBasis::Largest => size <= demand.workgroup_size,
        SizeBasis::Given | SizeBasis::Assumed => true,
    }
}

/// A compute kernel under HSA that takes these amounts, and no others.
pub fn of_counts(target: Target, counts: &Changes) -> Result<Document, Diagnostic> {
    let gpu = target.gpu;
    if !gpu.has(cap::AMDGCN) {
        let message = format!("occupancy is not modelled for {}, only from GFX6 on", gpu.name);
        return Err(Diagnostic::error("unknown-target", message));
    }
    let mut program = Program {
        vgprs: counts.vgprs.unwrap_or(0),
        agprs: counts.agprs.unwrap_or(0),
        sgprs: counts.sgprs.unwrap_or(0),
        lds_bytes: counts.lds_bytes.unwrap_or(0),
        wave_size: counts.wave_size,
        cu_mode: counts.cu_mode.unwrap_or(false),
        workgroup_size: counts.workgroup_size,
        ..Program::default()
    };
    // Metadata, and so the `vgprs` of `inspect --json`, has one count for both kinds.
    if counts.agprs.is_none() && gpu.has(cap::UNIFIED_VGPRS) && (257..=512).contains(&program.vgprs)
    {
        program.agprs = program.vgprs - 256;
        program.vgprs = 256;
    }
    let mut stream = config::of_counts(target, &program)?;
    stream.context.runtime = Runtime::Hsa;
    stream.context.launch_lds_bytes = counts.launch_lds_bytes.unwrap_or(0);
    Ok(stream)
}
