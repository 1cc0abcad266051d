//! Assembly: `.amdhsa` blocks, `.AMDGPU.config` sections and `.amd_kernel_code_t` blocks.

use super::input::{Found, Input, not_used};
use super::{decoration, kernel_code, named};

use crate::document::Document;
use crate::kinds::{self, config};
use crate::r600;
use crate::read::Reading;
use crate::read::asm;
use crate::target::{Gpu, Target};

const LONGEST_REPORT: usize = 64 << 10;

/// Assembles a whole file as llvm-mc would. Only one that does not go well is searched for
/// decoration, since that takes as long again.
pub fn assemble(source: &str, options: &asm::Options) -> Reading {
    let reading = asm::assemble(source, options);
    if source.is_ascii() && reading.error().is_none() && !reading.lacks.lines {
        return reading;
    }
    let clean = decoration::remove(source);
    if !clean.is_changed() {
        return reading;
    }
    drop(reading);
    let mut reading = asm::assemble(&clean.text, options);
    clean.restore_reading(&mut reading);
    reading
}

fn has_block(text: &str) -> bool {
    let mut mentions = text.match_indices(".amdhsa_");
    mentions.any(|(at, _)| !text[at..].starts_with(".amdhsa_code_object_version"))
}

pub fn read_blocks(input: &Input) -> Found {
    if input.options.want.is_some() {
        return Ok(Vec::new());
    }
    let shows_block = has_block(input.text) || has_block(input.lower());
    // The blocks of a hand-written kernel are often in a file that it includes.
    if !shows_block && !input.lower().contains(".include \"") {
        return Ok(Vec::new());
    }
    let reading = asm::assemble(input.text, &input.for_assembler());
    if reading.lacks.kernel && (has_data(input) || reading.lacks.files.is_empty() && !shows_block) {
        return Ok(Vec::new());
    }
    let mut readings = vec![reading.named("assembly with `.amdhsa` directives")];
    // A report often has the words that a block gave beside it.
    if readings[0].error().is_none() && input.text.len() <= LONGEST_REPORT {
        readings.extend(named::read(input).unwrap_or_default());
    }
    Ok(readings)
}

fn has_data(input: &Input) -> bool {
    let lower = input.lower();
    lower.contains(".amdgpu.config") || lower.contains(".amd_kernel_code_t")
}

/// llc's text names no GPU for R600, whose addresses then tell the family.
fn on_gpu_that_knows_it(stream: Document) -> Document {
    let Some(&(first, _)) = stream.pairs().first() else { return stream };
    let usual = [stream.gpu(), Target::default().gpu, r600::default_target().gpu];
    let mut candidates = usual.into_iter().chain(Gpu::one_per_family());
    let other = candidates.find(|gpu| config::starts_program(gpu, first));
    let other = other.filter(|&gpu| gpu != stream.gpu());
    other.and_then(|gpu| stream.reread_on(Target::new(gpu)).ok()).unwrap_or(stream)
}

pub fn read_data(input: &Input) -> Found {
    if !has_data(input) || !asm::data::has_data(input.text) && !input.text.contains(".amd_kernel") {
        return Ok(Vec::new());
    }
    let asm::data::Data { runs, headers, diagnostics } =
        asm::data::data(input.text, &input.for_assembler())?;
    let mut readings = Vec::new();
    let mut streams = Vec::new();
    for run in runs.into_iter().filter(|run| run.is_config && input.wants(&config::KIND)) {
        let mut stream = Document::new(&config::KIND, input.target, run.bytes?)?;
        if input.target_is_assumed {
            stream = on_gpu_that_knows_it(stream);
        }
        stream.name = run.function.unwrap_or_default().into();
        streams.push(stream);
    }
    if !streams.is_empty() {
        let how = "`.AMDGPU.config` sections: pairs with byte addresses";
        readings.push(input.admitting_target(input.reading(how, streams, diagnostics.clone())?));
    }
    if !headers.is_empty() && input.wants(&kinds::kernel_code::KIND) {
        let mut documents = Vec::new();
        let mut unused = Vec::new();
        for header in &headers {
            documents.push(kernel_code::document(input.target, header, &mut unused)?);
        }
        let mut notes = diagnostics;
        notes.extend(not_used(unused, "since this GPU's header has no such field"));
        readings.push(input.reading("`.amd_kernel_code_t` blocks", documents, notes)?);
    }
    Ok(readings)
}
