//! Config streams: the register/value pairs of an `.AMDGPU.config` section.

pub mod gcn;
pub mod json;
mod padding;
mod program;
pub(crate) mod r600;
mod resources;
pub mod text;

pub use program::{Denormals, Program, Stage};

use crate::diagnostic::Diagnostic;
use crate::document::{Document, Typed};
use crate::read::outcome::Outcome;
use crate::target::{Target, cap};

/// The stream that LLVM 22 writes for a program.
pub fn encode(target: Target, program: &Program) -> Result<Document, Diagnostic> {
    if target.gpu.has(cap::TERASCALE) {
        return Ok(Document::from_pairs(target, r600::encode(target.gpu, program)?));
    }
    let mut document = Document::from_pairs(target, gcn::encode(target.gpu, program)?);
    document.set_wave_size(program.wave_size);
    document.typed = Typed {
        vgprs: Some(target.gpu.total_vgprs(program.vgprs, program.agprs)),
        sgprs: Some(program.sgprs),
        lds_bytes: Some(program.lds_bytes).filter(|&bytes| bytes > 0),
        scratch_bytes: Some(program.scratch_bytes).filter(|&bytes| bytes > 0),
        ..Typed::default()
    };
    document.context.workgroup_size = program.workgroup_size;
    Ok(document)
}

/// The stream for a program in JSON, with what lint says and where LLVM 22 is wrong about it.
pub fn encode_json(target: Target, json: &str) -> Outcome {
    let program = match Program::from_json(json) {
        Ok(program) => program,
        Err(error) => return Outcome::refused(Some(target), error),
    };
    let mut outcome = Outcome::of(target, encode(target, &program));
    if !outcome.documents.is_empty() {
        outcome.diagnostics.splice(0..0, gcn::llvm_faults(target.gpu, &program));
    }
    outcome
}

/// A register's byte address and its value.
pub type Pair = (u32, u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    pub pairs: Vec<Pair>,
    /// The stream does not record it, yet counts depend on it. `None` is the GPU's default.
    pub wave_size: Option<u32>,
}

impl Config {
    /// As a link writes it: `b848:00ac00c9,b84c:00000090`.
    pub fn compact(&self) -> String {
        let pairs = self.pairs.iter().map(|(address, value)| format!("{address:x}:{value:08x}"));
        pairs.collect::<Vec<_>>().join(",")
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pairs
            .iter()
            .flat_map(|&(address, value)| [address, value])
            .flat_map(u32::to_le_bytes)
            .collect()
    }
}

/// The pairs in the bytes of an `.AMDGPU.config` section.
pub fn from_bytes(bytes: &[u8]) -> Result<Vec<Pair>, Diagnostic> {
    if !bytes.len().is_multiple_of(8) {
        let message = format!("a stream is a multiple of 8 bytes, but this is {}", bytes.len());
        return Err(Diagnostic::error("bad-length", message));
    }
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    text::paired(&words)
}
