//! `wavebits explain`.

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use wavebits::read::paste;

use crate::input::{self, SourceArgs, TargetArg};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    #[command(flatten)]
    source: SourceArgs,
    /// 32 or 64, for registers that come without one [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    /// Which reading to take when there are several; 1 is the likeliest
    #[arg(long, value_name = "N", default_value = "1")]
    reading: NonZero<usize>,
    /// A file or a link; standard input when absent or `-`
    #[arg(value_name = "FILE or LINK")]
    input: Option<PathBuf>,
}

pub fn run(args: Args, output: &Output) -> io::Result<ExitCode> {
    output.answer(input::link_or_file(args.input.as_deref()), |input| {
        let options = paste::Options {
            target: args.target.target,
            cov: args.source.cov,
            wave_size: args.wave_size,
            symbols: args.source.defsym.clone(),
            includes: args.source.includes(args.input.as_deref()),
            file: input.file(),
            ..paste::Options::default()
        };
        let readings = paste::read_bytes(&input.bytes, &options);
        output.show_reading(readings, args.reading.get() - 1, input)
    })
}
