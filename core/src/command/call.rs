//! A command by its name, with its options as JSON.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use super::listing::Listing;
use super::{Given, Request, Source, SourceArgs, code, launch, occupancy, run};
use crate::diagnostic::Diagnostic;
use crate::link::Link;
use crate::matrix::Matrix;
use crate::read::Reading;
use crate::read::object::Depth;
use crate::report::{self, Report};
use crate::run::{Run, State};

/// It serializes as the command's `--json`.
pub enum Answer {
    /// Its programs are worked out as they are written.
    Reading(Reading),
    Report(Report),
    Listing(Listing),
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Answer::Reading(reading) => report::Lazy::new(reading).serialize(serializer),
            Answer::Report(report) => report.serialize(serializer),
            Answer::Listing(listing) => listing.serialize(serializer),
        }
    }
}

impl Answer {
    /// The buffers that a finished run changed, each with its argument's number.
    pub fn written(&self) -> Vec<(usize, &[u8])> {
        let Answer::Report(report) = self else { return Vec::new() };
        let runs = report.programs.iter().filter_map(|program| program.run.as_ref());
        let buffers = runs.filter(|run| run.finished).flat_map(|run| &run.buffers);
        buffers.filter(|it| it.changed).map(|it| (it.argument, &it.bytes[..])).collect()
    }

    /// What opens its first program.
    pub fn link(&self) -> Option<String> {
        match self {
            Answer::Reading(reading) => Link::of_content(reading.contents.first()?).printable(),
            Answer::Report(report) => report.link.clone(),
            Answer::Listing(listing) => Link::of(&listing.rows.first()?.1.kernel.bits).printable(),
        }
    }
}

/// The options that say how to read any command's input.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Shared {
    target: Option<String>,
    kernel: Option<String>,
    defsym: BTreeMap<String, i64>,
    include_dir: Vec<PathBuf>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OfCode {
    wave_size: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OfExplain {
    wave_size: Option<u32>,
    reading: Option<NonZero<usize>>,
}

/// Only an unknown command or option, or a value of the wrong type, is an `Err`. A run's `@0`
/// stands for the first of `buffers`.
pub fn call(
    name: &str,
    options: &str,
    given: Option<Given>,
    buffers: Vec<Vec<u8>>,
) -> serde_json::Result<Answer> {
    let mut options: Map<String, Value> = serde_json::from_str(options)?;
    options.retain(|_, value| !value.is_null());
    let shared: Shared = own(options)?;
    let target = match shared.target.as_deref().map(str::parse).transpose() {
        Ok(target) => target,
        Err(error) => return Ok(refusal(name, error)),
    };
    let defsym = shared.defsym.into_iter().collect();
    let source = SourceArgs { cov: None, defsym, include_folders: shared.include_dir };
    let request = Request { source, ..Request::new(target, shared.kernel.as_deref()) };
    let options = shared.others;
    if name == "occupancy" {
        return Ok(of_occupancy(&own(options)?, request, given));
    }
    let given = given.unwrap_or(Source::default().into());
    Ok(match name {
        "explain" => {
            let OfExplain { wave_size, reading } = own(options)?;
            let reading = reading.map_or(0, |number| number.get() - 1);
            let request = Request { depth: Depth::Code, wave_size, reading, ..request };
            Answer::Reading(request.load(given).reading)
        }
        "launch" => Answer::Reading(launch::answer(&own(options)?, request, given).reading),
        "inspect" => Answer::Listing(Listing::new(own(options)?, request, given)),
        "run" => Answer::Report(
            ran(&own(options)?, request, given, buffers).unwrap_or_else(Report::from),
        ),
        "asm" | "disasm" | "matrix" => {
            let OfCode { wave_size } = own(options)?;
            let request = Request { wave_size, ..request };
            Answer::Report(of_code(name, request, given).unwrap_or_else(Report::from))
        }
        _ => return Err(Error::custom(format!("there is no command `{name}`"))),
    })
}

fn own<T: DeserializeOwned>(options: Map<String, Value>) -> serde_json::Result<T> {
    serde_json::from_value(options.into())
}

fn refusal(name: &str, error: Diagnostic) -> Answer {
    match name {
        "inspect" => Answer::Listing(Listing::refused(error)),
        _ => Answer::Report(error.into()),
    }
}

fn of_occupancy(options: &occupancy::Options, request: Request, given: Option<Given>) -> Answer {
    let request = Request { depth: Depth::Signs, ..request };
    let mut input = given.map(|given| request.load(given));
    let answer = occupancy::answer(options, &request, input.as_mut());
    Answer::Report(answer.map_or_else(Report::from, |(report, _)| report))
}

fn of_code(name: &str, request: Request, given: Given) -> Result<Report, Diagnostic> {
    match (name, given) {
        ("asm", Given::One(source)) => Ok(code::report(code::assemble(&request, &source?))),
        ("matrix", Given::One(source)) => {
            let target = request.target()?;
            let wave_size = request.wave_size.unwrap_or(target.gpu.default_wave_size());
            let matrix = Matrix::find(target.gpu, wave_size, &source?.input.text())?;
            Ok(report::of_matrices(target, &[matrix]))
        }
        (_, given) => Ok(code::report(code::disassemble(request, given).reading)),
    }
}

fn ran(
    options: &run::Options,
    request: Request,
    given: Given,
    mut buffers: Vec<Vec<u8>>,
) -> Result<Report, Diagnostic> {
    let request = Request { depth: Depth::Code, launch_lds_bytes: options.dynamic_lds, ..request };
    let mut loaded = request.load(given);
    let mut buffer = |name: &str| {
        let found = name.parse().ok().and_then(|index: usize| buffers.get_mut(index));
        let message = "`@PATH` is for the command line; pass the buffer itself";
        found.map(std::mem::take).ok_or_else(|| Diagnostic::error("bad-launch", message))
    };
    let job = run::job(options, &request, &mut loaded, None, &mut buffer)?;
    let mut run = Run::start(&job)?;
    while run.advance(u64::from(u32::MAX)) == State::Running {}
    Ok(run::report(&job, &run, &loaded))
}
