//! `wavebits occupancy`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wavebits::document::Document;
use wavebits::kernel::lint;
use wavebits::kernel::occupancy::{self, Changes, Demand};
use wavebits::kinds::config::{self, Program};
use wavebits::read::outcome::Outcome;
use wavebits::target::{Target, cap};
use wavebits::{Diagnostic, Occupancy, ProgramReport, Report, Severity};

use crate::build::{Build, Filter};
use crate::input::{Input, TargetArg};
use crate::output::Output;
use crate::show;

const EXAMPLES: &str = "\
Examples:
  wavebits occupancy -t gfx942 --vgprs 84 --workgroup-size 1024
  wavebits occupancy -t mi300x -k gemm libblas.so --lds-bytes 16384
  wavebits occupancy kernel.s --launch-lds-bytes 8192";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// A binary, text or link to start from; the other flags then change its kernel
    file: Option<PathBuf>,
    /// The kernel whose name is this, or has all of these words
    #[arg(short, long, value_name = "WORDS", requires = "file")]
    kernel: Option<String>,
    /// VGPRs in use, without AGPRs; or, with no file and no --agprs, the two together
    #[arg(long, value_name = "N")]
    vgprs: Option<u32>,
    /// AGPRs in use (CDNA)
    #[arg(long, value_name = "N")]
    agprs: Option<u32>,
    /// SGPRs in use, with VCC and the other special ones
    #[arg(long, value_name = "N")]
    sgprs: Option<u32>,
    /// LDS for each workgroup, as compiled in
    #[arg(long, value_name = "N")]
    lds_bytes: Option<u32>,
    /// LDS that the launch adds for each workgroup
    #[arg(long, value_name = "N", alias = "dynamic-lds-bytes")]
    launch_lds_bytes: Option<u32>,
    /// Work-items in a workgroup [default: the kernel's, or else 256 is assumed]
    #[arg(long, value_name = "N")]
    workgroup_size: Option<u32>,
    /// 32 or 64 [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    /// Keep each workgroup on one compute unit (GFX10 and later)
    #[arg(long)]
    cu_mode: bool,
    /// Leave out the 16 SGPRs that an HSA runtime's trap handler takes from each wave
    #[arg(long)]
    no_trap_handler: bool,
}

/// A program, and its occupancy with and without the changes asked for.
struct Answer {
    document: Document,
    occupancy: Occupancy,
    unchanged: Option<Occupancy>,
    /// From reading the file.
    diagnostics: Vec<Diagnostic>,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let answer = match &args.file {
        Some(path) => of_file(args, path),
        None => of_flags(args, args.target.required()),
    };
    let answer = match answer {
        Ok(answer) => answer,
        Err(error) => return output.refuse(error),
    };
    output.finish(&answer.report(), &Input::default(), |out| {
        if let Some(unchanged) = &answer.unchanged {
            writeln!(out, "as it is: {}", unchanged.headline())?;
            write!(out, "with the changes: ")?;
        }
        show::occupancy(out, &answer.occupancy, "")
    })
}

impl Answer {
    fn report(&self) -> Report {
        let mut report = wavebits::report::of(&Outcome::linted(vec![self.document.clone()]));
        if self.document.is_kernel() {
            report.diagnostics.retain(|found| found.severity != Severity::Note);
        }
        report.diagnostics.extend(self.diagnostics.iter().cloned());
        let mut program = ProgramReport::default();
        program.name = report.programs[0].name.take();
        program.occupancy = Some(self.occupancy.clone());
        report.programs = vec![program];
        report
    }
}

fn of_file(args: &Args, path: &Path) -> Result<Answer, Diagnostic> {
    let mut build = Build::read(path, &Filter::new(args.target.target, args.kernel.as_deref()))?;
    build.prefer(args.kernel.as_deref().unwrap_or_default());
    let original = build.only()?;
    let mut changes = Changes::default();
    changes.vgprs = args.vgprs;
    changes.agprs = args.agprs;
    changes.sgprs = args.sgprs;
    changes.lds_bytes = args.lds_bytes;
    changes.launch_lds_bytes = args.launch_lds_bytes;
    changes.workgroup_size = args.workgroup_size;
    changes.wave_size = args.wave_size;
    changes.cu_mode = args.cu_mode.then_some(true);
    let document = occupancy::changed(&original, &changes)?;

    let mut demand = occupancy::required_demand(&document)?;
    demand.trap_handler &= !args.no_trap_handler;
    let is_changed = changes != Changes::default() || args.no_trap_handler;
    // What lint says of the file's kernels gives way to what it says of the one asked about.
    let is_lint = |found: &Diagnostic| lint::rules().any(|rule| rule.code == found.code);
    build.diagnostics.retain(|found| !is_lint(found));
    Ok(Answer {
        occupancy: occupancy::of_demand_in(&document, &demand),
        unchanged: occupancy::of(&original).filter(|_| is_changed),
        diagnostics: build.diagnostics,
        document,
    })
}

fn of_flags(args: &Args, target: Target) -> Result<Answer, Diagnostic> {
    let gpu = target.gpu;
    if !gpu.has(cap::AMDGCN) {
        let message = format!("occupancy is not modelled for {}, only from GFX6 on", gpu.name);
        return Err(Diagnostic::error("unknown-target", message));
    }
    let mut program = Program {
        vgprs: args.vgprs.unwrap_or(0),
        agprs: args.agprs.unwrap_or(0),
        sgprs: args.sgprs.unwrap_or(0),
        lds_bytes: args.lds_bytes.unwrap_or(0),
        wave_size: args.wave_size,
        cu_mode: args.cu_mode,
        trap_handler: gpu.has(cap::SGPR_POOL) && !args.no_trap_handler,
        workgroup_size: args.workgroup_size,
        ..Program::default()
    };
    // Metadata, and so the `vgprs` of `inspect --json`, has one count for both kinds.
    if args.agprs.is_none() && gpu.has(cap::UNIFIED_VGPRS) && (257..=512).contains(&program.vgprs) {
        program.agprs = program.vgprs - 256;
        program.vgprs = 256;
    }
    let launch_lds_bytes = args.launch_lds_bytes.unwrap_or(0);
    let demand = Demand { launch_lds_bytes, ..config::gcn::demand(gpu, &program)? };

    // The stream is for the link and for lint. Given the workgroup size, it would pad the counts.
    let mut document = config::encode(target, &Program { workgroup_size: None, ..program })?;
    lint::apply_fix(&mut document, "llvm-lds-granule");
    document.context.workgroup_size = args.workgroup_size;
    document.context.launch_lds_bytes = launch_lds_bytes;
    let occupancy = occupancy::of_demand(gpu, &demand);
    Ok(Answer { document, occupancy, unchanged: None, diagnostics: Vec::new() })
}
