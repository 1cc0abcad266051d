//! `wavebits occupancy`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::cli::{show, source};
use crate::command::occupancy::{self, Options};
use crate::command::{Loaded, Request};
use crate::read::object::Depth;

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
    #[command(flatten)]
    pub(super) options: Options,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let request =
        Request { depth: Depth::Signs, ..Request::new(args.target.target, args.kernel.as_deref()) };
    let mut input = input(args, &request);
    if input.is_none() {
        args.target.required();
    }
    let answer = occupancy::answer(&args.options, &request, input.as_mut());
    let (report, before) = answer.unwrap_or_else(|error| (error.into(), None));
    output.finish(&report, &input.unwrap_or_default().input, |out| {
        if let Some(before) = &before {
            writeln!(out, "as it is: {}", before.headline())?;
            write!(out, "with the changes: ")?;
        }
        let mut found = report.programs.iter().filter_map(|program| program.occupancy.as_ref());
        found.try_for_each(|found| show::occupancy(out, found, ""))
    })
}

/// Counts describe a kernel by themselves, so a script's own input is then left alone.
fn input(args: &Args, request: &Request) -> Option<Loaded> {
    if args.file.is_some() {
        return Some(request.read(args.file.as_deref()));
    }
    let Options { vgprs, agprs, sgprs, lds_bytes, .. } = args.options;
    let has_count = vgprs.or(agprs).or(sgprs).or(lds_bytes).is_some();
    let piped = (!has_count && source::is_piped()).then(|| request.read(None))?;
    (piped.is_binary || !piped.input.bytes.trim_ascii().is_empty()).then_some(piped)
}
