//! `wavebits config`.

use std::io;
use std::process::ExitCode;

use wavebits::read::paste;

use crate::input::{FileArg, TargetArg};
use crate::output::Output;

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
    match command {
        Command::Encode { target, file } => {
            let target = target.required().to_string();
            output.answer(file.read(), |input| {
                output.show(&wavebits::encode_config(&target, &input.text()), input)
            })
        }
        Command::Decode { target, wave_size, file } => output.answer(file.read(), |input| {
            let target = Some(target.or_named_in(input));
            let options = paste::Options {
                target,
                want: Some(&wavebits::kinds::config::KIND),
                wave_size,
                file: input.file(),
                ..paste::Options::default()
            };
            output.show(
                &wavebits::report::of_readings(&paste::read_bytes(&input.bytes, &options), 0),
                input,
            )
        }),
    }
}
