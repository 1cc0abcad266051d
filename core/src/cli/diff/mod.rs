//! `wavebits diff`.

mod code;
mod kernels;
mod side;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::Diagnostic;
use crate::build::comparison::{Comparison, Loss};
use crate::build::{Filter, gates};
use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::command::{Input, Request};
use crate::compare::{self, Change};
use crate::kernel::Kernel;
use crate::limits::flow::COMPARED_KERNELS;
use crate::link::Link;
use crate::read::object::Depth;
use crate::target::Target;
use serde::Serialize;

use code::CodeChange;
use kernels::Kernels;
use side::Side;

const EXAMPLES: &str = "\
Examples:
  wavebits diff -t gfx942 old.s new.s
  wavebits diff -t gfx90a kernel.s --to gfx1100
  wavebits diff --fail-on waves,spills old/libblas.so new/libblas.so";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// Compare with the same input moved to this GPU
    #[arg(long, value_name = "GPU", required_unless_present = "after", conflicts_with = "after")]
    to: Option<Target>,
    /// Compare only kernels whose name has all of these words
    #[arg(short, long, value_name = "WORDS")]
    kernel: Option<String>,
    /// Exit with status 1 when a kernel that both have got worse in one of these ways
    #[arg(long, value_name = "LOSSES", value_delimiter = ',', ignore_case = true)]
    fail_on: Vec<Loss>,
    /// LDS that the launch adds to each kernel, for each workgroup
    #[arg(long, value_name = "N")]
    launch_lds_bytes: Option<u32>,
    /// Add the link that opens each pair of kernels in the playground, and compare the code of
    /// large inputs too
    #[arg(long)]
    details: bool,
    /// A binary, a folder, or anything else that `explain` takes
    before: PathBuf,
    /// The one to compare it with
    after: Option<PathBuf>,
}

#[derive(Default, Serialize)]
struct Diff<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    changes: Vec<Numbered>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kernels: Option<Kernels<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    same_kernels: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    code: Vec<CodeChange>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Numbered {
    /// Which record, from 0, when there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<usize>,
    #[serde(flatten)]
    change: Change,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let sides = read_both(args);
    let diff = match &sides {
        Ok((old, new)) => Diff::new(old, new, args, args.details || output.link),
        Err(error) => Diff { diagnostics: vec![error.clone()], ..Diff::default() },
    };
    output.print(&diff, &diff.diagnostics, &Input::default(), |out| {
        if sides.is_ok() { diff.print(out, output) } else { Ok(()) }
    })
}

fn request(args: &Args) -> Request {
    Request {
        depth: if args.fail_on.contains(&Loss::Waves) { Depth::Signs } else { Depth::Listing },
        launch_lds_bytes: args.launch_lds_bytes,
        ..Request::new(args.target.target, args.kernel.as_deref())
    }
}

fn read_both(args: &Args) -> Result<(Side, Side), Diagnostic> {
    let request = request(args);
    let old = Side::read(&args.before, &request)?;
    let new = match (&args.after, args.to) {
        (Some(path), _) => Side::read(path, &request)?,
        (None, to) => old.moved(to.unwrap_or_default())?,
    };
    let is_empty = |side: &Side| side.kernels.len() + side.records.len() + side.code.len() == 0;
    if is_empty(&old) && is_empty(&new) {
        return Err(Filter::no_match());
    }
    Ok((old, new))
}

/// For each pair that differs, or for the only pair there is.
fn code_changes(
    comparison: &Comparison,
    [old, new]: [&[&Kernel]; 2],
    args: &Args,
) -> Vec<CodeChange> {
    let Some(after) = &args.after else { return Vec::new() };
    let changed =
        comparison.differences.iter().filter_map(|it| Some((it.before?.index, it.after?.index)));
    let (from, to): (Vec<usize>, Vec<usize>) = match (old, new) {
        ([_], [_]) => (vec![0], vec![0]),
        _ => changed.take(COMPARED_KERNELS).unzip(),
    };
    let sides = [
        (args.before.as_path(), from.iter().map(|&index| old[index]).collect()),
        (after.as_path(), to.iter().map(|&index| new[index]).collect()),
    ];
    code::compare(sides, &to, args.details || args.kernel.is_some(), &request(args))
}

