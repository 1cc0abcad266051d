//! `wavebits launch`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::command::launch::{self, Options};
use crate::command::{Given, Request};
use crate::launch::Held;
use crate::{Report, Wave, report, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  wavebits launch -t gfx942 --grid 1000 --workgroup 256 --group 3 --wave 3 kernel.s
  wavebits launch -t gfx1100 --dispatch 2 commands.txt")]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    #[command(flatten)]
    pub(super) options: Options,
    /// Which kernel, when the input has several
    #[arg(short, long, value_name = "NAME")]
    kernel: Option<String>,
    /// A text, a binary, a PM4 stream or a link; standard input when absent or `-`
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let request = Request::new(args.target.target, args.kernel.as_deref());
    let loaded = launch::answer(&args.options, request, Given::open(args.input.as_deref()));
    let report = report::of(&loaded.reading);
    output.finish(&report, &loaded.input, |out| print(out, &report))
}

fn print(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(wave) = report.programs.first().and_then(|program| program.wave.as_ref()) else {
        return Ok(());
    };
    let Wave { groups, group, group_size, waves_in_group, index, exec, .. } = wave;
    writeln!(out, "{}: a grid of {groups:?} workgroups", report.target.as_deref().unwrap_or(""))?;
    writeln!(out, "workgroup {group:?} has {group_size:?} work-items")?;
    writeln!(out, "wave {index} of its {waves_in_group} starts with\n\n{:13} {exec}", "exec")?;
    let is_alike =
        |a: &Held, b: &Held| (a.value, &a.part_of, &a.story) == (b.value, &b.part_of, &b.story);
    for run in wave.scalars.chunk_by(is_alike) {
        let (held, last) = (&run[0], &run[run.len() - 1]);
        let place = match run.len() {
            1 => held.location(),
            _ => format!("{} to {}", held.register, last.register),
        };
        let value = held.value.map_or("?".to_owned(), |value| format!("{value:#010x}"));
        let story = text::printable(&held.story);
        writeln!(out, "{place:13} {value:10}  {}: {story}", held.part_of.holds)?;
    }
    for (register, lanes) in &wave.lanes {
        for (row, values) in lanes.chunks(16).enumerate() {
            let name = format!("{register} lane {}", 16 * row);
            let values: Vec<String> = values.iter().map(|value| format!("{value:#x}")).collect();
            writeln!(out, "{name:13} {}", values.join(" "))?;
        }
    }
    Ok(())
}
