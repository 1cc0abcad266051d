//! A stream's stage, and the same resources as another stage or on another GPU.

use super::{Program, Stage, adopt_pairs, encode};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Moved};
use crate::kinds::program::retarget;
use crate::register::{self, fields};
use crate::target::{Gpu, Target, cap};

/// Whether LLVM begins a program's pairs with this address.
pub fn starts_program(gpu: &Gpu, address: u32) -> bool {
    let mut first_registers = fields::EACH_RSRC1.iter().chain(fields::EACH_RESOURCES);
    first_registers.any(|register| register.is_at(gpu, address))
}

/// The stage whose first register the document sets. Where two stages share one, as some do on
/// R600, it is the earlier of [`Stage::ALL`].
pub fn stage_of(document: &Document) -> Option<Stage> {
    Stage::ALL.into_iter().find(|&stage| {
        let model = encode(document.target, &Program { stage, ..Program::default() });
        let first = model.ok().and_then(|model| model.word(0));
        first.is_some_and(|first| document.index_of(first.register).is_some())
    })
}

/// The stream that LLVM would write for these resources as another stage, or for another back
/// end. Modes return to their defaults.
pub fn restaged(document: &Document, target: Target, stage: Stage) -> Result<Document, Diagnostic> {
    let gpu = target.gpu;
    let registers = document.amount(fields::VGPRS).or(document.amount(fields::NUM_GPRS));
    let registers = registers.unwrap_or(0);
    let mut program = Program { stage, ..Program::default() };
    if gpu.has(cap::TERASCALE) {
        program.gprs = registers.min(128);
    } else if document.gpu().has(cap::TERASCALE) {
        program.vgprs = registers;
    } else {
        program.vgprs = registers.min(256);
        program.sgprs = document.total_sgprs().min(gpu.sgpr_ceiling());
        program.wave_size = Some(document.wave_size()).filter(|&lanes| gpu.has_wave_size(lanes));
        program.lds_bytes = document.lds_bytes().unwrap_or(0).min(gpu.family.lds_limit);
        program.scratch_bytes = document.scratch_bytes().unwrap_or(0);
    }
    encode(target, &program)
}

pub(super) fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let gpu = target.gpu;
    if gpu.has(cap::AMDGCN) && document.gpu().has(cap::AMDGCN) {
        return Ok(retarget::carry_into(document, readdressed(document, target)?));
    }
    let keeps_back_end = gpu.has(cap::TERASCALE) && document.gpu().has(cap::TERASCALE);
    let keeps_registers = document.words().all(|word| {
        word.address.and_then(|address| register::at_address(gpu, address)) == Some(word.register)
    });
    if keeps_back_end && keeps_registers {
        return Ok((document.reread_on(target)?, Vec::new()));
    }
    let stage = stage_of(document).unwrap_or(Stage::Compute);
    let moved =
        restaged(document, target, stage).or_else(|_| restaged(document, target, Stage::Vertex))?;
    let note = format!(
        "{} has other registers, so only the stage and the register count carried over.",
        gpu.name
    );
    Ok((moved, vec![note]))
}

/// The same registers at the addresses that they have on `target`.
fn readdressed(document: &Document, target: Target) -> Result<Document, Diagnostic> {
    let mut pairs = document.pairs();
    for (word, (address, _)) in document.words().zip(&mut pairs) {
        if !word.register.is_at(target.gpu, *address) {
            *address = word.register.address(target.gpu).unwrap_or(*address);
        }
    }
    let mut moved = document.reread_on(target)?;
    adopt_pairs(&mut moved, &pairs)?;
    Ok(moved)
}
