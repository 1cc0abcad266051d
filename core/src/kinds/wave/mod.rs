//! Some of one wave's registers, as a debugger dumps them: pairs of an `s_getreg` id and a value.
//! The PC and the like have ids of their own.

mod position;
mod waiting;

pub use position::{SUMMARY, code, offset, pc, summary};
pub use waiting::wait_in_words;

use crate::bits::{Field, Unit};
use crate::diagnostic::Diagnostic;
use crate::document::{
    ByValue, Document, Holds, Kind, Layout, Moved, Preset, Size, Slot, Slots, Text, Word,
};
use crate::register::rows::{ALL_GFX9, TO_GFX11};
use crate::register::wave::dump;
use crate::register::{Handle, Register, wave};
use crate::target::Target;
use crate::target::cap::AMDGCN;
use crate::text;

pub static KIND: Kind = Kind {
    title: "wave dump",
    about: "Where a stopped wave is and what it waits for, from umr, RADV or rocgdb.",
    unpublished: AMDGCN.without(wave::PUBLIC),
    defaults: |document| {
        let ids = wave::ids(document.gpu()).map(|(id, _)| (id, 0));
        document.set_bytes(&bytes_of(ids)).expect("a GPU has few wave registers");
    },
    retarget,
    in_words,
    walked_words: &wave::DUMPED,
    texts: &[Text { title: "As umr prints it", write: as_umr_prints }],
    presets: &[
        Preset {
            title: "Waiting at a barrier",
            gpu: "gfx942",
            build: |on| example(on, "FP_DENORM=15 VALID=1 TRAP_EN=1 IN_TG=1 IN_BARRIER=1"),
        },
        Preset {
            title: "Stopped by a memory violation",
            gpu: "gfx1201",
            build: |on| example(on, "FP_DENORM=15 VALID=1 TRAP_EN=1 PRIV=1 MEMVIOL=1"),
        },
        Preset { title: "Waiting for a load", gpu: "gfx942", build: waiting_for_a_load },
        Preset { title: "Every register", gpu: "gfx942", build: |on| Document::blank(&KIND, on) },
    ],
    ..Kind::plain("wave", wave::PUBLIC, SIZE, Layout::Walk(layout))
};

const PAIR: usize = 8;
const SIZE: Size = Size::Run { noun: "wave register", each: PAIR, most: 64 };

fn layout(bytes: &[u8]) -> Slots {
    let ids = bytes.as_chunks().0.iter().step_by(2).copied().map(u32::from_le_bytes);
    let slot = |(index, id): (usize, u32)| {
        let other = id.checked_sub(dump::FIRST_ID).and_then(|at| dump::WORDS.get(at as usize));
        let holds = other.map_or(Holds::State(id), |word| Holds::Word(word));
        Slot { offset: index * PAIR + 4, holds }
    };
    ids.enumerate().map(slot).collect()
}

fn bytes_of(pairs: impl Iterator<Item = (u32, u32)>) -> Vec<u8> {
    pairs.flat_map(|(id, value)| [id, value]).flat_map(u32::to_le_bytes).collect()
}

/// Those of the registers that the GPU has, with their values.
pub fn document(target: Target, values: &[(&Register, u32)]) -> Result<Document, Diagnostic> {
    let numbered = |&(register, value): &(&Register, u32)| {
        let others = (dump::FIRST_ID..).zip(dump::WORDS.iter().copied());
        let (id, _) = wave::ids(target.gpu).chain(others).find(|&(_, known)| known == register)?;
        Some((id, value))
    };
    Document::new(&KIND, target, bytes_of(values.iter().filter_map(numbered)))
}

/// Only the registers that the settings touch.
fn example(target: Target, settings: &str) -> Result<Document, Diagnostic> {
    without_zeros(&Document::assigned(&KIND, target, settings)?, |_| false)
}

