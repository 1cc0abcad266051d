//! A dump's waves as documents.

use std::collections::BTreeSet;

use super::dump::{Dump, INSTRUCTION_WORDS, Wave};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::isa::{Assembler, InstructionSet};
use crate::kinds::{self, pm4};
use crate::limits::text::OPERANDS;
use crate::read::paste::input::not_used;
use crate::register::wave::dump::{CODE_OFFSET, EXEC_HI, INST_DW0, STOP_REASON};
use crate::register::wave::{self, MODE, STATUS};
use crate::target::{Gpu, Target};
use crate::text;

impl Dump<'_> {
    pub fn is_evident(&self) -> bool {
        let has_both = |wave: &Wave| wave.get(&MODE).and(wave.get(&STATUS)).is_some();
        !self.waves.is_empty() && (self.is_sure || self.waves.iter().any(has_both))
    }

    /// The registers in it that a GPU does not have.
    pub fn lacking(&self, gpu: &Gpu) -> Vec<&'static str> {
        let absent = wave::REGISTERS.iter().filter(|register| !gpu.has(register.on));
        let used = absent.filter(|register| self.waves.iter().any(|it| it.get(register).is_some()));
        used.map(|register| wave::short_name(register)).collect()
    }

    /// Whether each instruction that is given as text is one of this GPU's.
    pub fn assembles_on(&self, gpu: &'static Gpu) -> bool {
        let mut texts = self.marked.values().filter_map(|listed| listed.text);
        texts.all(|text| assembled(gpu, text, gpu.default_wave_size()).is_some())
    }
}

/// The text's wave size is not known for sure, so the other one is tried too.
fn assembled(gpu: &'static Gpu, text: &str, likelier: u32) -> Option<Vec<u32>> {
    [likelier, 32, 64].into_iter().find_map(|lanes| {
        let set = InstructionSet::of(gpu, lanes).ok()?;
        Some(Assembler::new(set).line(text).ok()?.words().to_vec())
    })
}

/// Adds what the listings say of its PC. Gives the text of an instruction that could not be kept.
fn complete<'a>(wave: &mut Wave<'a>, dump: &Dump<'a>, gpu: &'static Gpu) -> Option<&'a str> {
    // A GPU that has no such register gives 0 for it.
    if wave.get(&INST_DW0) == Some(0) {
        wave.values.retain(|(word, _)| !INSTRUCTION_WORDS.contains(word));
    }
    let pc = wave.pc()?;
    let listed = dump.marked.get(&pc).cloned().unwrap_or_default();
    let from_entry = || u32::try_from(pc.checked_sub(wave.entry?)?).ok();
    if let Some(offset) = listed.offset.or_else(from_entry) {
        wave.set(&CODE_OFFSET, offset);
    }
    wave.name = listed.function.or(wave.name);
    wave.set_code(listed.words);
    let text = listed.text?;
    let lanes = if wave.get(&EXEC_HI).is_some_and(|lanes| lanes != 0) { 64 } else { 32 };
    let Some(words) = assembled(gpu, text, lanes) else { return Some(text) };
    wave.set_code(words);
    None
}

/// `shaders` are where the dispatches of a stream start, with their numbers.
pub fn documents(
    dump: &Dump,
    target: Target,
    shaders: &[(usize, pm4::CodeAddress)],
    remarks: &mut Vec<Diagnostic>,
) -> Result<Vec<Document>, Diagnostic> {
    let mut documents = Vec::new();
    let mut unread = Vec::new();
    let mut matches = BTreeSet::new();
    for mut wave in dump.waves.iter().cloned() {
        unread.extend(complete(&mut wave, dump, target.gpu));
        let found = wave.pc().and_then(|pc| nearest(shaders, pc));
        if let Some((_, offset)) = found.filter(|_| wave.get(&CODE_OFFSET).is_none()) {
            wave.set(&CODE_OFFSET, offset);
        }
        matches.extend(found);
        if wave.values.is_empty() {
            wave.set(&STOP_REASON, 0);
        }
        let mut document = kinds::wave::document(target, &wave.values)?;
        let of_dispatch = found.map(|(number, _)| format!("dispatch {number}"));
        document.name = wave.name.map(str::to_owned).or(of_dispatch).unwrap_or_default().into();
        documents.push(document);
    }
    documents.retain(|document| !document.bytes().is_empty());
    remarks.extend(kinds::wave::summary(&documents));
    if documents.len() > OPERANDS {
        let mut seen = BTreeSet::new();
        documents.retain(|wave| seen.len() < OPERANDS && seen.insert(kinds::wave::pc(wave)));
        let message = format!("of over {OPERANDS} waves, only the first at each PC is shown");
        remarks.push(Diagnostic::note("waves-left-out", message));
    }
    remarks.extend(matched(shaders, &matches, dump));
    remarks
        .extend(not_used(unread, &format!("since it does not assemble for {}", target.gpu.name)));
    let others = dump.others.iter().map(String::as_str);
    remarks.extend(not_used(others, "as they have no table of fields here"));
    Ok(documents)
}

/// A stream does not say how long a shader is, so this is the last that starts not far below.
fn nearest(shaders: &[(usize, pm4::CodeAddress)], pc: u64) -> Option<(usize, u32)> {
    const LONGEST_SHADER: u64 = 1 << 20;
    let below =
        shaders.iter().filter_map(|&(number, start)| Some((start.distance_to(pc)?, number)));
    let (distance, number) = below.min().filter(|&(distance, _)| distance < LONGEST_SHADER)?;
    Some((number, distance as u32))
}

fn matched(
    shaders: &[(usize, pm4::CodeAddress)],
    matches: &BTreeSet<(usize, u32)>,
    dump: &Dump,
) -> Option<Diagnostic> {
    if shaders.is_empty() || dump.waves.iter().all(|wave| wave.pc().is_none()) {
        return None;
    }
    let is_matched = |number: usize| matches.iter().any(|&(matched, _)| matched == number);
    let named = shaders.iter().filter(|&&(number, _)| is_matched(number));
    let names: Vec<String> =
        named.map(|(number, start)| format!("dispatch {number} ({:#x})", start.known)).collect();
    let message = match names.is_empty() {
        true => "no wave's PC is within 1 MiB after the shader of any dispatch".to_owned(),
        false => {
            format!("the nearest shader below a wave's PC is that of {}", text::list(&names, "and"))
        }
    };
    Some(Diagnostic::note("wave-in-dispatch", message))
}
