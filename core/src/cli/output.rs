//! Printing a report, as JSON or for people, and the exit status that goes with it.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::cli::{pipe, show};
use crate::command::Input;
use crate::read::Reading;
use crate::{Diagnostic, Report, Severity, report, text};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

#[derive(Default, clap::Args)]
pub struct Output {
    /// Print JSON, also on failure
    #[arg(long, global = true)]
    pub json: bool,
    /// Exit with status 1 on a warning too
    #[arg(long, global = true)]
    pub deny_warnings: bool,
    /// Also print the link that opens the result in the playground
    #[arg(long, global = true)]
    pub link: bool,
    /// Where the playground is served, which makes printed links whole
    #[arg(long, global = true, value_name = "URL", env = "WAVEBITS_SITE")]
    pub site: Option<String>,
}

impl Output {
    /// A link, after the site's address if there is one.
    pub fn address(&self, fragment: &str) -> String {
        let site = self.site.as_deref().unwrap_or_default();
        text::printable(site.split('#').next().unwrap_or_default().trim()) + fragment
    }

    /// As a comment, when it was asked for.
    pub fn print_link(&self, out: &mut dyn Write, link: Option<&str>) -> io::Result<()> {
        match link {
            _ if !self.link => Ok(()),
            Some(link) => writeln!(out, "\n; link: {}", self.address(link)),
            None => writeln!(out, "\n; no link can hold this"),
        }
    }
    pub fn status(&self, errors: bool, warnings: bool) -> ExitCode {
        ExitCode::from(u8::from(errors || (warnings && self.deny_warnings)))
    }

    pub fn verdict(&self, diagnostics: &[Diagnostic]) -> ExitCode {
        let any = |severity| diagnostics.iter().any(|found| found.severity == severity);
        self.status(any(Severity::Error), any(Severity::Warning))
    }

    pub fn finish(
        &self,
        report: &Report,
        input: &Input,
        for_people: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<ExitCode> {
        self.print(report, &report.diagnostics, input, |out| {
            for_people(out)?;
            if report.programs.is_empty() {
                Ok(())
            } else {
                self.print_link(out, report.link.as_deref())
            }
        })
    }

    /// Prints `json`, or else what `for_people` writes and then the diagnostics.
    pub fn print(
        &self,
        json: &impl Serialize,
        diagnostics: &[Diagnostic],
        input: &Input,
        for_people: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<ExitCode> {
        let mut out = BufWriter::new(pipe::stdout());
        if self.json {
            serde_json::to_writer(&mut out, json)?;
            writeln!(out)?;
            out.flush()?;
        } else {
            for_people(&mut out)?;
            out.flush()?;
            print_diagnostics(diagnostics, input)?;
        }
        Ok(self.verdict(diagnostics))
    }

    /// The usual form: every section of every program.
    pub fn show_reading(&self, reading: &Reading, input: &Input) -> io::Result<ExitCode> {
        let report = report::Lazy::new(reading);
        self.print(&report, &report.head.diagnostics, input, |out| {
            show::report(out, &report.head, report.programs())?;
            if reading.contents.is_empty() {
                Ok(())
            } else {
                self.print_link(out, report.head.link.as_deref())
            }
        })
    }

    pub fn refuse(&self, error: Diagnostic) -> io::Result<ExitCode> {
        self.finish(&error.into(), &Input::default(), |_| Ok(()))
    }
}

/// Draws each diagnostic on standard error, under the line of `input` that it is about.
pub fn print_diagnostics(diagnostics: &[Diagnostic], input: &Input) -> io::Result<()> {
    let source = std::cell::LazyCell::new(|| input.text());
    let mut err = pipe::stderr();
    // A file of many kernels repeats itself; `--json` has them all.
    const MOST_OF_A_KIND: usize = 20;
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for diagnostic in diagnostics {
        let count = counts.entry(diagnostic.code).or_default();
        *count += 1;
        if *count > MOST_OF_A_KIND {
            continue;
        }
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            _ => Level::NOTE,
        };
        let title = level.primary_title(text::printable(&diagnostic.message)).id(diagnostic.code);
        let mut group = Group::with_title(title);
        let is_placed =
            diagnostic.span.is_some() || diagnostic.offset.and(diagnostic.line).is_some();
        if let Some(snippet) = is_placed.then(|| snippet(diagnostic, &source)).flatten() {
            group = group.element(snippet.path(&input.name));
        } else if let Some(offset) = diagnostic.offset {
            group =
                group.element(Level::NOTE.message(format!("at offset {offset:#x} of the code")));
        }
        if let Some(help) = &diagnostic.help {
            group = group.element(Level::HELP.message(text::printable(help)));
        }
        writeln!(err, "{}", Renderer::styled().render(&[group]))?;
    }
    for (code, count) in counts.into_iter().filter(|&(_, count)| count > MOST_OF_A_KIND) {
        writeln!(
            err,
            "... and {} more of [{code}]; --json lists them all",
            count - MOST_OF_A_KIND
        )?;
    }
    Ok(())
}

/// Without its indent.
fn span_of_line(source: &str, number: u32) -> Option<std::ops::Range<u32>> {
    let mut lines = source.split_inclusive('\n');
    let before: usize = lines.by_ref().take(number.checked_sub(1)? as usize).map(str::len).sum();
    let line = lines.next()?;
    let end = before + line.len();
    Some((end - line.trim_start().len()) as u32..end as u32)
}

/// Only the one line goes to the renderer, so that its cost does not grow with the file.
fn snippet<'a>(
    diagnostic: &Diagnostic,
    source: &'a str,
) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
    const LONGEST_LINE: usize = 4096;
    let span = diagnostic.span.clone().or_else(|| span_of_line(source, diagnostic.line?))?;
    let (before, after) = source.split_at_checked(span.start as usize)?;
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let end = before.len() + after.find(['\r', '\n']).unwrap_or(after.len());
    let marked = before.len() - start..(span.end as usize).clamp(before.len(), end) - start;
    let line = &source[start..end];
    (line.len() <= LONGEST_LINE && line.get(marked.clone()).is_some()).then(|| {
        Snippet::source(line)
            .line_start(diagnostic.line.unwrap_or(1) as usize)
            .annotation(AnnotationKind::Primary.span(marked))
    })
}
