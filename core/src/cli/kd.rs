//! `wavebits kd`.

use std::io;
use std::process::ExitCode;

use crate::cli::input::{FileArg, TargetArg};
use crate::cli::kind::Job;
use crate::cli::output::Output;
use crate::cli::parts::Part;
use crate::command::{Source, SourceArgs};
use crate::kinds::descriptor;
use crate::read::object::Depth;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Assemble each `.amdhsa_kernel` block of an assembly file
    Encode(Args),
    /// Turn 128 hex digits, a dump or 64 raw bytes into text that assembles back to them
    Decode(Args),
    /// Write a whole kernel, ready to assemble and link, for a C parameter list
    New(crate::cli::new_kernel::Args),
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    #[command(flatten)]
    source: SourceArgs,
    /// Print this alone: no explanation and, without --deny-warnings, no lint
    #[arg(long, value_enum, value_name = "PART", conflicts_with = "json")]
    only: Option<Part>,
    #[command(flatten)]
    file: FileArg,
}

pub fn run(command: Command, output: &Output) -> io::Result<ExitCode> {
    let args = match &command {
        Command::Encode(args) | Command::Decode(args) => args,
        Command::New(args) => return crate::cli::new_kernel::run(args, output),
    };
    let source = args.source.clone();
    let is_linted = args.only.is_none() || output.deny_warnings;
    let depth = if is_linted { Depth::Code } else { Depth::Listing };
    let job = Job { source, only: args.only, depth, ..Job::new(&descriptor::KIND, &args.target) };
    let source = Source::open(args.file.file.as_deref());
    let loaded = match command {
        Command::Encode(_) => job.encode(source),
        _ => job.decode(source),
    };
    job.show(&loaded, output)
}
