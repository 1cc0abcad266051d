//! The `wavebits` command. It lies in the library so that the Python package can hold it too.

mod asm;
mod config;
mod diff;
mod disasm;
mod disk;
mod explain;
mod input;
mod inspect;
mod kd;
mod kind;
mod launch;
mod listing;
mod matrix;
mod new_kernel;
mod occupancy;
mod output;
mod parts;
mod pipe;
mod r600;
mod reg;
mod run;
mod show;
pub mod source;
mod tables;
mod targets;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::Output;

const EXAMPLES: &str = "\
Examples:
  wavebits kd encode -t gfx942 kernel.s
  wavebits reg -t mi300x rsrc1 0xaf0084 IEEE_MODE=0
  wavebits occupancy -t gfx1100 --vgprs 100 --lds-bytes 16384
  echo 'RSRC1=0xac0089 RSRC2=0x84' | wavebits explain -t gfx900
  wavebits inspect librocblas.so

Exit status: 0; 1 after an error (or a warning, with --deny-warnings); 2 for wrong usage.";

#[derive(Parser)]
#[command(name = "wavebits", version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Kernel descriptors: `.amdhsa` text to 64 bytes, and back
    #[command(subcommand)]
    Kd(kd::Command),
    /// Config streams: a program's resources to register/value pairs, and back
    #[command(subcommand)]
    Config(config::Command),
    /// Explain a structure of any kind, given as 32-bit words
    Decode(kind::DecodeArgs),
    /// Build a structure of any kind from an operand or from NAME=VALUE
    Encode(kind::EncodeArgs),
    /// Machine code to instructions, from hex or from each kernel of a binary
    Disasm(disasm::Args),
    /// Instructions or a whole assembly file to machine code
    Asm(asm::Args),
    /// Decode or build one register
    Reg(reg::Args),
    /// The values that one wave of a dispatch starts with
    Launch(launch::Args),
    /// Run a kernel on this machine's CPU, and check what it does
    Run(run::Args),
    /// Which lane and register hold each element of a matrix instruction
    Matrix(matrix::Args),
    /// How many waves fit on a SIMD, and what limits them
    Occupancy(occupancy::Args),
    /// Read a dump, log line, array, assembly file or link, and say what it means
    Explain(explain::Args),
    /// Compare two builds or two inputs, or one input on two GPUs
    Diff(diff::Args),
    /// Assemble and disassemble R600 to Cayman programs, and list their registers
    R600(r600::Args),
    /// List every kernel in code objects, bundles and libraries
    Inspect(inspect::Args),
    /// List the GPUs, with their code names and products
    Targets(targets::Args),
    /// Print every kind, register, field and value name as JSON
    Tables(tables::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load it
        shell: clap_complete::Shell,
    },
}

/// Gives the exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    u8::from(answer(&arguments) != ExitCode::SUCCESS)
}

fn answer(arguments: &[OsString]) -> ExitCode {
    let Cli { command, output } = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => return wrong_usage(&error, arguments),
    };
    let result = match command {
        Command::Kd(command) => kd::run(command, &output),
        Command::Config(command) => config::run(command, &output),
        Command::Decode(args) => kind::decode(&args, &output),
        Command::Encode(args) => kind::encode(&args, &output),
        Command::Launch(args) => launch::run(&args, &output),
        Command::Run(args) => run::run(&args, &output),
        Command::Matrix(args) => matrix::run(&args, &output),
        Command::Disasm(args) => disasm::run(&args, &output),
        Command::Asm(args) => asm::run(&args, &output),
        Command::Reg(args) => reg::run(&args, &output),
        Command::Occupancy(args) => occupancy::run(&args, &output),
        Command::Explain(args) => explain::run(args, &output),
        Command::Diff(args) => diff::run(&args, &output),
        Command::Targets(args) => targets::run(&args, &output),
        Command::Tables(args) => tables::run(&args),
        Command::Completions { shell } => completions(shell),
        Command::R600(args) => r600::run(args, &output),
        Command::Inspect(args) => inspect::run(args, &output),
    };
    result.unwrap_or_else(|error| {
        // With both streams gone, the exit status is all that is left to say it with.
        let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
        ExitCode::FAILURE
    })
}

/// A value that the library refused, such as an unknown GPU, is a report when JSON is asked for.
fn wrong_usage(error: &clap::Error, arguments: &[OsString]) -> ExitCode {
    let cause = std::error::Error::source(error)
        .and_then(|cause| cause.downcast_ref::<crate::Diagnostic>());
    let wants_json = arguments.iter().any(|argument| argument == "--json");
    match cause.filter(|_| wants_json).cloned() {
        Some(refusal) => {
            let output = Output { json: true, ..Output::default() };
            output.refuse(refusal).unwrap_or(ExitCode::FAILURE)
        }
        None => error.exit(),
    }
}

fn completions(shell: clap_complete::Shell) -> io::Result<ExitCode> {
    // The generator panics on a write error, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "wavebits", &mut script);
    pipe::stdout().write_all(&script).map(|()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lacking_help(command: &clap::Command) -> Vec<String> {
        let bare = command.get_arguments().filter(|it| it.get_help().is_none());
        let own = bare.map(|argument| format!("{command} {argument}"));
        own.chain(command.get_subcommands().flat_map(lacking_help)).collect()
    }

    #[test]
    fn every_option_has_help() {
        let mut command = Cli::command();
        command.build();
        assert!(command.find_subcommand("launch").unwrap().get_arguments().count() > 9);
        assert_eq!(lacking_help(&command), [""; 0]);
    }
}
