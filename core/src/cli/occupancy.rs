//! `wavebits occupancy`.

use std::io;
use std::process::ExitCode;

use wavebits::kinds::config::{self, Program};
use wavebits::meaning::occupancy::ASSUMED_WORKGROUP_SIZE;
use wavebits::read::outcome::Outcome;
use wavebits::target::{Target, cap};
use wavebits::{Diagnostic, Report};

use crate::input::{Input, TargetArg};
use crate::output::Output;
use crate::show;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// VGPRs in use, without AGPRs
    #[arg(long, value_name = "N", default_value_t = 0)]
    vgprs: u32,
    /// AGPRs in use (CDNA)
    #[arg(long, value_name = "N", default_value_t = 0)]
    agprs: u32,
    /// SGPRs in use, with VCC and the other special ones
    #[arg(long, value_name = "N", default_value_t = 0)]
    sgprs: u32,
    /// LDS for each workgroup
    #[arg(long, value_name = "N", default_value_t = 0)]
    lds_bytes: u32,
    /// Work-items in a workgroup
    #[arg(long, value_name = "N", default_value_t = ASSUMED_WORKGROUP_SIZE)]
    workgroup_size: u32,
    /// 32 or 64 [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    /// Keep each workgroup on one compute unit (GFX10 and later)
    #[arg(long)]
    cu_mode: bool,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let report = match report(args, args.target.required()) {
        Ok(report) => report,
        Err(error) => return output.refuse(error),
    };
    output.finish(&report, &Input::default(), |out| {
        report.programs[0].occupancy.iter().try_for_each(|found| show::occupancy(out, found, ""))
    })
}

fn report(args: &Args, target: Target) -> Result<Report, Diagnostic> {
    let &Args { vgprs, agprs, sgprs, lds_bytes, workgroup_size, wave_size, cu_mode, .. } = args;
    let gpu = target.gpu;
    if !gpu.has(cap::AMDGCN) {
        return Err(Diagnostic::error(
            "unknown-target",
            format!("occupancy is not modelled for {}, only from GFX6 on", gpu.name),
        ));
    }
    let program =
        Program { vgprs, agprs, sgprs, lds_bytes, wave_size, cu_mode, ..Program::default() };
    let demand = config::gcn::demand(
        gpu,
        &Program { workgroup_size: Some(workgroup_size), ..program.clone() },
    )?;
    // The stream is for the link and for lint. Given the workgroup size, it would pad the counts.
    let mut document = config::encode(target, &program)?;
    wavebits::meaning::lint::apply_fix(&mut document, "llvm-lds-granule");
    document.context.workgroup_size = Some(workgroup_size);
    let mut report = wavebits::report::of(&Outcome::linted(vec![document]));
    report.programs[0] = Default::default();
    report.programs[0].occupancy = Some(demand.occupancy(gpu));
    Ok(report)
}
