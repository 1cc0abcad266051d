//! The one path behind `decode`, `encode`, and their names under `kd` and `config`.

use std::io;
use std::process::ExitCode;

use crate::Diagnostic;
use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::cli::parts::{self, Part};
use crate::command::{Loaded, Request, Source, SourceArgs};
use crate::content::Content;
use crate::document::Kind;
use crate::read::object::Depth;
use crate::read::{Reading, request};

pub struct Job<'a> {
    pub kind: &'static Kind,
    pub target: &'a TargetArg,
    pub source: SourceArgs,
    pub wave_size: Option<u32>,
    pub only: Option<Part>,
    /// Whether a kernel's instructions are assembled and checked.
    pub depth: Depth,
}

impl<'a> Job<'a> {
    pub fn new(kind: &'static Kind, target: &'a TargetArg) -> Job<'a> {
        let source = SourceArgs::default();
        Job { kind, target, source, wave_size: None, only: None, depth: Depth::Code }
    }

    /// A text has to name its GPU, unless the flag does.
    fn request(&self, source: &Source) -> Request {
        let named = source.binary.is_none().then(|| self.target.or_named_in(&source.input));
        Request {
            want: Some(self.kind),
            source: self.source.clone(),
            wave_size: self.wave_size,
            depth: self.depth,
            ..Request::new(named.or(self.target.target), None)
        }
    }

    pub fn decode(&self, source: Result<Source, Diagnostic>) -> Loaded {
        let source = match source {
            Ok(source) => source,
            Err(error) => return error.into(),
        };
        let loaded = self.request(&source).read_source(source);
        let is_of_kind = |it: &Content| it.document().is_some_and(|it| it.kind == self.kind);
        if let Some(other) = loaded.reading.contents.iter().find(|it| !is_of_kind(it))
            && loaded.is_binary
        {
            let found = other.document().map_or("program", |it| it.kind.title);
            let message =
                format!("{} holds a {found}, not a {}", loaded.input.name, self.kind.title);
            return Diagnostic::error("unreadable-paste", message)
                .help("`wavebits explain` reads it")
                .into();
        }

        loaded
    }

    pub fn encode(&self, source: Result<Source, Diagnostic>) -> Loaded {
        let source = match source {
            Ok(source) if source.binary.is_none() => source,
            other => return self.decode(other),
        };
        let request = self.request(&source);
        let mut options = request.options(&source).for_assembler();
        options.target_is_assumed = self.target.target.is_none();
        let mut reading = request::encode(self.kind, &source.input.text(), &options);
        for kernel in reading.contents.iter_mut().filter_map(Content::kernel_mut) {
            request.complete(kernel, &source);
        }
        Loaded { input: source.input, reading, is_binary: false }
    }

    pub fn show(
        &self,
        Loaded { input, reading, .. }: &Loaded,
        output: &Output,
    ) -> io::Result<ExitCode> {
        let Some(part) = self.only else { return output.show_reading(reading, input) };
        let mut said = warnings_or_remarks(reading, output);
        said.extend(parts::print(part, reading.documents())?);
        output.print(&(), &said, input, |_| Ok(()))
    }
}

/// Lint runs only when its warnings decide the exit status.
fn warnings_or_remarks(reading: &Reading, output: &Output) -> Vec<Diagnostic> {
    let mut said = reading.remarks.clone();
    if output.deny_warnings {
        let findings = reading.contents.iter().flat_map(Content::findings);
        said.extend(findings.filter(|found| found.severity != crate::Severity::Note));
    }
    said
}
