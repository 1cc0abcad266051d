//! `wavebits asm`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wavebits::read::{Reading, asm, paste};
use wavebits::{Diagnostic, text};

use crate::input::{self, FileArg, SourceArgs, TargetArg};
use crate::listing;
use crate::output::Output;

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
    let input = match args.file.read() {
        Ok(input) => input,
        Err(error) => return output.refuse(error),
    };
    let options = asm::Options {
        target: args.target.or_named_in(&input),
        target_is_assumed: args.target.target.is_none(),
        wave_size: args.wave_size,
        cov: args.source.cov,
        symbols: args.source.defsym.clone(),
        includes: input::includes(&args.source.include_folders, args.file.file.as_deref()),
        ..asm::Options::default()
    };
    let mut reading = paste::assemble_code(&input.text(), &options);
    if let Some(path) = args.output_file.as_deref().filter(|_| reading.error().is_none()) {
        reading.remarks.extend(save(&reading, path).err());
        if !output.json {
            reading.contents.clear();
        }
    }
    listing::show(&reading, &input, output)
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
