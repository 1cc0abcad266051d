//! The `wavebits` command.

mod input;
mod inspect;
mod output;
mod r600;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Output;

#[derive(Parser)]
#[command(name = "wavebits", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Command {
    /// Assemble and disassemble R600 to Cayman programs, and list their registers
    R600(r600::Args),
    /// List every kernel in code objects, bundles and libraries
    Inspect(inspect::Args),
}

fn main() -> ExitCode {
    let Cli { command, output } = Cli::parse();
    let result = match command {
        Command::R600(args) => r600::run(args, &output),
        Command::Inspect(args) => inspect::run(args, &output),
    };
    result.unwrap_or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return ExitCode::SUCCESS;
        }
        // With both streams gone, the exit status is all that is left to say it with.
        let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
        ExitCode::FAILURE
    })
}
