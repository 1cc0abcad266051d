//! `wavebits kd`.

use std::io::{self, Write};
use std::process::ExitCode;

use wavebits::document::Document;
use wavebits::outcome::Outcome;
use wavebits::paste::{self, Want};
use wavebits::{Report, asm};

use crate::input::{FileArg, Input, SourceArgs, TargetArg};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Assemble each `.amdhsa_kernel` block of an assembly file
    Encode(Args),
    /// Turn 128 hex digits, a dump or 64 raw bytes into text that assembles back to them
    Decode(Args),
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    #[command(flatten)]
    source: SourceArgs,
    /// Print this alone, and not the whole explanation
    #[arg(long, value_enum, value_name = "PART", conflicts_with = "json")]
    only: Option<Part>,
    #[command(flatten)]
    file: FileArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// A line of 128 hex digits for each descriptor
    Hex,
    /// The 64 bytes of each descriptor
    Raw,
    /// An `.amdhsa_kernel` block for each descriptor
    Text,
}

pub fn run(command: Command, output: &Output) -> io::Result<ExitCode> {
    let (Command::Encode(args) | Command::Decode(args)) = &command;
    output.answer(args.file.read(), |input| {
        let text = input.text();
        let (target, cov) = (args.target.or_named_in(&text), args.source.cov);
        if let Command::Encode(_) = command {
            let target_is_assumed = args.target.target.is_none();
            let options = asm::Options {
                target,
                target_is_assumed,
                cov,
                symbols: args.source.defsym.clone(),
                fragments: false,
            };
            let outcome = asm::assemble(&text, &options);
            return match args.only {
                Some(part) => print_only(part, outcome, input, output),
                None => output.show(&outcome.report(), input),
            };
        }
        let options = paste::Options {
            target: Some(target),
            want: Want::Descriptor,
            cov,
            ..paste::Options::default()
        };
        let mut readings = paste::read_bytes(&input.bytes, &options);
        match args.only {
            Some(part) => print_only(part, readings.swap_remove(0).outcome, input, output),
            None => output.show(&paste::report(&readings, 0), input),
        }
    })
}

fn print_only(
    part: Part,
    outcome: Outcome,
    input: &Input,
    output: &Output,
) -> io::Result<ExitCode> {
    let mut verdict = Report::default();
    verdict.diagnostics = outcome.diagnostics;
    let write = |out: &mut dyn Write, document: &Document| match part {
        Part::Hex => writeln!(out, "{}", hex::encode(document.bytes())),
        Part::Raw => out.write_all(&document.bytes()),
        Part::Text => out.write_all(document.amdhsa().unwrap_or_default().as_bytes()),
    };
    output.finish(&verdict, input, |out| {
        outcome.documents.iter().try_for_each(|document| write(out, document))
    })
}
