//! `wavebits run`.

mod args;
mod print;
mod trace;

pub use args::Args;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crate::cli::output::Output;
use crate::cli::pipe;
use crate::command::{Input, Loaded, Request, unreadable};
use crate::limits::run::MEMORY_BYTES;
use crate::limits::text::exceeded;
use crate::read::object::Depth;
use crate::run::{Preset, Run, State, Stepper};
use crate::{Diagnostic, command, export, text};

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let request = Request {
        depth: Depth::Code,
        source: args.source.clone(),
        launch_lds_bytes: args.options.dynamic_lds,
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
    let usual = preset.map(Preset::setup);
    let job = command::run::job(&args.options, &request, &mut loaded, usual, &mut read_buffer);
    let started = job.and_then(|job| {
        let run = Run::start(&job)?;
        let mut named = args.print.iter().chain(args.save.iter().map(|(name, _)| name));
        named.try_for_each(|name| buffer_named(&run, name).map(drop))?;
        let (traced, nearest) = (args.traced(), run.nearest(args.traced()));
        if traced != nearest {
            let error = Diagnostic::error("out-of-range", format!("there is no {traced}"));
            return Err(
                error.help(format!("they are numbered from 0, and the nearest is {nearest}"))
            );
        }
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

    let mut report = command::run::report(&job, &run, &loaded);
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

fn read_buffer(path: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MEMORY_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| unreadable(path, &error))? as u64 > MEMORY_BYTES {
        return Err(exceeded("bytes of buffers in a run", MEMORY_BYTES as usize));
    }
    Ok(bytes)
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
