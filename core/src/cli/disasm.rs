//! `wavebits disasm`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::Diagnostic;
use crate::build::Filter;
use crate::cli::input::TargetArg;
use crate::cli::listing::{self, Printer, Rendered};
use crate::cli::output::Output;
use crate::command::{Given, Request, Source, code};
use crate::content::Content;
use crate::read::object::{Depth, Found, Problem, ProblemCount};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// 32 or 64, for code that has no descriptor [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    /// Only the kernels of a binary whose name has all of these words
    #[arg(short, long, value_name = "WORDS")]
    kernel: Option<String>,
    /// Hex in memory order, words, a dump, raw code, a binary or a link; standard input when absent or `-`
    file: Option<PathBuf>,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let request = Request {
        depth: Depth::Bytes,
        wave_size: args.wave_size,
        batch_size: Some(4),
        ..Request::new(args.target.target, args.kernel.as_deref())
    };
    match Given::open(args.file.as_deref()) {
        Given::One(Ok(source)) if source.binary.is_some() => binary(&request, &source, output),
        other => {
            let loaded = code::disassemble(request, other);
            listing::show(loaded.reading, &loaded.input, output)
        }
    }
}

fn binary(request: &Request, source: &Source, output: &Output) -> io::Result<ExitCode> {
    type Listed = Result<Result<Rendered, Diagnostic>, Problem>;
    let (filter, as_json) = (&request.filter, output.json);
    let render = |found: Found| match found {
        Ok(kernel) if filter.wants(&kernel) => {
            listing::render(Content::Kernel(kernel), as_json).map(Ok)
        }
        Ok(_) => None,
        Err(problem) => Some(Err(problem)),
    };
    let (mut printer, mut problems) = (Printer::new(output)?, ProblemCount::default());
    let digest = |batch: Vec<Found>| batch.into_iter().filter_map(render).collect();
    request.stream(source, &digest, &mut |batch: Vec<Listed>| {
        for listed in batch {
            match listed {
                Ok(rendered) => printer.add(rendered)?,
                Err(problem) => {
                    printer.diagnostics.extend(problems.admit(problem).map(Problem::placed))
                }
            }
        }
        Ok(!problems.is_hopeless())
    })?;
    if printer.is_blank() {
        printer.diagnostics.insert(0, Filter::no_match());
    }
    printer.finish("a binary", &source.input)
}
