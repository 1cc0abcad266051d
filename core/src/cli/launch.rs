//! `wavebits launch`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use wavebits::content::Content;
use wavebits::document::Document;
use wavebits::kinds::aql;
use wavebits::launch::{self, Axes, Request, Setup, grid};
use wavebits::read::paste;
use wavebits::target::Target;
use wavebits::{Diagnostic, Report, Wave, report, text};

use crate::input::TargetArg;
use crate::output::Output;
use crate::request;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  wavebits launch -t gfx942 --grid 1000 --workgroup 256 --group 3 --wave 3 kernel.s
  wavebits launch -t gfx1100 --dispatch 2 commands.txt")]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// An AQL packet: 128 hex digits, or HIP's `Dispatch Header` line
    #[arg(long, value_name = "HEX", conflicts_with_all = ["grid", "workgroup", "dynamic_lds"])]
    packet: Option<String>,
    /// Work-items in the grid, as a packet counts them: HIP's blocks times threads
    #[arg(long, value_name = "X,Y,Z", requires = "workgroup", value_parser = sizes)]
    grid: Option<Axes>,
    /// Work-items in a workgroup
    #[arg(long, value_name = "X,Y,Z", requires = "grid", value_parser = sizes)]
    workgroup: Option<Axes>,
    /// Bytes of LDS that the launch adds
    #[arg(long, value_name = "N", requires = "grid")]
    dynamic_lds: Option<u32>,
    /// Which workgroup, from 0 [default: the first]
    #[arg(long, value_name = "I,J,K", value_parser = |typed: &str| grid::axes(typed, 0))]
    group: Option<Axes>,
    /// Which of its waves, from 0 [default: the first]
    #[arg(long, value_name = "N")]
    wave: Option<u32>,
    /// The value of the next argument, which shows in the SGPRs that preload it
    #[arg(long = "arg", value_name = "VALUE", allow_negative_numbers = true)]
    values: Vec<String>,
    /// Which kernel, when the input has several
    #[arg(short, long, value_name = "NAME")]
    kernel: Option<String>,
    /// Which dispatch of a PM4 stream, from 1, when it has several
    #[arg(long, value_name = "N")]
    dispatch: Option<NonZero<usize>>,
    /// A text, a binary, a PM4 stream or a link; standard input when absent or `-`
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,
}

fn sizes(typed: &str) -> Result<Axes, Diagnostic> {
    grid::axes(typed, 1)
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error("bad-launch", message)
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let dispatch = args.dispatch.map(|number| format!("dispatch {number}"));
    let name = dispatch.as_deref().or(args.kernel.as_deref());
    let request = request::Request::new(args.target.target, name);
    let mut loaded = request.read(args.input.as_deref());
    let launch = loaded.take_only(&request.filter).and_then(|kernel| {
        let setup = setup(args, &kernel.bits, loaded.reading.contents.first())?;
        setup.launch(&kernel.bits)?;
        Ok(Content::Launch(kernel, Box::new(setup)))
    });
    let report = launch.map_or_else(Report::from, |launch| {
        loaded.reading.target = Some(launch.target());
        loaded.reading.contents = vec![launch];
        report::of(&loaded.reading)
    });
    output.finish(&report, &loaded.input, |out| print(out, &report))
}

/// The flags, over any launch that the input is.
fn setup(args: &Args, program: &Document, content: Option<&Content>) -> Result<Setup, Diagnostic> {
    let linked = match content {
        Some(Content::Launch(_, setup)) => Some(Setup::clone(setup)),
        _ => None,
    };
    let has_request = linked.is_some() || launch::has_own_grid(program);
    let mut setup = linked.unwrap_or_default();
    match packet(args, program)? {
        Some(_) if launch::has_own_grid(program) => {
            let error = refusal("a PM4 dispatch has its own grid".to_owned());
            return Err(error.help("leave out --packet and --grid"));
        }
        Some(packet) => setup.request = Request::of(&packet)?,
        None if has_request => {}
        None => {
            let error = refusal("nothing says how large the launch is".to_owned());
            return Err(error.help("give --grid and --workgroup, or --packet"));
        }
    }
    setup.group = args.group.unwrap_or(setup.group);
    setup.wave = args.wave.unwrap_or(setup.wave);
    if !args.values.is_empty() {
        let known = wavebits::launch::arguments::explicit(&program.context.arguments).count();
        if args.values.len() > known {
            let known = text::count(known as u32, "argument");
            return Err(refusal(format!("the input lists {known}, and --arg gives more")));
        }
        setup.values.clone_from(&args.values);
    }
    Ok(setup)
}

fn packet(args: &Args, kernel: &Document) -> Result<Option<Document>, Diagnostic> {
    if let Some((size, workgroup)) = args.grid.zip(args.workgroup) {
        let more_lds = args.dynamic_lds.unwrap_or(kernel.context.launch_lds_bytes);
        return launch::packet_for(kernel, size, workgroup, more_lds).map(Some);
    }
    args.packet.as_deref().map(|typed| typed_packet(typed, kernel.target)).transpose()
}

fn typed_packet(typed: &str, target: Target) -> Result<Document, Diagnostic> {
    let want = Some(&aql::KIND);
    let options = paste::Options { target: Some(target), want, ..paste::Options::default() };
    let reading = paste::read(typed, &options).swap_remove(0);
    let packets: Vec<Document> = reading.documents().cloned().collect();
    let [packet] = <[Document; 1]>::try_from(packets).map_err(|_| {
        let cause = reading.error();
        let error = refusal("--packet does not hold one AQL packet".to_owned());
        error.help(cause.map_or("give one at a time".to_owned(), Diagnostic::to_string))
    })?;
    Ok(packet)
}

fn print(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(wave) = report.programs.first().and_then(|program| program.wave.as_ref()) else {
        return Ok(());
    };
    let Wave { groups, group, group_size, waves_in_group, index, exec, .. } = wave;
    writeln!(out, "{}: a grid of {groups:?} workgroups", report.target.as_deref().unwrap_or(""))?;
    writeln!(out, "workgroup {group:?} has {group_size:?} work-items")?;
    writeln!(out, "wave {index} of its {waves_in_group} starts with\n\n{:13} {exec}", "exec")?;
    for held in &wave.scalars {
        let value = held.value.map_or("?".to_owned(), |value| format!("{value:#010x}"));
        let story = text::printable(&held.story);
        writeln!(out, "{:13} {value:10}  {}: {story}", held.location(), held.part_of.holds)?;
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
