//! `asm` and `disasm`.

use super::{Given, Loaded, Request, Source};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::isa::{InstructionSet, Lister};
use crate::link::Link;
use crate::read::object::Depth;
use crate::read::{Reading, asm, paste};
use crate::report::{ProgramReport, Report, code};

pub fn assemble(request: &Request, source: &Source) -> Reading {
    let text = source.input.text();
    let named = request.target().or_else(|error| paste::named_target(&text).ok_or(error));
    named.map_or_else(Reading::from, |target| {
        let options = asm::Options {
            target,
            target_is_assumed: request.filter.target.is_none(),
            wave_size: request.wave_size,
            ..request.options(source).for_assembler()
        };
        paste::assemble_code(&text, &options)
    })
}

pub fn disassemble(request: Request, given: Given) -> Loaded {
    let request = Request { depth: Depth::Bytes, ..request };
    match given {
        Given::One(Ok(source)) if source.binary.is_none() => {
            let reading = paste::read_code(&source.input.bytes, &request.options(&source));
            Loaded { input: source.input, reading, is_binary: false }
        }
        other => request.load(other),
    }
}

/// Keeps one lister from content to content, since it remembers lines.
#[derive(Default)]
pub struct KeptLister(Option<Lister>);

impl KeptLister {
    /// `None` for a content with no code.
    pub fn suited_to(&mut self, content: &Content) -> Option<Result<&mut Lister, Diagnostic>> {
        let (code, wave_size) = content.code()?;
        let set = match InstructionSet::required(content.target().gpu, wave_size) {
            Ok(set) => set,
            Err(error) => return Some(Err(error)),
        };
        self.0.take_if(|lister| !std::ptr::eq(lister.set(), set));
        let image_bytes = || code.image.sections.iter().map(|it| it.bytes.len()).sum();
        Some(Ok(self.0.get_or_insert_with(|| Lister::new(set, image_bytes()))))
    }
}

pub fn program(content: &Content, lister: &mut Lister) -> ProgramReport {
    let target = Some(content.target().to_string());
    ProgramReport { target, ..code::program(content, lister, false) }
}

/// All of a report but its programs and diagnostics.
pub fn head(first: Option<&Content>, how: &str) -> Report {
    Report {
        target: first.map(|first| first.target().to_string()),
        read_as: Some(how.to_owned()).filter(|how| !how.is_empty()),
        link: first.and_then(|first| Link::of_content(first).printable()),
        ..Report::default()
    }
}

/// All at once. The command line prints a library a kernel at a time instead.
pub fn report(reading: Reading) -> Report {
    let first = reading.contents.iter().find(|content| content.code().is_some());
    let mut report = Report { diagnostics: reading.remarks, ..head(first, &reading.how) };
    let mut kept = KeptLister::default();
    for content in &reading.contents {
        match kept.suited_to(content) {
            Some(Ok(lister)) => report.programs.push(program(content, lister)),
            Some(Err(error)) if !report.diagnostics.contains(&error) => {
                report.diagnostics.push(error)
            }
            _ => {}
        }
    }
    report
}
