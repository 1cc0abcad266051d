//! The options of `wavebits run`.

use std::path::PathBuf;

use crate::cli::input::TargetArg;
use crate::command::SourceArgs;
use crate::command::run::Options;
use crate::launch::{Axes, grid};
use crate::run::{PRESETS, WaveId};
use clap::builder::{PossibleValue, PossibleValuesParser};

#[derive(clap::Args)]
#[command(after_help = "Values:
  5, -1, 0x10, 1.5     a number; with its type, f16:1.5 or u64:5
  f32x256              a buffer of 256 zeros: u8 to u64, i8 to i64, f16, bf16, f32 or f64
  f32x256:ramp         0, 1, 2 and so on; ramp:START:STEP for others
  u32x256:random       the same numbers each time; random:SEED:BELOW for others
  i32x6:1,2,3          a list, which repeats
  @PATH, f32@PATH      a file's bytes; the file is not written

Examples:
  wavebits run -t gfx1100 --preset transpose --profile
  wavebits run add.s --grid 100 --workgroup 64 --arg 100 --arg f32x100 --arg f32x100:ramp --arg f32x100:ramp
  wavebits run k.hsaco --grid 64,64 --workgroup 16,16 --arg f32x4096 --arg @in.bin --save 0=out.bin")]
pub struct Args {
    #[command(flatten)]
    pub(super) target: TargetArg,
    /// Run a built-in kernel on the GPU of -t, with its own grid and arguments unless others are given
    #[arg(long, value_name = "NAME", conflicts_with = "input", value_parser = preset_names())]
    pub(super) preset: Option<String>,
    /// That kernel's wave size [default: the GPU's own]
    #[arg(long, value_name = "N", requires = "preset")]
    pub(super) wave_size: Option<u32>,
    /// Print that kernel's assembly file, and do not run it
    #[arg(long = "source", requires = "preset", conflicts_with = "json")]
    pub(super) prints_source: bool,
    #[command(flatten)]
    pub(super) options: Options,
    /// Print all of this buffer, by its argument's name or number [default: the start of each that changed]
    #[arg(long, value_name = "NAME", conflicts_with = "json")]
    pub(super) print: Vec<String>,
    /// Write a buffer's bytes to a file, if the run finishes
    #[arg(long, value_name = "NAME=PATH", value_parser = name_and_path)]
    pub(super) save: Vec<(String, PathBuf)>,
    /// Print how often each instruction ran, with its lanes, bank conflicts and cache lines
    #[arg(long)]
    pub(super) profile: bool,
    /// Print each instruction of one wave, with what it wrote
    #[arg(long, conflicts_with = "json")]
    pub(super) trace: bool,
    /// The workgroup of that wave, from 0 [default: the first]
    #[arg(long, value_name = "I,J,K", requires = "trace", value_parser = |typed: &str| grid::axes(typed, 0))]
    group: Option<Axes>,
    /// Its number in the workgroup, from 0 [default: the first]
    #[arg(long, value_name = "N", requires = "trace")]
    wave: Option<u32>,
    /// Which kernel, when the input has several
    #[arg(short, long, value_name = "NAME")]
    pub(super) kernel: Option<String>,
    #[command(flatten)]
    pub(super) source: SourceArgs,
    /// Assembly, a binary or a link; standard input when absent or `-`
    #[arg(value_name = "FILE")]
    pub(super) input: Option<PathBuf>,
}

impl Args {
    pub(super) fn traced(&self) -> WaveId {
        WaveId { group: self.group.unwrap_or_default(), wave: self.wave.unwrap_or(0) }
    }
}

fn preset_names() -> PossibleValuesParser {
    PossibleValuesParser::new(PRESETS.iter().map(|it| PossibleValue::new(it.name).help(it.title)))
}

fn name_and_path(typed: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) =
        typed.split_once('=').ok_or("write it as in `out=result.bin`, or `0=result.bin`")?;
    Ok((name.to_owned(), path.into()))
}
