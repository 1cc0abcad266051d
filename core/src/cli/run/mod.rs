//! `wavebits run`.

mod args;
mod print;
mod trace;

pub use args::Args;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use wavebits::content::Content;
use wavebits::kernel::Kernel;
use wavebits::launch::{self, Setup};
use wavebits::limits::run::MEMORY_BYTES;
use wavebits::limits::text::exceeded;
use wavebits::number::Type;
use wavebits::read::object::Depth;
use wavebits::run::{Job, Preset, Run, State, Stepper};
use wavebits::{Diagnostic, export, report, text};

use crate::input::{Input, unreadable};
use crate::output::Output;
use crate::pipe;
use crate::request::{Loaded, Request};

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let request = Request {
        depth: Depth::Code,
        source: args.source.clone(),
        launch_lds_bytes: args.dynamic_lds,
        ..Request::new(args.target.target, args.kernel.as_deref())
    };
    let preset = args.preset.as_deref().and_then(Preset::find);
    let mut loaded = match preset.map(|preset| source_of(preset, args)) {
        None => request.read(args.input.as_deref()),
        Some(Err(error)) => return output.refuse(error),
        Some(Ok(source)) if args.prints_source => {
            return write!(pipe::stdout(), "{source}").map(|()| ExitCode::SUCCESS);
        }
        Some(Ok(source)) => request.read_source(Input::argument(&source).into()),
    };
    let linked = match loaded.reading.contents.first() {
        Some(Content::Launch(_, setup)) => Some(Setup::clone(setup)),
        _ => preset.map(Preset::setup),
    };
    let started = loaded.take_only(&request.filter).and_then(|kernel| {
        let job = job(args, kernel, linked)?;
        let run = Run::start(&job)?;
        let mut named = args.print.iter().chain(args.save.iter().map(|(name, _)| name));
        named.try_for_each(|name| buffer_named(&run, name).map(drop))?;
        Ok((job, run))
    });
    let (job, mut run) = match started {
        Ok(started) => started,
        Err(error) => return output.finish(&error.into(), &loaded.input, |_| Ok(())),
    };
    if args.trace {
        let mut stepper = Stepper::new(run, args.traced());
        trace::follow(&mut io::BufWriter::new(pipe::stdout()), &mut stepper)?;
        run = stepper.into_run();
    }
    finish(&mut run)?;

    let mut report = report::of_run(&job, &run);
    report.diagnostics.splice(0..0, loaded.reading.remarks.drain(..));
    report.diagnostics.iter_mut().for_each(|found| point_at_line(found, &loaded));
    if run.state() == State::Finished {
        let saved = args.save.iter().map(|(name, path)| save(&run, name, path));
        report.diagnostics.extend(saved.filter_map(Result::err));
    }
    output.finish(&report, &loaded.input, |out| {
        let chosen = args.print.iter().filter_map(|name| buffer_named(&run, name).ok());
        print::run(out, &job, &run, &chosen.collect::<Vec<_>>(), args.profile)
    })
}

fn source_of(preset: &Preset, args: &Args) -> Result<String, Diagnostic> {
    let target = args.target.required();
    let kernel =
        preset.descriptor(target, args.wave_size.unwrap_or(target.gpu.default_wave_size()))?;
    let usage = format!("; Run it with:\n;   wavebits run FILE {}\n", preset.options());
    Ok(export::source_around(&kernel, &usage, &preset.code(&kernel)).unwrap_or_default())
}

