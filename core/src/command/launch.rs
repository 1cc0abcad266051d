//! `launch`: the values that one wave starts with.

use std::num::NonZero;

use serde::Deserialize;

use super::{Given, Loaded, Request, typed};
use crate::build::Filter;
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::{aql, pm4};
use crate::launch::{self, Axes, Setup};
use crate::read::paste;
use crate::target::Target;
use crate::text;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), group(skip))]
pub struct Options {
    /// An AQL packet: 128 hex digits, or HIP's `Dispatch Header` line
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEX", conflicts_with_all = ["grid", "workgroup", "dynamic_lds"]))]
    pub packet: Option<String>,
    /// Work-items in the grid, as a packet counts them: HIP's blocks times threads
    #[cfg_attr(feature = "cli", arg(long, value_name = "X,Y,Z", requires = "workgroup", value_parser = |typed: &str| launch::grid::axes(typed, 1)))]
    #[serde(deserialize_with = "typed::sizes")]
    pub grid: Option<Axes>,
    /// Work-items in a workgroup
    #[cfg_attr(feature = "cli", arg(long, value_name = "X,Y,Z", requires = "grid", value_parser = |typed: &str| launch::grid::axes(typed, 1)))]
    #[serde(deserialize_with = "typed::sizes")]
    pub workgroup: Option<Axes>,
    /// Bytes of LDS that the launch adds
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "grid"))]
    pub dynamic_lds: Option<u32>,
    /// Which workgroup, from 0 [default: the first]
    #[cfg_attr(feature = "cli", arg(long, value_name = "I,J,K", value_parser = |typed: &str| launch::grid::axes(typed, 0)))]
    #[serde(deserialize_with = "typed::indexes")]
    pub group: Option<Axes>,
    /// Which of its waves, from 0 [default: the first]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub wave: Option<u32>,
    /// The value of the next argument, which shows in the SGPRs that preload it
    #[cfg_attr(
        feature = "cli",
        arg(long = "arg", value_name = "VALUE", allow_negative_numbers = true)
    )]
    #[serde(rename = "args")]
    pub values: Vec<String>,
    /// Which dispatch of a PM4 stream, from 1, when it has several
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub dispatch: Option<NonZero<usize>>,
}

/// Its reading holds the one launch, or a refusal.
pub fn answer(options: &Options, mut request: Request, given: Given) -> Loaded {
    if let Some(number) = options.dispatch {
        request.filter = Filter::new(request.filter.target, Some(&format!("dispatch {number}")));
    }
    request.launch_lds_bytes = options.dynamic_lds;
    let mut loaded = request.load(given);
    let only = loaded.take_only(&request.filter);
    let only = only.map_err(|error| missing_dispatch(options, &loaded).unwrap_or(error));
    let launch = only.and_then(|kernel| {
        let setup = setup(options, &kernel.bits, loaded.setup())?;
        setup.launch(&kernel.bits)?;
        Ok(Content::Launch(kernel, Box::new(setup)))
    });
    match launch {
        Ok(launch) => {
            loaded.reading.target = Some(launch.target());
            loaded.reading.contents = vec![launch];
        }
        Err(error) => loaded.reading = error.into(),
    }
    loaded
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error("bad-launch", message)
}

fn missing_dispatch(options: &Options, loaded: &Loaded) -> Option<Diagnostic> {
    let number = options.dispatch?.get();
    let stream = loaded.reading.documents().find(|document| document.kind == &pm4::KIND)?;
    let count = pm4::dispatches(stream).len();
    let message = format!("there is no dispatch {number}: the stream has {count}, numbered from 1");
    (number > count).then(|| Diagnostic::error("no-kernel", message))
}

/// The flags, over any launch that the input is.
fn setup(
    options: &Options,
    program: &Document,
    linked: Option<Setup>,
) -> Result<Setup, Diagnostic> {
    let has_request = linked.is_some() || launch::has_own_grid(program);
    let mut setup = linked.unwrap_or_default();
    match packet(options, program)? {
        Some(_) if launch::has_own_grid(program) => {
            let error = refusal("a PM4 dispatch has its own grid".to_owned());
            return Err(error.help("leave out --packet and --grid"));
        }
        Some(packet) => setup.request = launch::Request::of(&packet)?,
        None if has_request => {}
        None => {
            let error = refusal("nothing says how large the launch is".to_owned());
            return Err(error.help("give --grid and --workgroup, or --packet"));
        }
    }
    setup.group = options.group.unwrap_or(setup.group);
    setup.wave = options.wave.unwrap_or(setup.wave);
    if !options.values.is_empty() {
        let known = launch::arguments::explicit(&program.context.arguments).count();
        if options.values.len() > known {
            let known = text::count(known as u32, "argument");
            return Err(refusal(format!("the input lists {known}, and --arg gives more")));
        }
        setup.values.clone_from(&options.values);
    }
    Ok(setup)
}

fn packet(options: &Options, kernel: &Document) -> Result<Option<Document>, Diagnostic> {
    if let Some((size, workgroup)) = options.grid.zip(options.workgroup) {
        let more_lds = kernel.context.launch_lds_bytes;
        return launch::packet_for(kernel, size, workgroup, more_lds).map(Some);
    }
    options.packet.as_deref().map(|typed| typed_packet(typed, kernel.target)).transpose()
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
