//! `wavebits tables`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::cli::pipe;

#[derive(clap::Args)]
pub struct Args {
    /// Only what this GPU has; without it, each row lists the GPUs that it holds on
    #[arg(short, long, value_name = "GPU")]
    target: Option<crate::Target>,
}

pub fn run(args: &Args) -> io::Result<ExitCode> {
    let mut out = BufWriter::new(pipe::stdout());
    serde_json::to_writer(&mut out, &crate::tables(args.target))?;
    writeln!(out)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
