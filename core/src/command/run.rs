//! `run`: from options to a job, and from its run to a report.

use serde::Deserialize;

use super::{Loaded, Request, typed};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::isa::InstructionSet;
use crate::kernel::Kernel;
use crate::launch::{self, Axes, Setup};
use crate::number::Type;
use crate::report::{self, Report};
use crate::run::{Job, Run};
use crate::text;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), group(skip))]
pub struct Options {
    /// Work-items in the grid, as a packet counts them: HIP's blocks times threads
    #[cfg_attr(feature = "cli", arg(long, value_name = "X,Y,Z", requires = "workgroup", value_parser = |typed: &str| launch::grid::axes(typed, 1)))]
    #[serde(deserialize_with = "typed::sizes")]
    pub grid: Option<Axes>,
    /// Work-items in a workgroup
    #[cfg_attr(feature = "cli", arg(long, value_name = "X,Y,Z", requires = "grid", value_parser = |typed: &str| launch::grid::axes(typed, 1)))]
    #[serde(deserialize_with = "typed::sizes")]
    pub workgroup: Option<Axes>,
    /// The next argument: a number or a buffer
    #[cfg_attr(
        feature = "cli",
        arg(long = "arg", value_name = "VALUE", allow_hyphen_values = true)
    )]
    #[serde(rename = "args")]
    pub values: Vec<String>,
    /// Bytes of LDS that the launch adds
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "grid"))]
    pub dynamic_lds: Option<u32>,
    /// Stop after this many instructions, summed over all waves
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_steps: Option<u64>,
}

/// Gives the bytes that the name after an `@` stands for.
pub type Buffers<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, Diagnostic>;

/// The options, over any launch that the input is or that is `usual` for it.
pub fn job(
    options: &Options,
    request: &Request,
    loaded: &mut Loaded,
    usual: Option<Setup>,
    buffers: Buffers,
) -> Result<Job, Diagnostic> {
    let refusal = |message| Diagnostic::error("bad-launch", message);
    let linked = loaded.setup().or(usual);
    if let [Content::Code { .. }] = loaded.reading.contents[..] {
        let help = "`wavebits kd new` and `wavebits run --preset NAME --source` print whole files";
        return Err(refusal("these instructions have no descriptor to launch them").help(help));
    }
    let Kernel { bits, code, .. } = loaded.take_only(&request.filter)?;
    InstructionSet::required(bits.gpu(), bits.wave_size())?;
    let code = code.ok_or_else(|| {
        let absent = refusal("the input holds no code for this kernel")
            .help("give a whole assembly file, a code object, or a link with code");
        loaded.reading.error().cloned().unwrap_or(absent)
    })?;
    let setup = match (options.grid, options.workgroup, linked) {
        (Some(size), Some(workgroup), linked) => {
            let more_lds = options.dynamic_lds.unwrap_or(bits.context.launch_lds_bytes);
            let packet = launch::packet_for(&bits, size, workgroup, more_lds)?;
            Setup { request: launch::Request::of(&packet)?, ..linked.unwrap_or_default() }
        }
        (None, None, Some(linked)) => linked,
        _ => {
            let error = refusal("nothing says how large the launch is");
            return Err(error.help("give --grid and --workgroup"));
        }
    };
    let mut job = Job::new(bits, code, setup);
    job.step_limit = options.max_steps.unwrap_or(job.step_limit);
    if !options.values.is_empty() {
        job.setup.values.clear();
    }
    for value in &options.values {
        match value.split_once('@') {
            Some((element, name)) => job.pass_bytes(element_type(element)?, buffers(name)?)?,
            None => job.setup.values.push(value.clone()),
        }
    }
    Ok(job)
}

fn element_type(name: &str) -> Result<Option<Type>, Diagnostic> {
    let unknown = || {
        let names = Type::ELEMENTS.map(|(name, _)| name);
        Diagnostic::error("out-of-range", format!("{} is no type of element", text::quote(name)))
            .help(format!("before the `@` write nothing, {}", text::list(&names, "or")))
    };
    (!name.is_empty()).then(|| Type::element(name).ok_or_else(unknown)).transpose()
}

pub fn report(job: &Job, run: &Run, loaded: &Loaded) -> Report {
    let mut report = report::of_run(job, run);
    report.diagnostics.splice(0..0, loaded.reading.remarks.iter().cloned());
    report
}
