//! The `wavebits` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(wavebits::cli::main(std::env::args_os().collect()))
}
