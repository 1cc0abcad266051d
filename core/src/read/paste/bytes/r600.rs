//! Bytes as R600 machine code.

use super::{Bytes, Evidence, Meaning, Meanings};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::limits::r600::SOURCE_BYTES;
use crate::r600::{self, Hints};
use crate::read::Reading;
use crate::read::paste::input::Input;
use crate::target::{Gpu, cap};
use crate::text;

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

        // With the GPU named, a few bits that source cannot say leave no doubt of what this is.
        let is_substantial = !input.target_is_assumed && !disassembly.listing.clauses.is_empty();
        if !disassembly.is_exact && !is_substantial {
            return None;
        }
        sources.push(Content::R600 { gpu, source: assembly.canonical_source() });
        let program = (section.programs.len() > 1).then_some(index as u32);
        let said = disassembly.diagnostics.into_iter();
        notes.extend(said.map(|note| Diagnostic { program, ..note }));
    }
    notes.extend(section.leftover(code));
    let programs = text::count(sources.len() as u32, "program");
    let how = format!("R600 machine code of {programs}, for {}", gpu.name);
    Some(input.admitting_target(Reading { remarks: notes, ..Reading::of(sources) }.named(how)))
}
