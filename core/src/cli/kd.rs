//! `wavebits kd`.

use std::io;
use std::process::ExitCode;

use wavebits::Report;
use wavebits::kinds::descriptor::print;
use wavebits::read::asm;
use wavebits::read::outcome::Outcome;
use wavebits::read::paste;

use crate::input::{FileArg, Input, SourceArgs, TargetArg};
use crate::output::Output;
use crate::parts::{self, Part};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Assemble each `.amdhsa_kernel` block of an assembly file
    Encode(Args),
    /// Turn 128 hex digits, a dump or 64 raw bytes into text that assembles back to them
    Decode(Args),
    /// Write a whole kernel, ready to assemble and link, for a C parameter list
    New(crate::new_kernel::Args),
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
        Command::New(args) => return crate::new_kernel::run(args, output),
    };
    output.answer(args.file.read(), |input| {
        let (target, cov) = (args.target.or_named_in(input), args.source.cov);
        let skip_lint = args.only.is_some() && !output.deny_warnings;
        if let Command::Encode(_) = command {
            let target_is_assumed = args.target.target.is_none();
            let options = asm::Options {
                target,
                target_is_assumed,
                cov,
                symbols: args.source.defsym.clone(),
                includes: args.source.includes(args.file.file.as_deref()),
                fragments: false,
                skip_lint,
            };
            let outcome = paste::assemble(&input.text(), &options);
            return match args.only {
                Some(part) => print_only(part, outcome, input, output),
                None => output.show_outcome(outcome, input),
            };
        }
        let options = paste::Options {
            target: Some(target),
            want: Some(&wavebits::kinds::descriptor::KIND),
            skip_lint,
            cov,
            file: input.file(),
            ..paste::Options::default()
        };
        let mut readings = paste::read_bytes(&input.bytes, &options);
        match args.only {
            Some(part) => print_only(part, readings.swap_remove(0).outcome, input, output),
            None => output.show_reading(readings, 0, input),
        }
    })
}

fn print_only(
    part: Part,
    outcome: Outcome,
    input: &Input,
    output: &Output,
) -> io::Result<ExitCode> {
    let Outcome { documents, mut diagnostics, .. } = outcome;
    diagnostics.retain(|found| found.code != print::INEXPRESSIBLE);
    diagnostics.extend(parts::print(part, &documents)?);
    let mut verdict = Report::default();
    verdict.diagnostics = diagnostics;
    output.finish(&verdict, input, |_| Ok(()))
}
