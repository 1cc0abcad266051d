//! PM4: the command stream through which graphics drivers write registers and start work.

pub mod opcodes;
pub mod packet;
mod rules;
mod state;

pub use packet::{Packet, packets};
pub use state::{Dispatch, dispatches, final_state};

use super::buffer;
use crate::bits::{Field, field, flag};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Holds, Kind, Layout, Notation, Preset, Size, Slot, retarget};
use crate::limits::text::PM4_WORDS;
use crate::register::{Register, compute, dispatch};
use crate::target::{GPUS, Target, cap};
use opcodes::Body;

/// GFX6's one word of padding.
const FILLER: u32 = 0x8000_0000;
const SIZE: Size = Size::Run { noun: "word", each: 4, most: PM4_WORDS };

pub static KIND: Kind = Kind {
    title: "PM4 stream",
    about: "The commands through which a graphics driver writes registers and starts a dispatch.",
    notation: Notation::Packets,
    retarget: retarget::same_bits,
    walked_words: &[&HEADER, &OFFSET, &OFFSETS],
    in_words: |stream| {
        let packets = packets(&stream.dwords()).count();
        let writes = stream.pairs().len();
        let dispatches = dispatches(stream).len();
        vec![format!("Packets: {packets}. Register writes: {writes}. Dispatches: {dispatches}.")]
    },
    rules: rules::RULES,
    presets: &[Preset {
        title: "A compute dispatch with a buffer",
        gpu: "gfx1100",
        build: example,
    }],
    ..Kind::plain("pm4", cap::ALL, SIZE, Layout::Walk(walk))
};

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

const fn word(
    name: &'static str,
    title: &'static str,
    fields: &'static [&'static [Field]],
) -> Register {
    Register { name, title, on: cap::ALL, width: 32, addresses: &[], fields }
}

#[rustfmt::skip]
mod rows {
    use super::*;

    pub static HEADER: Register = word("PM4_HEADER", "What the packet is, and how long", &[&[
        flag("PREDICATE", 0, "Predicated", "The packet is skipped when the predicate that an earlier packet set is false."),
        flag("SHADER_TYPE", 1, "Compute", "The packet is for the compute pipeline, not the graphics one."),
        flag("RESET_FILTER_CAM", 2, "Reset filter", "The pair packets need it set on the graphics queue."),
        packet::OPCODE, packet::COUNT, packet::TYPE,
    ]]);
    pub static OFFSET: Register = word("PM4_OFFSET", "Which register comes next", &[&[
        field("REG_OFFSET", 15, 0, "Register", "The register's place in its space, in words."),
        field("INDEX", 31, 16, "Index", "Asks the firmware for special handling of some registers. Mesa uses bits 31:28."),
    ]]);
    pub static OFFSETS: Register = word("PM4_OFFSETS", "Which two registers come next", &[&[
        field("REG_OFFSET_0", 15, 0, "First register", "The first register's place in its space, in words."),
        field("REG_OFFSET_1", 31, 16, "Second register", "The second register's place in its space, in words."),
    ]]);
    pub static DATA: Register = word("PM4_DATA", "A word of a packet's body", &[&[
        field("DATA", 31, 0, "Data", "Its meaning depends on the packet, and is not decoded here."),
    ]]);
}

pub use rows::*;

/// The body of DISPATCH_DIRECT, which the command processor copies to these registers.
static DISPATCH_BODY: [&Register; 4] =
    [&dispatch::DIM_X, &dispatch::DIM_Y, &dispatch::DIM_Z, &dispatch::INITIATOR];

fn walk(bytes: &[u8]) -> Vec<Slot> {
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let mut slots = Vec::with_capacity(words.len());
    for packet in packets(&words) {
        let first = if packet.has_header() { &HEADER } else { &DATA };
        let body = (0..packet.body.len()).map(|index| body_word(&packet, index));
        for holds in [Holds::Word(first)].into_iter().chain(body) {
            slots.push(Slot { offset: 4 * slots.len(), holds });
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
        _ => &DATA,
    })
}

/// Whether words have a shape that only a stream has: a sound header first, and more packets that
/// are known than not, which hold most of the words.
pub fn has_stream_shape(words: &[u32]) -> bool {
    if !packets(words).next().is_some_and(|first| can_start_stream(&first, words.len())) {
        return false;
    }
    let (known, unknown): (Vec<Packet>, Vec<Packet>) =
        packets(words).partition(|packet| packet.opcode().is_some() || packet.header == FILLER);
    let known_words: usize = known.iter().map(|packet| 1 + packet.body.len()).sum();
    let has_command = known.iter().any(|packet| packet.header != FILLER);
    has_command && known.len() >= unknown.len() && 2 * known_words >= words.len()
}

/// One that is cut counts only when it writes a register and lacks just a few words.
fn can_start_stream(first: &Packet, words: usize) -> bool {
    const MOST_MISSING: usize = 16;
    let has_stray_bits = first.header & HEADER.reserved_mask(&GPUS[0]) != 0;
    let is_nearly_whole = first.writes().next().is_some() && first.missing_words() <= MOST_MISSING;
    let is_command = first.opcode().is_some() && (first.missing_words() == 0 || is_nearly_whole);
    words > 1 && !has_stray_bits && (is_command || first.header == FILLER)
}
