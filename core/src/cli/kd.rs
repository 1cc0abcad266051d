//! `wavebits kd`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use wavebits::descriptor::block::Block;
use wavebits::descriptor::print;
use wavebits::document::Document;
use wavebits::paste::{self, Want};
use wavebits::{Diagnostic, Report, asm};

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
    /// Print this alone: no explanation and, without --deny-warnings, no lint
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
        let (target, cov) = (args.target.or_named_in(input), args.source.cov);
        let skip_lint = args.only.is_some() && !output.deny_warnings;
        if let Command::Encode(_) = command {
            let target_is_assumed = args.target.target.is_none();
            let options = asm::Options {
                target,
                target_is_assumed,
                cov,
                symbols: args.source.defsym.clone(),
                fragments: false,
                skip_lint,
            };
            let outcome = asm::assemble(&input.text(), &options);
            return match args.only {
                Some(part) => {
                    print_only(part, outcome.documents, outcome.diagnostics, input, output)
                }
                None => output.show(&outcome.report(), input),
            };
        }
        if let Some(part) = args.only.filter(|_| skip_lint)
            && let Some(documents) = paste::raw_descriptors(&input.bytes, target, cov)
        {
            return print_only(part, documents, Vec::new(), input, output);
        }
        let options = paste::Options {
            target: Some(target),
            want: Want::Descriptor,
            skip_lint,
            cov,
            ..paste::Options::default()
        };
        let mut readings = paste::read_bytes(&input.bytes, &options);
        match args.only {
            Some(part) => {
                let outcome = readings.swap_remove(0).outcome;
                print_only(part, outcome.documents, outcome.diagnostics, input, output)
            }
            None => output.show(&paste::report(&readings, 0), input),
        }
    })
}

fn print_only(
    part: Part,
    documents: impl IntoIterator<Item = Document>,
    diagnostics: Vec<Diagnostic>,
    input: &Input,
    output: &Output,
) -> io::Result<ExitCode> {
    let mut verdict = Report::default();
    verdict.diagnostics = diagnostics;
    verdict.diagnostics.retain(|found| found.code != print::INEXPRESSIBLE);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut text = Vec::new();
    for document in documents {
        let Some(descriptor) = document.descriptor() else { continue };
        match part {
            Part::Hex => writeln!(out, "{}", hex::encode(descriptor.bytes))?,
            Part::Raw => out.write_all(&descriptor.bytes)?,
            Part::Text => {
                let block = Block::of(&document, descriptor);
                verdict.diagnostics.extend(block.inexpressible(descriptor));
                block.print(&descriptor.name, &mut text);
                if text.len() > out.capacity() {
                    out.write_all(&text)?;
                    text.clear();
                }
            }
        }
    }
    out.write_all(&text)?;
    out.flush()?;
    output.finish(&verdict, input, |_| Ok(()))
}
