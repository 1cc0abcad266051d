//! `wavebits asm`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::cli::input::{FileArg, TargetArg};
use crate::cli::listing;
use crate::cli::output::Output;
use crate::command::{Request, Source, SourceArgs, code};
use crate::read::Reading;
use crate::{Diagnostic, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// 32 or 64, for code that has no descriptor [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    #[command(flatten)]
    source: SourceArgs,
    /// Write the bytes of the code sections to this file, and print no listing
    #[arg(short, long, value_name = "FILE")]
    output_file: Option<PathBuf>,
    #[command(flatten)]
    file: FileArg,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let source = match args.file.read() {
        Ok(input) => Source { path: args.file.file.clone(), ..Source::of_input(input) },
        Err(error) => return output.refuse(error),
    };
    args.target.or_named_in(&source.input);
    let request = Request {
        wave_size: args.wave_size,
        source: args.source.clone(),
        ..Request::new(args.target.target, None)
    };
    let mut reading = code::assemble(&request, &source);
    if let Some(path) = args.output_file.as_deref().filter(|_| reading.error().is_none()) {
        reading.remarks.extend(save(&reading, path).err());
        if !output.json {
            reading.contents.clear();
        }
    }
    listing::show(reading, &source.input, output)
}

fn save(reading: &Reading, path: &Path) -> Result<(), Diagnostic> {
    let mut images: Vec<_> =
        reading.contents.iter().filter_map(|it| Some(&it.code()?.0.image)).collect();
    images.dedup_by(|a, b| std::sync::Arc::ptr_eq(a, b));
    let sections =
        images.iter().flat_map(|image| &image.sections).filter(|section| section.is_code);
    let bytes = sections.map(|section| &section.bytes[..]).collect::<Vec<_>>().concat();
    std::fs::write(path, bytes).map_err(|error| {
        let name = text::printable(&path.to_string_lossy());
        Diagnostic::error("unwritable-file", format!("cannot write {name}: {error}"))
    })
}
