//! R600 to Cayman: source, and machine code.

use std::borrow::Cow;

use super::bytes::{Bytes, Evidence, Meaning, Meanings};
use super::readers::{Found, Input};
use super::{Options, Reading, decoration, numbers, refusal, target};
use crate::diagnostic::Diagnostic;
use crate::limits::r600::SOURCE_BYTES;
use crate::limits::text::exceeded;
use crate::r600::{self, Assembly, Hints};
use crate::read::outcome::Outcome;
use crate::target::{Gpu, Target, cap};
use crate::text;

fn reading(how: String, gpu: &'static Gpu, sources: Vec<String>, input: &Input) -> Reading {
    let target = Target::new(gpu);
    let mut outcome = Outcome { target: Some(target), ..Outcome::default() };
    if gpu != input.target.gpu {
        outcome.diagnostics.push(target::assumption(target));
    }
    Reading { r600: sources, ..Reading::new(how, outcome) }
}

pub fn read_source(input: &Input) -> Found {
    let states_stage = |line: &str| line.trim_start().starts_with(".stage ");
    if input.options.want.is_some() || !input.lower().lines().any(states_stage) {
        return Ok(Vec::new());
    }
    let own = input.target.gpu;
    let gpu = if own.has(cap::TERASCALE) { own } else { r600::default_target().gpu };
    let how = format!("R600 source, for {}", gpu.name);
    let mut reading = reading(how, gpu, vec![input.text.to_owned()], input);
    reading.outcome.diagnostics.splice(0..0, findings(gpu, input.text));
    Ok(vec![reading])
}

/// The assembler's errors, or its remarks.
pub fn findings(gpu: &'static Gpu, source: &str) -> Vec<Diagnostic> {
    r600::assemble(gpu, source).map_or_else(|errors| errors, |assembly| assembly.remarks)
}

/// Assembles a program, if need be without its decoration. Gives the source that it took.
pub fn assemble<'a>(
    gpu: &'static Gpu,
    source: &'a str,
) -> Result<(Assembly, Cow<'a, str>), Vec<Diagnostic>> {
    let errors = match r600::assemble(gpu, source) {
        Ok(assembly) => return Ok((assembly, source.into())),
        Err(errors) => errors,
    };
    let clean = decoration::remove(source);
    if !clean.is_changed() {
        return Err(errors);
    }
    let mut result = r600::assemble(gpu, &clean.text);
    match &mut result {
        Ok(assembly) => clean.restore(&mut assembly.remarks),
        Err(errors) => clean.restore(errors),
    }
    Ok((result?, clean.text))
}

/// The evidence is source that assembles back to the code. With no GPU named, each family is tried.
pub fn read_code(bytes: &Bytes, input: &Input) -> Meanings {
    let own = Some(input.target.gpu).filter(|gpu| gpu.has(cap::TERASCALE));
    let others = [r600::default_target().gpu].into_iter().chain(Gpu::one_per_family());
    let others = others.filter(|gpu| gpu.has(cap::TERASCALE) && input.target_is_assumed);
    let found = own.into_iter().chain(others).find_map(|gpu| as_code_of(gpu, bytes.data, input));
    Ok(found
        .into_iter()
        .map(|reading| Meaning { evidence: Evidence::Structure, reading })
        .collect())
}

fn as_code_of(gpu: &'static Gpu, code: &[u8], input: &Input) -> Option<Reading> {
    /// An instruction and an end.
    const SHORTEST: usize = 16;
    if !(SHORTEST..=SOURCE_BYTES).contains(&code.len()) {
        return None;
    }
    let section = r600::split(gpu, code);
    let mut sources = Vec::new();
    let mut notes = Vec::new();
    for (index, range) in section.programs.iter().enumerate() {
        let program = &code[range.clone()];
        let disassembly = r600::disassemble(gpu, program, Hints::default()).ok()?;
        let assembly = disassembly.assembly?;
        let is_exact = disassembly.diagnostics.iter().all(|said| said.code != "inexpressible-bits");
        // With the GPU named, a few bits that source cannot say leave no doubt of what this is.
        let is_substantial = !input.target_is_assumed && !disassembly.listing.clauses.is_empty();
        if !is_exact && !is_substantial {
            return None;
        }
        sources.push(assembly.canonical_source());
        let program = (section.programs.len() > 1).then_some(index as u32);
        let said = disassembly.diagnostics.into_iter();
        notes.extend(said.map(|note| Diagnostic { program, ..note }));
    }
    notes.extend(section.leftover(code));
    let programs = text::count(sources.len() as u32, "program");
    let mut reading =
        reading(format!("R600 machine code of {programs}, for {}", gpu.name), gpu, sources, input);
    reading.outcome.diagnostics.extend(notes);
    Some(reading)
}

/// The bytes of input that is known to be code for `gpu`, and how they were read. Where the form
/// leaves the byte order open, it is the one that gives source, or else words.
pub fn machine_code(gpu: &'static Gpu, data: &[u8]) -> Result<(Vec<u8>, String), Diagnostic> {
    if data.len() > SOURCE_BYTES {
        return Err(exceeded("bytes of R600 code", SOURCE_BYTES));
    }
    if let Some((what, _)) = refusal::other_format(data) {
        let error = Diagnostic::error("bad-code", format!("this is {what}, not bare machine code"));
        return Err(error.help("give its `.text` section: `llvm-readelf -x .text` prints it"));
    }
    let source = super::text_of(data);
    // Code has zero bytes in its first instruction, if only at the top of an address.
    if source.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Ok((data.to_vec(), "raw bytes".to_owned()));
    }
    code_in_text(gpu, &source)
}

/// The same for input that is known to be text.
pub fn code_in_text(gpu: &'static Gpu, source: &str) -> Result<(Vec<u8>, String), Diagnostic> {
    if source.len() > SOURCE_BYTES {
        return Err(exceeded("bytes of R600 code", SOURCE_BYTES));
    }
    let clean = decoration::remove(source);
    let options = Options { target: Some(Target::new(gpu)), ..Options::default() };
    let input = Input::new(&clean.text, &target::choose("", &options), &options);
    let has_source = |code: &[u8]| {
        let first = &code[r600::split(gpu, code).programs[0].clone()];
        r600::disassemble(gpu, first, Hints::default()).is_ok_and(|found| found.assembly.is_some())
    };
    numbers::code(&input, has_source).map_err(|error| {
        let mut said = vec![Diagnostic { code: "bad-code", ..error }];
        clean.restore(&mut said);
        said.swap_remove(0)
    })
}
