//! `wavebits diff`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use wavebits::build::comparison::{Comparison, Fate, Loss, Pairing, Verdict};
use wavebits::build::{Row, lines};
use wavebits::compare::{self, Change};
use wavebits::document::Document;
use wavebits::link::Link;
use wavebits::read::object::Kernel;
use wavebits::target::Target;
use wavebits::{Diagnostic, text};

use crate::build::{Build, Filter};
use crate::input::{Input, TargetArg};
use crate::output::{self, Output};
use crate::pipe;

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
    /// Compare with the same kernel moved to this GPU
    #[arg(long, value_name = "GPU", required_unless_present = "after", conflicts_with = "after")]
    to: Option<Target>,
    /// Compare only kernels whose name has all of these words
    #[arg(short, long, value_name = "WORDS")]
    kernel: Option<String>,
    /// Exit with status 1 when a kernel that both have got worse in one of these ways
    #[arg(long, value_name = "LOSSES", value_delimiter = ',', ignore_case = true)]
    fail_on: Vec<Loss>,
    /// Add the link that opens each pair of kernels in the playground
    #[arg(long)]
    details: bool,
    /// A binary, or a file or link in any form that `explain` takes
    before: PathBuf,
    /// The one to compare it with
    after: Option<PathBuf>,
}

#[derive(Default, Serialize)]
struct Diff<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    changes: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kernels: Option<Kernels<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    same_kernels: Option<usize>,
    diagnostics: Vec<Diagnostic>,
}

/// The kernels that differ. Each is worked out as it is printed, since there can be very many.
struct Kernels<'a> {
    files: [&'a str; 2],
    old: Vec<&'a Kernel>,
    new: Vec<&'a Kernel>,
    comparison: Comparison,
    details: bool,
}

#[derive(Serialize)]
struct KernelJson<'a> {
    name: &'a str,
    target: String,
    change: Fate,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<lines::Line<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<lines::Line<'a>>,
    changes: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    match read_both(args) {
        Ok((old, new)) => print(&Diff::new(&old, &new, args), is_pair(&old, &new), output),
        Err(error) => print(&Diff { diagnostics: vec![error], ..Diff::default() }, true, output),
    }
}

fn read_both(args: &Args) -> Result<(Build, Build), Diagnostic> {
    let filter = Filter::new(args.target.target, args.kernel.as_deref());
    let mut old = Build::read(&args.before, &filter)?;
    let Some(path) = &args.after else {
        let new = moved(&mut old, args.to)?;
        return Ok((old, new));
    };
    let new = Build::read(path, &filter)?;
    let is_filtered = args.target.target.is_some() || args.kernel.is_some();
    if is_filtered && old.first().is_none() && new.first().is_none() {
        return Err(crate::build::no_match());
    }
    Ok((old, new))
}

/// Cuts `old` down to its first program, and gives that program on another GPU.
fn moved(old: &mut Build, to: Option<Target>) -> Result<Build, Diagnostic> {
    let document = if old.is_binary() { old.only()? } else { old.documents.swap_remove(0) };
    let (moved, notes) = document.retargeted(to.unwrap_or(document.target))?;
    old.kernels = Kernel::of(&document, 1).into_iter().collect();
    old.documents = vec![document];
    let note = |note| Diagnostic::note("not-carried-over", note);
    Ok(Build {
        name: old.name.clone(),
        kernels: Kernel::of(&moved, 1).into_iter().collect(),
        documents: vec![moved],
        diagnostics: notes.into_iter().map(note).collect(),
    })
}

/// Whether each side is one program, so that their fields are the whole story.
fn is_pair(old: &Build, new: &Build) -> bool {
    [old, new].iter().all(|build| build.kernels.len() <= 1 && build.first().is_some())
}