fn waiting_for_a_load(target: Target) -> Result<Document, Diagnostic> {
    let counter = if target.gpu.has(TO_GFX11) { "VM_CNT" } else { "LOAD_CNT" };
    let registers = example(target, &format!("VALID=1 IN_TG=1 {counter}=2"))?;
    let place = [(&dump::PC_LO, 0x10_1a4c), (&dump::PC_HI, 0x7f00), (&dump::EXEC_LO, 0xff)];
    let mut words = [&values(&registers)[..], &place].concat();
    words.extend(target.gpu.has(ALL_GFX9).then_some((&dump::INST_DW0, 0xbf8c_0f70)));
    document(target, &words)
}

fn without_zeros(
    state: &Document,
    keep: impl Fn(&Register) -> bool,
) -> Result<Document, Diagnostic> {
    let kept = state.words().filter(|word| word.value != 0 || keep(word.register));
    let values: Vec<_> = kept.map(|word| (word.register, word.value)).collect();
    document(state.target, &values)
}

/// Each field goes to the register that has it there.
fn retarget(state: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let (others, registers): (Vec<_>, Vec<_>) =
        values(state).into_iter().partition(|(word, _)| dump::WORDS.contains(word));
    let registers = document(state.target, &registers)?;
    let mut carrier = ByValue::onto(&registers, Document::blank(&KIND, target)?);
    carrier.fields(&[]);
    let (moved, mut notes) = carrier.finish();
    if !code(state).is_empty() && state.gpu().family.tag != target.gpu.family.tag {
        notes.push(format!("The instruction's words are still {}'s.", state.gpu().name));
    }
    let moved = without_zeros(&moved, |register| state.index_of(register).is_some())?;
    Ok((document(target, &[values(&moved), others].concat())?, notes))
}

pub fn values(state: &Document) -> Vec<(&'static Register, u32)> {
    state.words().map(|word| (word.register, word.value)).collect()
}

/// Where it is and what it waits for; then what is set in each register, with STATUS first.
fn in_words(state: &Document) -> Vec<String> {
    let mut words: Vec<Word> = state.words().collect();
    words.retain(|word| wave::REGISTERS.contains(&word.register));
    words.sort_by_key(|word| word.register != &wave::STATUS);
    let sentence = |word: Word| {
        let fields = word.register.layout(state.gpu());
        let set: Vec<String> =
            fields.iter().filter_map(|field| phrase(field, word.value)).collect();
        let listed = if set.is_empty() { "every field is 0".to_owned() } else { set.join(" · ") };
        format!("{}: {listed}.", wave::short_name(word.register))
    };
    position::in_words(state).into_iter().chain(words.into_iter().map(sentence)).collect()
}

const EXCEPTION_MASKS: [Handle; 2] =
    [Handle::new(&wave::TRAPSTS, "EXCP", TO_GFX11), Handle::new(&wave::MODE, "EXCP_EN", TO_GFX11)];

/// `None` for a field that is 0.
fn phrase(field: &Field, word: u32) -> Option<String> {
    let bits = Some(field.get(word)).filter(|&bits| bits != 0 && !field.is_reserved())?;
    let label = field.label;
    if EXCEPTION_MASKS.iter().any(|mask| mask.name == field.name) {
        let is_set = |&(bit, _): &(u32, &str)| bits >> bit & 1 == 1;
        let names: Vec<&str> =
            (0..).zip(wave::EXCEPTIONS).filter(is_set).map(|(_, name)| name).collect();
        return Some(format!("{label}: {}", text::list(&names, "and")));
    }
    Some(match (field.value_name(bits), field.unit) {
        (Some(name), _) => format!("{label}: {name}"),
        (None, Unit::Steps(step, unit)) => format!("{label}: {} {unit}", bits * step),
        (None, _) if field.width() == 1 => label.to_owned(),
        (None, _) => format!("{label}: {bits}"),
    })
}

fn as_umr_prints(state: &Document) -> String {
    let line = |word: Word| {
        let prefix = if word.register.name.starts_with("SQ_") { "ix" } else { "" };
        format!("{prefix}{}: {:08x}\n", word.register.name, word.value)
    };
    state.words().map(line).collect()
}
