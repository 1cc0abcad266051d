//! `wavebits kd new`.

use std::io;
use std::process::ExitCode;

use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::command::Input;
use crate::launch::arguments::{self, Signature};
use crate::read::Reading;
use crate::{export, report};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wavebits kd new -t gfx942 --name scale 'float* a, int n' > scale.s"
)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// The kernel's name [default: the prototype's, or k]
    #[arg(long, value_name = "N", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Add the hidden arguments, which hold gridDim, blockDim and more
    #[arg(long)]
    hidden: bool,
    /// A C parameter list or prototype; write a type of your own as `bytes(SIZE, ALIGNMENT)`
    signature: String,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let target = args.target.required();
    let kernel = Signature::parse(&args.signature).and_then(|signature| {
        let mut kernel = arguments::new_kernel(target, signature.layout(target.gpu, args.hidden))?;
        kernel.name = args.name.clone().or(signature.name).map_or(kernel.name, Into::into);
        arguments::require_linkable(&kernel.name)?;
        Ok(kernel)
    });
    let source = kernel.as_ref().ok().map(export::assembly);
    let mut report = report::of(&Reading::of_result(target, kernel));
    if let Some(program) = report.programs.first_mut() {
        program.source.clone_from(&source);
    }
    let input = Input::argument(&args.signature);
    output.finish(&report, &input, |out| write!(out, "{}", source.unwrap_or_default()))
}