impl<'a> Diff<'a> {
    fn new(old: &'a Build, new: &'a Build, args: &Args) -> Diff<'a> {
        let mut diff = Diff::default();
        diff.diagnostics.extend(old.diagnostics.iter().chain(&new.diagnostics).cloned());
        let has_binary = old.is_binary() || new.is_binary();
        if let Some((before, after)) = old.first().zip(new.first())
            && (is_pair(old, new) || !has_binary)
        {
            diff.compare_fields(&before, &after, has_binary);
        }
        let kernels = Kernels::new(old, new, args.details);
        for &loss in &args.fail_on {
            diff.diagnostics.extend(kernels.failure(loss));
        }
        if has_binary || !is_pair(old, new) {
            diff.same_kernels = Some(kernels.comparison.same);
            diff.kernels = Some(kernels);
        }
        diff
    }

    fn compare_fields(&mut self, before: &Document, after: &Document, has_binary: bool) {
        let changes = compare::compare(before, after);
        self.changes = if has_binary { compare::without_entry(changes) } else { changes };
        self.link = Some(Link::of(after).with("pin", Link::of(before)).to_string());
    }
}

impl<'a> Kernels<'a> {
    fn new(old: &'a Build, new: &'a Build, details: bool) -> Kernels<'a> {
        let files = [old.name.as_str(), new.name.as_str()];
        let old: Vec<&Kernel> = old.kernels.iter().collect();
        let new: Vec<&Kernel> = new.kernels.iter().collect();
        let comparison = match (&old[..], &new[..]) {
            ([old], [new]) => Comparison::of_pair(old, new),
            _ => Comparison::new(&old, &new),
        };
        Kernels { files, old, new, comparison, details }
    }

    fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        let differences = self.comparison.differences.iter();
        differences.map(|difference| Pairing::new(difference, &self.old, &self.new))
    }

    fn failure(&self, loss: Loss) -> Option<Diagnostic> {
        let mut failing = self.pairings().filter(|pairing| pairing.difference.suffers(loss));
        let first = failing.next()?.kernel;
        let which = format!("{} on {}", text::quote(first.name.readable()), first.target);
        let message = match failing.count() {
            0 => format!("{which} has {}", loss.label()),
            others => format!("{which} and {others} more have {}", loss.label()),
        };
        Some(Diagnostic::error("kernel-got-worse", message))
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        for pairing in self.pairings() {
            let verdict = pairing.difference.verdict().name();
            let target = pairing.kernel.target.to_string();
            let name = text::printable(pairing.kernel.name.readable());
            writeln!(out, "{verdict:8}{target:15} {name}")?;
            writeln!(out, "{:8}{}", "", pairing.in_words().join(", "))?;
            if self.details {
                writeln!(out, "{:8}link: {}", "", pairing.link())?;
            }
        }
        writeln!(out, "{}", self.comparison.tally())
    }
}

impl Serialize for Kernels<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeSeq;
        let [old_file, new_file] = self.files;
        let mut list = serializer.serialize_seq(None)?;
        for pairing in self.pairings() {
            let before = pairing.before.cloned().map(Row::new);
            let after = pairing.after.cloned().map(Row::new);
            list.serialize_element(&KernelJson {
                name: &pairing.kernel.name.symbol,
                target: pairing.kernel.target.to_string(),
                change: pairing.difference.fate(),
                verdict: pairing.difference.verdict(),
                before: before.as_ref().map(|row| lines::Line::new(old_file, row, false)),
                after: after.as_ref().map(|row| lines::Line::new(new_file, row, false)),
                changes: pairing.changes(),
                link: self.details.then(|| pairing.link().to_string()),
            })?;
        }
        list.end()
    }
}

fn print(diff: &Diff, is_pair: bool, output: &Output) -> io::Result<ExitCode> {
    let mut out = BufWriter::new(pipe::stdout());
    if output.json {
        serde_json::to_writer(&mut out, diff)?;
        writeln!(out)?;
        out.flush()?;
        return Ok(output.verdict(&diff.diagnostics));
    }
    if let Some(kernels) = &diff.kernels {
        kernels.print(&mut out)?;
    }
    let says_more = diff.kernels.is_none() || !diff.changes.is_empty();
    if let Some(link) = diff.link.as_ref().filter(|_| is_pair && says_more) {
        for change in &diff.changes {
            writeln!(out, "{:8}{change}", change.kind.name())?;
        }
        let gap = if diff.changes.is_empty() { "no difference" } else { "" };
        writeln!(out, "{gap}\nlink: {link}")?;
    }
    out.flush()?;
    output::print_diagnostics(&diff.diagnostics, &Input::default())?;
    Ok(output.verdict(&diff.diagnostics))
}
