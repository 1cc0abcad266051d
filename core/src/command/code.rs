//! `asm` and `disasm`.

use super::{Given, Loaded, Request, Source};
use crate::isa::InstructionSet;
use crate::link::Link;
use crate::read::object::Depth;
use crate::read::{Reading, asm, paste};
use crate::report::{Report, code};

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
    let request = Request { depth: Depth::Code, ..request };
    match given {
        Given::One(Ok(source)) if source.binary.is_none() => {
            let reading = paste::read_code(&source.input.bytes, &request.options(&source));
            Loaded { input: source.input, reading, is_binary: false }
        }
        other => request.load(other),
    }
}

/// All at once. The command line prints a library a kernel at a time instead.
pub fn report(reading: Reading) -> Report {
    let mut report = Report {
        target: reading.target.map(|target| target.to_string()),
        read_as: Some(reading.how).filter(|how| !how.is_empty()),
        link: reading.contents.first().and_then(|first| Link::of_content(first).printable()),
        programs: Vec::new(),
        diagnostics: reading.remarks,
    };
    for content in &reading.contents {
        let (Some((_, wave_size)), target) = (content.code(), content.target()) else { continue };
        if let Some(mut lister) = code::lister(content) {
            let mut program = code::program(content, &mut lister, false);
            program.target = Some(target.to_string());
            report.programs.push(program);
        } else if let Err(why) = InstructionSet::of(target.gpu, wave_size) {
            report.diagnostics.push(why.diagnostic(target.gpu));
        }
    }
    report.diagnostics.dedup();
    report
}
