//! `wavebits r600`.

use std::io;
use std::process::ExitCode;

use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _output: &Output) -> io::Result<ExitCode> {
    Ok(ExitCode::from(2))
}
