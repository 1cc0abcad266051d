//! `wavebits diff`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use wavebits::document::Document;
use wavebits::meaning::compare::{self, Change};
use wavebits::read::link::Link;
use wavebits::read::paste;
use wavebits::target::Target;
use wavebits::{Diagnostic, Severity};

use crate::input::{self, Input, TargetArg};
use crate::output::{self, Output};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wavebits diff -t gfx942 old.s new.s\n  wavebits diff -t gfx90a kernel.s --to gfx1100"
)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// Compare with the same kernel moved to this GPU
    #[arg(long, value_name = "GPU", required_unless_present = "after", conflicts_with = "after")]
    to: Option<Target>,
    /// A file or link in any form that `explain` takes; its first program is used
    before: PathBuf,
    /// The file or link to compare it with
    after: Option<PathBuf>,
}

#[derive(Default, Serialize)]
struct Diff {
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    changes: Vec<Change>,
    diagnostics: Vec<Diagnostic>,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let mut diff = Diff::default();
    if let Err(error) = diff.fill(args) {
        diff.diagnostics.push(error);
    }
    let mut out = io::stdout().lock();
    if output.json {
        writeln!(out, "{}", serde_json::to_string(&diff)?)?;
    } else {
        for Change { register, field, kind, before, after } in &diff.changes {
            let [before, after] = [before, after].map(|side| side.as_deref().unwrap_or("absent"));
            writeln!(out, "{:8}{register}.{field}: {before} -> {after}", kind.name())?;
        }
        if let Some(link) = &diff.link {
            writeln!(
                out,
                "{}link: {link}",
                if diff.changes.is_empty() { "no difference\n" } else { "\n" }
            )?;
        }
        output::print_diagnostics(&diff.diagnostics, &Input::default())?;
    }
    let any = |severity: Severity| diff.diagnostics.iter().any(|found| found.severity == severity);
    Ok(output.status(any(Severity::Error), any(Severity::Warning)))
}

impl Diff {
    fn fill(&mut self, args: &Args) -> Result<(), Diagnostic> {
        let before = self.read(&args.before, args)?;
        let after = match (&args.after, args.to) {
            (Some(path), _) => self.read(path, args)?,
            (None, to) => {
                let (moved, notes) = before.retargeted(to.unwrap_or(before.target))?;
                self.diagnostics.extend(
                    notes.into_iter().map(|note| Diagnostic::note("not-carried-over", note)),
                );
                moved
            }
        };
        self.changes = compare::compare(&before, &after);
        self.link = Some(Link::of(&after).with("pin", Link::of(&before)).to_string());
        Ok(())
    }

    fn read(&mut self, path: &Path, args: &Args) -> Result<Document, Diagnostic> {
        let input = input::link_or_file(Some(path))?;
        let options = paste::Options { target: args.target.target, ..paste::Options::default() };
        let outcome = paste::read_bytes(&input.bytes, &options).swap_remove(0).outcome;
        let worth_saying =
            |found: &Diagnostic| found.severity != Severity::Note || found.code == "target-assumed";
        for mut found in outcome.diagnostics.into_iter().filter(worth_saying) {
            let line = found.line.map(|line| format!(":{line}")).unwrap_or_default();
            (found.message, found.span) =
                (format!("{}{line}: {}", input.name, found.message), None);
            if found.is_error() {
                return Err(found);
            }
            self.diagnostics.push(found);
        }
        let nothing = || {
            Diagnostic::error(
                "unreadable-paste",
                format!("{} holds no descriptor or stream", input.name),
            )
        };
        outcome.documents.into_iter().next().ok_or_else(nothing)
    }
}
