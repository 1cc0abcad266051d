//! `wavebits explain`.

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use wavebits::read::object::Depth;

use crate::input::{SourceArgs, TargetArg};
use crate::output::Output;
use crate::request::Request;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    #[command(flatten)]
    source: SourceArgs,
    /// 32 or 64, for registers that come without one [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    /// Only the kernels of a binary whose name has all of these words
    #[arg(short, long, value_name = "WORDS")]
    kernel: Option<String>,
    /// Which reading to take when there are several; 1 is the likeliest
    #[arg(long, value_name = "N", default_value = "1")]
    reading: NonZero<usize>,
    /// A text, a binary, a folder or a link; standard input when absent or `-`
    #[arg(value_name = "FILE or LINK")]
    input: Option<PathBuf>,
}

pub fn run(args: Args, output: &Output) -> io::Result<ExitCode> {
    let request = Request {
        depth: Depth::Code,
        source: args.source,
        wave_size: args.wave_size,
        reading: args.reading.get() - 1,
        ..Request::new(args.target.target, args.kernel.as_deref())
    };
    let loaded = request.read(args.input.as_deref());
    output.show_reading(&loaded.reading, &loaded.input)
}
