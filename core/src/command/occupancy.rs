//! `occupancy`: of some counts, or of a kernel with changes.

use serde::Deserialize;

use super::{Loaded, Request};
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Runtime;
use crate::kernel::Kernel;
use crate::kernel::occupancy::{self, Changes, Occupancy};
use crate::report::{self, ProgramReport, Report};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), group(skip))]
pub struct Options {
    /// VGPRs in use, without AGPRs; or, with no file and no --agprs, the two together
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub vgprs: Option<u32>,
    /// AGPRs in use (CDNA)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub agprs: Option<u32>,
    /// SGPRs in use, with VCC and the other special ones
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub sgprs: Option<u32>,
    /// LDS for each workgroup, as compiled in
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub lds_bytes: Option<u32>,
    /// LDS that the launch adds for each workgroup
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub launch_lds_bytes: Option<u32>,
    /// Work-items in a workgroup [default: the kernel's, or else 256 is assumed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub workgroup_size: Option<u32>,
    /// 32 or 64 [default: the GPU's own]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub wave_size: Option<u32>,
    /// Keep each workgroup on one compute unit (GFX10 and later)
    #[cfg_attr(feature = "cli", arg(long))]
    pub cu_mode: bool,
    /// Leave out the 16 SGPRs that an HSA runtime's trap handler takes from each wave
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_trap_handler: bool,
}

impl Options {
    fn changes(&self) -> Changes {
        let Options {
            vgprs,
            agprs,
            sgprs,
            lds_bytes,
            launch_lds_bytes,
            workgroup_size,
            wave_size,
            ..
        } = *self;
        let cu_mode = self.cu_mode.then_some(true);
        Changes {
            vgprs,
            agprs,
            sgprs,
            lds_bytes,
            launch_lds_bytes,
            workgroup_size,
            wave_size,
            cu_mode,
        }
    }
}

/// With the occupancy before, if the options changed an input's kernel.
pub fn answer(
    options: &Options,
    request: &Request,
    input: Option<&mut Loaded>,
) -> Result<(Report, Option<Occupancy>), Diagnostic> {
    let mut nothing = Loaded::default();
    let (loaded, (mut kernel, before)) = match input {
        Some(loaded) => {
            let kernel = loaded.take_only(&request.filter)?;
            (loaded, changed(kernel, options)?)
        }
        None => {
            let counted = occupancy::of_counts(request.target()?, &options.changes())?;
            (&mut nothing, (Kernel::new(counted), None))
        }
    };
    if options.no_trap_handler {
        kernel.bits.context.runtime = Runtime::Driver;
    }
    Ok((brief_report(kernel, loaded), before))
}

/// With its occupancy before, if anything changed.
fn changed(
    mut kernel: Kernel,
    options: &Options,
) -> Result<(Kernel, Option<Occupancy>), Diagnostic> {
    let is_changed = options.changes() != Changes::default() || options.no_trap_handler;
    let before = occupancy::of(&kernel.bits).filter(|_| is_changed);
    let bits = occupancy::changed(&kernel.bits, &options.changes())?;
    if bits.bytes() != kernel.bits.bytes() {
        // The file around it describes the old one.
        kernel = Kernel::new(bits);
    } else {
        kernel.bits = bits;
    }
    Ok((kernel, before))
}

/// The name, the occupancy, the remarks on the input, and lint's warnings.
fn brief_report(kernel: Kernel, loaded: &mut Loaded) -> Report {
    let name = Some(kernel.bits.name.to_string()).filter(|name| !name.is_empty());
    let program =
        ProgramReport { name, occupancy: occupancy::of(&kernel.bits), ..ProgramReport::default() };
    let reading = &mut loaded.reading;
    reading.target = Some(kernel.target());
    reading.contents = vec![Content::Kernel(kernel)];
    let mut report = report::Lazy::new(reading).head;
    let findings = report.diagnostics.split_off(reading.remarks.len()).into_iter();
    report.diagnostics.extend(findings.filter(|found| found.severity != Severity::Note));
    report.programs = vec![program];
    report
}
