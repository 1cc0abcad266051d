//! `wavebits explain`.

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::build;
use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::command::{Loaded, Request, SourceArgs};
use crate::read::locate;
use crate::read::object::Depth;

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
    /// The binary or assembly that a wave dump ran, to find each wave's kernel, offset and line
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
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
    let loaded = match &args.binary {
        Some(binary) => with_binary(request, args.input.as_deref(), binary),
        None => request.read(args.input.as_deref()),
    };
    output.show_reading(&loaded.reading, &loaded.input)
}

fn with_binary(mut request: Request, dump: Option<&Path>, binary: &Path) -> Loaded {
    let index = std::mem::take(&mut request.reading);
    let built = request.read(Some(binary));
    if built.reading.contents.is_empty() {
        return built;
    }
    let mut kernels = build::kernels_of(built.reading.contents);
    kernels.retain(|kernel| request.filter.wants(kernel));
    let only = locate::only_target(&kernels);
    let request = Request { reading: index, ..Request::new(request.filter.target.or(only), None) };
    let mut loaded = request.read(dump);
    if loaded.reading.error().is_none() {
        locate::complete(&mut loaded.reading, &kernels);
    }
    loaded
}