/// The flags, over any launch that the input is.
fn job(args: &Args, kernel: Kernel, linked: Option<Setup>) -> Result<Job, Diagnostic> {
    let refusal = |message| Diagnostic::error("bad-launch", message);
    let Kernel { bits, code, .. } = kernel;
    let code = code.ok_or_else(|| {
        refusal("the input holds no code for this kernel")
            .help("give a whole assembly file, a code object, or a link with code")
    })?;
    let setup = match (args.grid.zip(args.workgroup), linked) {
        (Some((size, workgroup)), linked) => {
            let packet = launch::packet_for(&bits, size, workgroup, bits.context.launch_lds_bytes)?;
            Setup { request: launch::Request::of(&packet)?, ..linked.unwrap_or_default() }
        }
        (None, Some(linked)) => linked,
        (None, None) => {
            return Err(
                refusal("nothing says how large the launch is").help("give --grid and --workgroup")
            );
        }
    };
    let mut job = Job { step_limit: args.max_steps, ..Job::new(bits, code, setup) };
    if !args.values.is_empty() {
        job.setup.values.clear();
    }
    for value in &args.values {
        match value.split_once('@') {
            Some((element, path)) => pass_file(&mut job, element, path)?,
            None => job.setup.values.push(value.clone()),
        }
    }
    Ok(job)
}

fn pass_file(job: &mut Job, element: &str, path: &str) -> Result<(), Diagnostic> {
    let unknown = || {
        let names = Type::ELEMENTS.map(|(name, _)| name);
        Diagnostic::error("out-of-range", format!("{} is no type of element", text::quote(element)))
            .help(format!("before the `@` write nothing, {}", text::list(&names, "or")))
    };
    let of =
        (!element.is_empty()).then(|| Type::element(element).ok_or_else(unknown)).transpose()?;
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path);
    let read =
        file.and_then(|file| io::copy(&mut io::Read::take(file, MEMORY_BYTES + 1), &mut bytes));
    if read.map_err(|error| unreadable(path, &error))? > MEMORY_BYTES {
        return Err(exceeded("bytes of buffers in a run", MEMORY_BYTES as usize));
    }
    job.pass_bytes(of, bytes)
}

/// Its place among the buffers, by its argument's name or number.
fn buffer_named(run: &Run, name: &str) -> Result<usize, Diagnostic> {
    let buffers = || run.buffers().map(|(buffer, _)| buffer);
    let found = buffers().position(|it| it.name == name || it.argument.to_string() == name);
    found.ok_or_else(|| {
        let names: Vec<String> = buffers().map(|buffer| text::quote(&buffer.name)).collect();
        let known = if names.is_empty() { "none".to_owned() } else { text::list(&names, "and") };
        Diagnostic::error("out-of-range", format!("no buffer is named {}", text::quote(name)))
            .help(format!("the call passes {known}"))
    })
}

fn save(run: &Run, name: &str, path: &Path) -> Result<(), Diagnostic> {
    let bytes = run.buffers().nth(buffer_named(run, name)?).map_or(&[][..], |(_, after)| after);
    std::fs::write(path, bytes).map_err(|error| {
        Diagnostic::error("unwritable-file", format!("cannot write {}: {error}", path.display()))
    })
}

/// After a second, a terminal sees how far it is.
fn finish(run: &mut Run) -> io::Result<()> {
    const EFFORT: u64 = 1 << 21;
    const PATIENCE: Duration = Duration::from_secs(1);
    let (start, is_watched) = (Instant::now(), io::stderr().is_terminal());
    let mut width = 0;
    while run.advance(EFFORT) == State::Running {
        if is_watched && start.elapsed() > PATIENCE {
            let (done, groups) = run.progress();
            let line = format!(
                "{done} of {groups} workgroups, {} million instructions",
                run.steps() / 1_000_000
            );
            write!(pipe::stderr(), "\r{line}")?;
            width = line.len();
        }
    }
    if width > 0 {
        write!(pipe::stderr(), "\r{:width$}\r", "")?;
    }
    Ok(())
}

/// Gives a finding the span of its line, so that it is drawn under it.
fn point_at_line(found: &mut Diagnostic, loaded: &Loaded) {
    let Some(number) = found.line.filter(|_| found.span.is_none() && !loaded.is_binary) else {
        return;
    };
    let source = loaded.input.text();
    if let Some(line) = source.lines().nth(number as usize - 1) {
        let span = text::span_in(&source, text::without_comment(line).trim());
        found.span = Some(span.start as u32..span.end as u32);
    }
}