impl<'a> Diff<'a> {
    fn new(old: &'a Side, new: &'a Side, args: &Args, details: bool) -> Diff<'a> {
        let mut diff = Diff::default();
        diff.diagnostics.extend(old.diagnostics.iter().chain(&new.diagnostics).cloned());
        let has_binary = old.is_binary || new.is_binary;
        let is_pair = old.kernels.len() == 1 && new.kernels.len() == 1;
        if is_pair || old.records.len() + new.records.len() + old.code.len() + new.code.len() > 0 {
            diff.compare_records(old, new, has_binary);
        }

        let files = [old.name.as_str(), new.name.as_str()];
        let assumed =
            [old, new].into_iter().filter(|side| side.assumes_target && !args.fail_on.is_empty());
        diff.diagnostics.extend(assumed.map(|side| gates::target_assumed(&side.name)));
        let [old, new]: [Vec<&Kernel>; 2] = [old, new].map(|side| side.kernels.iter().collect());
        let comparison = match args.to {
            Some(_) => Comparison::in_order(&old, &new),
            None => Comparison::new(&old, &new),
        };
        diff.diagnostics.extend(gates::failures(&comparison, [&old, &new], &args.fail_on));
        diff.code = code_changes(&comparison, [&old, &new], args);
        if has_binary || !is_pair && old.len() + new.len() > 0 {
            diff.same_kernels = Some(comparison.same.len());
            diff.kernels = Some(Kernels { files, old, new, comparison, details });
        }
        diff
    }

    fn compare_records(&mut self, old: &Side, new: &Side, has_binary: bool) {
        let (before, after) = (old.documents(), new.documents());
        let is_several = before.len().max(after.len()) > 1;
        for (index, (before, after)) in before.iter().zip(&after).enumerate() {
            let changes = compare::compare(before, after);
            let changes = if has_binary { compare::without_entry(changes) } else { changes };
            if index == 0 || self.changes.is_empty() && !changes.is_empty() {
                self.link = Link::of(after).with("pin", Link::of(before)).printable();
            }
            let program = is_several.then_some(index);
            self.changes.extend(changes.into_iter().map(|change| Numbered { program, change }));
        }
        let counts = [before.len(), after.len()].map(|count| Some(count.to_string()));
        let code = [old, new].map(|side| (!side.code.is_empty()).then(|| side.code.join(" ")));
        for (field, [before, after]) in [("records", counts), ("code", code)] {
            let change = compare::change("input", field, before, after);
            self.changes.extend(change.map(|change| Numbered { program: None, change }));
        }
    }

    fn print(&self, out: &mut dyn Write, output: &Output) -> io::Result<()> {
        match &self.kernels {
            Some(kernels) => kernels.print(out, output, &self.code)?,
            None if self.changes.is_empty() && self.code.is_empty() => {
                writeln!(out, "no difference")?
            }
            None => {}
        }
        for Numbered { program, change } in &self.changes {
            let record = program.map(|index| format!("record {}: ", index + 1)).unwrap_or_default();
            writeln!(out, "{:8}{record}{change}", change.kind.name())?;
        }
        // A list of the kernels that differ has told of their code already.
        let is_told = self.kernels.as_ref().is_some_and(|it| !it.comparison.differences.is_empty());
        for line in self.code.iter().filter(|_| !is_told).flat_map(|change| &change.in_words) {
            writeln!(out, "{:8}{line}", "")?;
        }
        if self.link.is_some() { output.print_link(out, self.link.as_deref()) } else { Ok(()) }
    }
}
