//! The programs of one argument, which may be a binary, a text or a link.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wavebits::build::comparison;
use wavebits::build::table::Search;
use wavebits::document::Document;
use wavebits::read::object::{self, Found, Kernel, Problem, ProblemCount, Source};
use wavebits::read::paste;
use wavebits::target::Target;
use wavebits::{Diagnostic, Severity, text};

use crate::input::{self, Input};
use crate::inspect::{Disk, parallel};

/// Which of a file's kernels a command is about.
pub struct Filter {
    target: Option<Target>,
    search: Search,
}

impl Filter {
    pub fn new(target: Option<Target>, words: Option<&str>) -> Filter {
        Filter { target, search: Search::new(words.unwrap_or_default()) }
    }

    /// A feature that either side leaves open matches both settings.
    pub fn wants(&self, kernel: &Kernel) -> bool {
        let agree = |wanted: Option<bool>, built: Option<bool>| {
            wanted.is_none() || built.is_none() || wanted == built
        };
        let on_target = self.target.is_none_or(|wanted| {
            let built = kernel.target;
            wanted.gpu == built.gpu
                && agree(wanted.xnack, built.xnack)
                && agree(wanted.sramecc, built.sramecc)
        });
        on_target && self.search.finds(&kernel.name)
    }
}

pub struct Build {
    pub name: String,
    pub kernels: Vec<Kernel>,
    /// A text's programs, which know what was typed. A binary has none.
    pub documents: Vec<Document>,
    /// Each names the file. After an error, some kernels may be missing.
    pub diagnostics: Vec<Diagnostic>,
}

impl Build {
    pub fn read(path: &Path, filter: &Filter) -> Result<Build, Diagnostic> {
        if is_binary_file(path) {
            let name = text::printable(&path.to_string_lossy());
            let disk = Disk::open(path).map_err(|error| unreadable(&name, &error))?;
            return Build::of_binary(name, &disk, filter);
        }
        let input = input::link_or_file(Some(path))?;
        if object::is_binary(&input.bytes) {
            return Build::of_binary(input.name, &input.bytes, filter);
        }
        Build::of_text(&input, path, filter)
    }

    pub fn is_binary(&self) -> bool {
        self.documents.is_empty()
    }

    /// Its first program.
    pub fn first(&self) -> Option<Document> {
        self.documents.first().cloned().or_else(|| self.kernels.first().map(Kernel::document))
    }

    /// The one program that the filter left.
    pub fn only(&self) -> Result<Document, Diagnostic> {
        if self.kernels.len() <= 1 {
            let damage = self.diagnostics.iter().find(|found| found.is_error());
            return self.first().ok_or_else(|| damage.cloned().unwrap_or_else(no_match));
        }
        let describe = |kernel: &Kernel| {
            format!("{} on {}", text::quote(kernel.name.readable()), kernel.target)
        };
        let examples: Vec<String> = self.kernels.iter().take(3).map(describe).collect();
        let message = format!(
            "{} has {} such kernels, among them {}",
            self.name,
            self.kernels.len(),
            text::list(&examples, "and")
        );
        Err(Diagnostic::error("several-kernels", message).help("choose one with -k and -t"))
    }

    /// Keeps the kernels called exactly `name`, if any is. One of each, where a library repeats it.
    pub fn prefer(&mut self, name: &str) {
        let is_called =
            |kernel: &Kernel| *kernel.name.symbol == *name || kernel.name.readable() == name;
        if self.kernels.iter().any(is_called) {
            self.kernels.retain(is_called);
            self.documents.retain(|document| document.name == name);
        }
        self.kernels.dedup_by(|a, b| comparison::is_same(a, b));
    }

    fn of_binary(
        name: String,
        source: &(impl Source + Sync),
        filter: &Filter,
    ) -> Result<Build, Diagnostic> {
        let mut kernels = Vec::new();
        let mut diagnostics = Vec::new();
        let mut count = ProblemCount::default();
        let mut found_any = false;
        let mut take = |batch: Vec<Found>| {
            for found in batch {
                found_any = true;
                match found {
                    Ok(kernel) if filter.wants(&kernel) => kernels.push(kernel),
                    Ok(_) => {}
                    Err(problem) => {
                        diagnostics.extend(count.admit(problem).map(|it| it.in_file(&name)));
                    }
                }
            }
            Ok(!count.is_hopeless())
        };
        parallel::read(source, &|batch| batch, &mut take)
            .map_err(|error| unreadable(&name, &error))?;
        if !found_any {
            diagnostics.push(Problem::no_kernels().in_file(&name));
        }
        Ok(Build { name, kernels, documents: Vec::new(), diagnostics })
    }

    fn of_text(input: &Input, path: &Path, filter: &Filter) -> Result<Build, Diagnostic> {
        let name = input.name.clone();
        let options = paste::Options {
            target: filter.target,
            includes: input::includes(&[], Some(path)),
            ..paste::Options::default()
        };
        let outcome = paste::read_bytes(&input.bytes, &options).swap_remove(0).outcome;
        let mut diagnostics = Vec::new();
        for mut found in outcome.diagnostics {
            let line = found.line.map(|line| format!(":{line}")).unwrap_or_default();
            found.message = format!("{name}{line}: {}", found.message);
            found.span = None;
            if found.is_error() {
                return Err(found);
            }
            if found.severity != Severity::Note
                || ["target-assumed", "not-used"].contains(&found.code)
            {
                diagnostics.push(found);
            }
        }
        let mut documents = outcome.documents;
        if documents.is_empty() {
            let message = format!("{name} holds no descriptor or stream");
            return Err(Diagnostic::error("unreadable-paste", message));
        }
        let mut kernels = Vec::new();
        let mut number = 0;
        documents.retain(|document| {
            number += 1;
            let Some(kernel) = Kernel::of(document, number) else { return true };
            let is_wanted = filter.search.finds(&kernel.name);
            kernels.extend(is_wanted.then_some(kernel));
            is_wanted
        });
        Ok(Build { name, kernels, documents, diagnostics })
    }
}

pub fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error("unreadable-file", format!("cannot read {name}: {error}"))
}

pub fn no_match() -> Diagnostic {
    Diagnostic::error("no-kernel", "no kernel has that name and target")
        .help("`wavebits inspect` lists a binary's kernels")
}

/// Only a regular file can be looked into without using up its start.
fn is_binary_file(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |start: &mut Vec<u8>| File::open(path)?.take(4096).read_to_end(start);
    path.is_file() && read(&mut start).is_ok() && object::is_binary(&start)
}
