//! PM4: the command stream through which graphics drivers write registers and start work.

pub mod body;
mod effect;
pub mod opcodes;
pub mod packet;
mod rules;
mod state;
pub mod words;

pub use packet::{Packet, packets};
pub use state::{CodeAddress, Dispatch, dispatches, each_dispatch, final_state};

use super::buffer;
use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Holds, Kind, Layout, Notation, Preset, Size, Slot, Slots, retarget,
};
use crate::limits::text::PM4_WORDS;
use crate::register::{Register, compute, dispatch};
use crate::target::{GPUS, Target, cap};
use opcodes::Body;
use words::{DATA, DISPATCH_BODY, HEADER, OFFSET, OFFSETS};

/// GFX6's one word of padding.
const FILLER: u32 = 0x8000_0000;
const SIZE: Size = Size::Run { noun: "word", each: 4, most: PM4_WORDS };

pub static KIND: Kind = Kind {
    title: "PM4 stream",
    about: "The commands through which a graphics driver writes registers and starts a dispatch.",
    notation: Notation::Packets,
    retarget: retarget::same_bits,
    walked_words: body::WORDS,
    in_words,
    rules: rules::RULES,
    presets: &[
        Preset { title: "A compute dispatch with a buffer", gpu: "gfx1100", build: example },
        Preset { title: "A wait that never ends", gpu: "gfx1100", build: stuck_fence },
    ],
    ..Kind::plain("pm4", cap::ALL, SIZE, Layout::Walk(walk))
};

fn in_words(stream: &Document) -> Vec<String> {
    let words = stream.dwords();
    let gpu = stream.gpu();
    let count = packets(&words).count();
    let writes: usize = packets(&words).map(|packet| packet.writes().count()).sum();
    let dispatches = each_dispatch(gpu, &words).count();
    let counts = format!("Packets: {count}. Register writes: {writes}. Dispatches: {dispatches}.");
    let only = packets(&words).next().filter(|_| count == 1);
    only.map(|packet| packet.in_words(gpu)).into_iter().chain([counts]).collect()
}

/// A wait for a value that is one more than the one written.
fn stuck_fence(target: Target) -> Result<Document, Diagnostic> {
    let packets: [&[u32]; 2] = [
        &[0xc003_3700, 0x0010_0500, 0x0020_0000, 0x7f00, 1],
        &[0xc005_3c00, 0x13, 0x0020_0000, 0x7f00, 2, u32::MAX, 4],
    ];
    Document::from_dwords(&KIND, target, &packets.concat())
}

/// The code's address, RSRC1 and 2, the workgroup size, a buffer in user data, and the dispatch.
fn example(target: Target) -> Result<Document, Diagnostic> {
    let settings = "base_address=0x7f0000100000 num_records=4096";
    let buffer = Document::assigned(&buffer::KIND, target, settings)?.dwords();
    let within = |register: &Register, bits: u32| bits & !register.reserved_mask(target.gpu);
    let packets: [&[u32]; 6] = [
        &[0xc002_7600, 0x20c, 0x0000_2010, 0x7f],
        &[0xc002_7600, 0x212, within(&compute::RSRC1, 0x600f_0001), 0x0000_0988],
        &[0xc003_7600, 0x207, 8, 8, 1],
        &[0xc004_7600, 0x240],
        &buffer,
        &[0xc003_1502, 4, 4, 1, within(&dispatch::INITIATOR, 0x8045)],
    ];
    Document::from_dwords(&KIND, target, &packets.concat())
}

fn walk(bytes: &[u8]) -> Slots {
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let mut slots = Slots::with_capacity(words.len());
    for packet in packets(&words) {
        let first = if packet.has_header() { &HEADER } else { &DATA };
        let body = (0..packet.body.len()).map(|index| body_word(&packet, index));
        for holds in [Holds::Word(first)].into_iter().chain(body) {
            slots.push(Slot { offset: 4 * slots.count(), holds });
        }
    }
    slots
}

fn body_word(packet: &Packet, index: usize) -> Holds {
    if let Some(address) = packet.address_of(index) {
        return Holds::Write(address);
    }
    Holds::Word(match packet.form() {
        Body::Run(_) | Body::Pairs(_) => &OFFSET,
        Body::Packed(_) if index > 0 => &OFFSETS,
        Body::Dispatch if index < DISPATCH_BODY.len() => DISPATCH_BODY[index],
        _ => body::layout(packet).get(index).copied().unwrap_or(&DATA),
    })
}

/// Whether words have a shape that only a stream has: a sound header first, and more packets that
/// are known than not, which hold most of the words.
pub fn has_stream_shape(words: &[u32]) -> bool {
    if !packets(words).next().is_some_and(|first| can_start_stream(&first, words.len())) {
        return false;
    }
    let is_known = |packet: &Packet| packet.opcode().is_some() || packet.header == FILLER;
    let known = || packets(words).filter(is_known);
    let known_words: usize = known().map(|packet| 1 + packet.body.len()).sum();
    known().any(|packet| packet.header != FILLER)
        && 2 * known().count() >= packets(words).count()
        && 2 * known_words >= words.len()
}

/// Whether a word alone is likely a header: a known command, of a length that such commands have.
pub fn is_likely_header(word: u32) -> bool {
    const LONGEST_BODY: usize = 64;
    let has_stray_bits = word & HEADER.reserved_mask(&GPUS[0]) != 0;
    let is_command =
        |packet: Packet| packet.opcode().is_some() && packet.missing_words() <= LONGEST_BODY;
    !has_stray_bits && packets(&[word]).any(is_command)
}

/// One that is cut counts only when it writes a register and lacks just a few words.
fn can_start_stream(first: &Packet, words: usize) -> bool {
    const MOST_MISSING: usize = 16;
    let has_stray_bits = first.header & HEADER.reserved_mask(&GPUS[0]) != 0;
    let is_nearly_whole = first.writes().next().is_some() && first.missing_words() <= MOST_MISSING;
    let is_command = first.opcode().is_some() && (first.missing_words() == 0 || is_nearly_whole);
    words > 1 && !has_stray_bits && (is_command || first.header == FILLER)
}
