//! Where a dumped wave is, and why it stopped there.

use super::waiting;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::isa::{Instruction, InstructionSet};
use crate::register::wave::{self, dump};
use crate::register::{Handle, Register};
use crate::target::cap::{GFX10, GFX12};
use crate::text;

pub const SUMMARY: &str = "wave-summary";
const WAVE64: [Handle; 2] =
    [Handle::new(&wave::IB_STS2, "WAVE64", GFX10), Handle::new(&wave::STATUS, "WAVE64", GFX12)];
/// A wave runs on while its memory accesses are in flight.
const IMPRECISE: [Handle; 2] = [
    Handle::new(&dump::STOP_REASON, "MEMORY_VIOLATION", wave::PUBLIC),
    Handle::new(&dump::STOP_REASON, "ADDRESS_ERROR", wave::PUBLIC),
];
const LONGEST_INSTRUCTION: usize = 20;

fn wide(state: &Document, low: &Register, high: &Register) -> Option<u64> {
    Some(u64::from(state.value(low)?) | u64::from(state.value(high).unwrap_or(0)) << 32)
}

pub fn pc(state: &Document) -> Option<u64> {
    wide(state, &dump::PC_LO, &dump::PC_HI)
}

/// From the start of its function or shader.
pub fn offset(state: &Document) -> Option<u32> {
    state.value(&dump::CODE_OFFSET)
}

/// The bytes at the PC, as far as the dump has them.
pub fn code(state: &Document) -> Vec<u8> {
    let words = [&dump::INST_DW0, &dump::INST_DW1, &dump::INST_DW2];
    words.into_iter().map_while(|word| state.value(word)).flat_map(u32::to_le_bytes).collect()
}

fn wave_size(state: &Document) -> u32 {
    let has_high_lanes = state.value(&dump::EXEC_HI).is_some_and(|lanes| lanes != 0);
    match WAVE64.iter().find_map(|&flag| state.bits(flag)) {
        Some(0) => 32,
        Some(_) if state.gpu().has_wave_size(64) => 64,
        None if has_high_lanes && state.gpu().has_wave_size(64) => 64,
        _ => state.wave_size(),
    }
}

/// The instruction at the PC, and its text.
fn instruction(state: &Document) -> Option<(Option<Instruction>, String)> {
    let mut bytes = Some(code(state)).filter(|bytes| !bytes.is_empty())?;
    let known = bytes.len();
    let first = state.value(&dump::INST_DW0)?;
    let Ok(set) = InstructionSet::of(state.gpu(), wave_size(state)) else {
        return Some((None, format!("the instruction {first:#010x}")));
    };
    bytes.resize(LONGEST_INSTRUCTION, 0);
    Some(match set.decode(&bytes) {
        Ok(found) if found.size() <= known => (Some(found), format!("`{found}`")),
        Ok(found) => (None, format!("a `{}`, whose other words the dump lacks", found.name())),
        Err(_) => (None, format!("{first:#010x}, which is no instruction of {}", state.gpu().name)),
    })
}

/// "`s_barrier` (PC 0x7f0000101a4c, scale+0x4c)".
fn place(state: &Document) -> Option<String> {
    let mut numbers: Vec<String> = pc(state).iter().map(|pc| format!("PC {pc:#x}")).collect();
    let name = text::printable(&state.name);
    numbers.extend(match offset(state) {
        Some(offset) if name.is_empty() => Some(format!("offset {offset:#x}")),
        Some(offset) => Some(format!("{name}+{offset:#x}")),
        None => Some(format!("in {name}")).filter(|_| !name.is_empty()),
    });
    let numbers = Some(numbers.join(", ")).filter(|numbers| !numbers.is_empty());
    match (instruction(state), numbers) {
        (Some((_, shown)), Some(numbers)) => Some(format!("{shown} ({numbers})")),
        (Some((_, shown)), None) => Some(shown),
        (None, numbers) => numbers,
    }
}

fn stop_reason(state: &Document) -> Option<String> {
    let bits = state.value(&dump::STOP_REASON)?;
    let set = dump::STOP_REASON.rows().filter(|reason| reason.get(bits) == 1);
    let reasons: Vec<String> = set.map(|reason| reason.label.to_lowercase()).collect();
    (!reasons.is_empty()).then(|| text::list(&reasons, "and"))
}

/// Nothing for registers alone.
pub fn in_words(state: &Document) -> Vec<String> {
    let mut sentences = Vec::new();
    // A function's name alone starts with its own preposition.
    let has_address = pc(state).is_some() || offset(state).is_some() || !code(state).is_empty();
    let at = if has_address { "at " } else { "" };
    match (stop_reason(state), place(state)) {
        (Some(why), Some(place)) => {
            sentences.push(format!("The wave stopped on {why}, {at}{place}."))
        }
        (Some(why), None) => sentences.push(format!("The wave stopped on {why}.")),
        (None, Some(place)) => sentences.push(format!("The wave is {at}{place}.")),
        (None, None) => return sentences,
    }
    if IMPRECISE.iter().any(|&reason| state.is_set(reason)) {
        let caution = "The access at fault may be an earlier one, unless memory was made precise: \
            a wave runs on while its accesses are in flight.";
        sentences.push(caution.to_owned());
    }
    let decoded = instruction(state).and_then(|(decoded, _)| decoded);
    sentences.extend(waiting::in_words(state, decoded));
    if let Some(exec) = wide(state, &dump::EXEC_LO, &dump::EXEC_HI) {
        let exec = exec & u64::MAX >> (64 - wave_size(state));
        let lanes = text::count(exec.count_ones(), "active lane");
        sentences.push(format!("It has {lanes} (EXEC {exec:#x})."));
    }
    sentences
}

/// How many waves are at each place, the fewest first: in a hang, those are the odd ones out.
pub fn summary<'a>(waves: impl IntoIterator<Item = &'a Document>) -> Option<Diagnostic> {
    const MOST_PLACES: usize = 8;
    let mut groups: Vec<(&Document, u32)> = Vec::new();
    let key = |state: &Document| {
        (pc(state), state.value(&dump::STOP_REASON), waiting::is_at_barrier(state))
    };
    let mut places = std::collections::BTreeMap::new();
    for state in waves.into_iter().filter(|state| pc(state).is_some()) {
        let index = *places.entry(key(state)).or_insert(groups.len());
        match groups.get_mut(index) {
            Some((_, count)) => *count += 1,
            None => groups.push((state, 1)),
        }
    }
    if groups.iter().map(|(_, count)| count).sum::<u32>() < 2 {
        return None;
    }
    groups.sort_by_key(|&(_, count)| count);
    let line = |(state, count): (&Document, u32)| {
        let why = match stop_reason(state) {
            Some(why) => format!(", stopped on {why}"),
            None if waiting::is_at_barrier(state) => ", waiting at a barrier".to_owned(),
            None => String::new(),
        };
        format!("{} at {}{why}", text::count(count, "wave"), place(state).unwrap_or_default())
    };
    let more = groups.len().saturating_sub(MOST_PLACES);
    groups.drain(groups.len() - 1 - more..groups.len() - 1);
    let mut lines: Vec<String> = groups.into_iter().map(line).collect();
    lines.extend(
        (more > 0).then(|| format!("and others at {}", text::count(more as u32, "more PC"))),
    );
    Some(Diagnostic::note(SUMMARY, lines.join("; ")))
}
