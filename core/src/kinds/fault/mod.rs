//! One event of a fault log: pairs of a word's id and its value.

mod events;
pub mod hsa;
mod media;
mod page;
mod words;

pub use page::client_name;

use self::words::{ADDRESS, STATUSES, WORDS};
use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Form, Holds, Kind, Layout, Preset, Size, Slot, Slots, Value, retarget,
};
use crate::register::fault::*;
use crate::register::{self, Register};
use crate::target::Target;
use crate::target::cap::AMDGCN;

pub static KIND: Kind = Kind {
    title: "fault",
    about: "Who accessed which page, or what hung: a status from dmesg or ROCm's runtime.",
    defaults: |fault| {
        let status = STATUSES.iter().find(|status| fault.gpu().has(status.on));
        let words = status.copied().into_iter().chain([&ADDRESS_LO, &ADDRESS_HI]);
        let zeros: Vec<_> = words.map(|word| (word, 0)).collect();
        fault.set_bytes(&bytes_of(&zeros)).expect("three words fit");
    },
    retarget: retarget::same_bits,
    in_words,
    walked_words: WORDS,
    values: &[Value::new(
        "address",
        "Address",
        "The start of the page that was accessed.",
        Form::When(|fault| fault.value(&ADDRESS_LO).is_some(), &Form::Address(ADDRESS, 0)),
    )],
    presets: &[
        Preset {
            title: "A null pointer",
            gpu: "gfx942",
            build: |on| page_fault(on, 0x0080_1030, 0x1000),
        },
        Preset {
            title: "A store past the end",
            gpu: "gfx1100",
            build: |on| page_fault(on, 0x0084_1050, 0x7f3a_5c20_0000),
        },
        Preset {
            title: "Busy blocks in a hang",
            gpu: "gfx1100",
            build: |on| document(on, &[(&GRBM_STATUS, 0xa840_702c)]),
        },
    ],
    ..Kind::plain("fault", AMDGCN, SIZE, Layout::Walk(layout))
};

const PAIR: usize = 8;
const SIZE: Size = Size::Run { noun: "fault word", each: PAIR, most: 16 };

fn layout(bytes: &[u8]) -> Slots {
    let ids = bytes.as_chunks().0.iter().step_by(2).copied().map(u32::from_le_bytes);
    let slot = |(index, id): (usize, u32)| {
        let word = id.checked_sub(1).and_then(|place| WORDS.get(place as usize));
        let holds = Holds::Word(word.copied().unwrap_or(&register::UNKNOWN));
        Slot { offset: index * PAIR + 4, holds }
    };
    ids.enumerate().map(slot).collect()
}

fn bytes_of(values: &[(&Register, u32)]) -> Vec<u8> {
    let numbered = values.iter().filter_map(|&(word, value)| {
        let place = WORDS.iter().position(|&known| std::ptr::eq(known, word))?;
        Some([place as u32 + 1, value])
    });
    numbered.flatten().flat_map(u32::to_le_bytes).collect()
}

pub fn document(target: Target, values: &[(&Register, u32)]) -> Result<Document, Diagnostic> {
    Document::new(&KIND, target, bytes_of(values))
}

/// With a status in the layout that GFX9 and later share.
fn page_fault(target: Target, status: u32, address: u64) -> Result<Document, Diagnostic> {
    let Some(word) = [&VM_L2, &GCVM_L2].into_iter().find(|word| target.gpu.has(word.on)) else {
        return Document::assigned(&KIND, target, &format!("address={address:#x}"));
    };
    let (low, high) = (address as u32, (address >> 32) as u32);
    document(target, &[(word, status), (&ADDRESS_LO, low), (&ADDRESS_HI, high)])
}

const UNREACHABLE: &str = "That is what a read gives when the GPU does not answer, so its fields \
    mean nothing. Usual causes: it is being reset, has lost power, or has dropped off the bus.";

fn in_words(fault: &Document) -> Vec<String> {
    let mut sentences = Vec::new();
    for word in fault.words() {
        sentences.extend(match word.register {
            own if word.value == u32::MAX && (STATUSES.contains(&own) || own == &GRBM_STATUS) => {
                vec![format!("{} reads as all ones.", own.name), UNREACHABLE.to_owned()]
            }
            status if STATUSES.contains(&status) => page::in_words(fault, word.value),
            other if other == &GRBM_STATUS => events::busy_blocks(fault, word.value),
            other if other == &REASON => events::runtime_fault(fault, word.value),
            other if other == &HSA_STATUS => hsa::in_words(word.value),
            other if other == &SQ_INTERRUPT => events::wave_error(word.value),
            other if other == &RING_TIMEOUT => events::timeout(fault),
            other if other == &COMMAND_ERROR => events::command_error(word.value),
            _ => Vec::new(),
        });
    }
    if sentences.is_empty() && fault.joined(ADDRESS).is_some() {
        sentences.push(format!("A page fault{}. There is no status.", page::place(fault)));
    }
    if let Some(times @ 2..) = fault.value(&REPEATS) {
        sentences.push(format!("The log has {times} of these."));
    }
    sentences
}
