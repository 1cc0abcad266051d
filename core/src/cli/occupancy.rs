//! `wavebits occupancy`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use wavebits::content::Content;
use wavebits::document::Runtime;
use wavebits::kernel::Kernel;
use wavebits::kernel::occupancy::{self, Changes};
use wavebits::read::object::Depth;
use wavebits::{Diagnostic, Occupancy, ProgramReport, Report, Severity, report};

use crate::input::TargetArg;
use crate::output::Output;
use crate::request::{Loaded, Request};
use crate::{show, source};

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
    /// A binary, text or link to start from; the other flags then change its kernel. With no
    /// count among them, standard input is read
    file: Option<PathBuf>,
    /// The kernel whose name is this, or has all of these words
    #[arg(short, long, value_name = "WORDS")]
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
    #[arg(long, value_name = "N")]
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

impl Args {
    fn changes(&self) -> Changes {
        let mut changes = Changes::default();
        changes.vgprs = self.vgprs;
        changes.agprs = self.agprs;
        changes.sgprs = self.sgprs;
        changes.lds_bytes = self.lds_bytes;
        changes.launch_lds_bytes = self.launch_lds_bytes;
        changes.workgroup_size = self.workgroup_size;
        changes.wave_size = self.wave_size;
        changes.cu_mode = self.cu_mode.then_some(true);
        changes
    }

    /// Counts describe a kernel by themselves, so a script's own input is then left alone.
    fn reads_input(&self) -> bool {
        let has_count = self.vgprs.or(self.agprs).or(self.sgprs).or(self.lds_bytes).is_some();
        self.file.is_some() || !has_count && source::is_piped()
    }
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let request =
        Request { depth: Depth::Signs, ..Request::new(args.target.target, args.kernel.as_deref()) };
    let mut loaded =
        if args.reads_input() { request.read(args.file.as_deref()) } else { Loaded::default() };
    let has_input =
        args.file.is_some() || loaded.is_binary || !loaded.input.bytes.trim_ascii().is_empty();
    let answer = if has_input {
        loaded.take_only(&request.filter).and_then(|kernel| changed(kernel, args))
    } else {
        loaded = Loaded::default();
        let counted = occupancy::of_counts(args.target.required(), &args.changes());
        counted.map(|bits| (Kernel::new(bits), None))
    };
    let (mut kernel, before) = match answer {
        Ok(answer) => answer,
        Err(error) => return output.finish(&error.into(), &loaded.input, |_| Ok(())),
    };
    if args.no_trap_handler {
        kernel.bits.context.runtime = Runtime::Driver;
    }
    let report = brief_report(kernel, &mut loaded);
    output.finish(&report, &loaded.input, |out| {
        if let Some(before) = &before {
            writeln!(out, "as it is: {}", before.headline())?;
            write!(out, "with the changes: ")?;
        }
        report.programs[0].occupancy.iter().try_for_each(|found| show::occupancy(out, found, ""))
    })
}

/// With its occupancy before, if anything changed.
fn changed(mut kernel: Kernel, args: &Args) -> Result<(Kernel, Option<Occupancy>), Diagnostic> {
    let is_changed = args.changes() != Changes::default() || args.no_trap_handler;
    let before = occupancy::of(&kernel.bits).filter(|_| is_changed);
    let bits = occupancy::changed(&kernel.bits, &args.changes())?;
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
    let mut program = ProgramReport::default();
    program.name = Some(kernel.bits.name.to_string()).filter(|name| !name.is_empty());
    program.occupancy = occupancy::of(&kernel.bits);
    let reading = &mut loaded.reading;
    reading.target = Some(kernel.target());
    reading.contents = vec![Content::Kernel(kernel)];
    let mut report = report::Lazy::new(reading).head;
    let findings = report.diagnostics.split_off(reading.remarks.len()).into_iter();
    report.diagnostics.extend(findings.filter(|found| found.severity != Severity::Note));
    report.programs = vec![program];
    report
}
