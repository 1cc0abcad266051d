//! Bytes as a reading of code, and on which GPU they make sense.

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::isa::{Instruction, InstructionSet};
use crate::kernel::Code;
use crate::read::Reading;
use crate::read::paste::input::Input;
use crate::target::cap::{AMDGCN, NEW_IN_LLVM_23};
use crate::target::{self as targets, Gpu, Target, cap};

/// More than this is not shown for each generation.
const COMPARED_BYTES: usize = 20;

pub fn families() -> impl Iterator<Item = &'static Gpu> {
    Gpu::one_per_family().filter(|gpu| gpu.has(AMDGCN) && !gpu.has(NEW_IN_LLVM_23))
}

fn wave_size(input: &Input, gpu: &Gpu) -> u32 {
    input.options.wave_size.unwrap_or(gpu.default_wave_size())
}

/// `None` unless they are all instructions.
fn decoded(data: &[u8], input: &Input, gpu: &'static Gpu) -> Option<Vec<Instruction>> {
    let set = InstructionSet::of(gpu, wave_size(input, gpu)).ok()?;
    set.walk(data).map(|(_, decoded)| decoded.ok()).collect()
}

/// The GPU in use or, if that was only assumed, the first on which the bytes are sound code.
pub fn likeliest(
    data: &[u8],
    input: &Input,
    is_sound: impl Fn(&[Instruction]) -> bool,
) -> Option<Target> {
    let others = families().filter(|_| input.target_is_assumed).map(Target::new);
    let mut candidates = [input.target].into_iter().chain(others);
    candidates.find(|target| decoded(data, input, target.gpu).is_some_and(|code| is_sound(&code)))
}

fn on_each_generation(data: &[u8], input: &Input) -> Vec<Diagnostic> {
    let mut texts: Vec<(String, targets::Cap)> = Vec::new();
    for gpu in families() {
        let spell = |code: Vec<Instruction>| {
            Vec::from_iter(code.iter().map(|it| format!("`{it}`"))).join(", ")
        };
        let text = decoded(data, input, gpu).map_or("no instruction".to_owned(), spell);
        if !texts.iter().any(|known| known.0 == text) {
            texts.push((text.clone(), cap::NONE));
        }
        texts
            .iter_mut()
            .filter(|known| known.0 == text)
            .for_each(|known| known.1 = known.1.or(gpu.family.tag));
    }
    let note = |(text, on)| {
        Diagnostic::note(
            "on-each-generation",
            format!("on {}, this is {text}", targets::describe(on)),
        )
    };
    texts.into_iter().map(note).collect()
}

pub fn of_bytes(
    data: &[u8],
    input: &Input,
    target: Target,
    how: &str,
) -> Result<Reading, Diagnostic> {
    let wave_size = wave_size(input, target.gpu);
    target.gpu.require_wave_size(wave_size)?;
    let content = Content::Code { target, wave_size, code: Code::bare(data.to_vec()) };
    let is_compared = input.target_is_assumed && data.len() <= COMPARED_BYTES;
    let remarks = if is_compared { on_each_generation(data, input) } else { Vec::new() };
    Ok(input.admitting_target(input.reading(how, vec![content], remarks)?))
}
