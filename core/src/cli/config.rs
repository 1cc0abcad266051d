//! `wavebits config`.

use std::io;
use std::process::ExitCode;

use crate::cli::input::{FileArg, TargetArg};
use crate::cli::kind::Job;
use crate::cli::output::Output;
use crate::command::Source;
use crate::kinds::config;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the pairs that LLVM 22 would for a program given as JSON
    #[command(
        after_help = "Example:\n  echo '{\"stage\": \"pixel\", \"vgprs\": 24, \"sgprs\": 16}' | wavebits config encode -t gfx900"
    )]
    Encode {
        #[command(flatten)]
        target: TargetArg,
        #[command(flatten)]
        file: FileArg,
    },
    /// Decode pairs given as `.long` lines, hex, a dump or raw bytes
    Decode {
        #[command(flatten)]
        target: TargetArg,
        /// 32 or 64; a stream does not record it [default: the GPU's own]
        #[arg(long, value_name = "N")]
        wave_size: Option<u32>,
        #[command(flatten)]
        file: FileArg,
    },
}

pub fn run(command: Command, output: &Output) -> io::Result<ExitCode> {
    let (Command::Encode { target, file } | Command::Decode { target, file, .. }) = &command;
    let job = Job::new(&config::KIND, target);
    let source = Source::open(file.file.as_deref());
    let loaded = match command {
        Command::Encode { .. } => job.encode(source),
        Command::Decode { wave_size, .. } => {
            Job { wave_size, ..Job::new(job.kind, target) }.decode(source)
        }
    };
    job.show(&loaded, output)
}
