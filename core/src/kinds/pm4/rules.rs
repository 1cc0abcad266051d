//! Faults of a PM4 stream. Each names the first packet that has it.

use std::collections::BTreeMap;

use super::opcodes::Body;
use super::{Dispatch, Packet, each_dispatch, packets};
use crate::document::{Document, Hit, Rule};
use crate::register::dispatch;
use crate::register::fields::{COMPUTE_SHADER_EN, NUM_THREAD_FULL};
use crate::residency::MAX_WORKGROUP_SIZE;
use crate::target;
use crate::text;

pub const RULES: &[Rule] = &[
    Rule::warning("packet-cut", cut),
    Rule::warning("not-a-packet", not_a_packet),
    Rule::warning("packet-unsupported", unsupported),
    Rule::warning("packet-malformed", malformed),
    Rule::warning("dispatch-cannot-run", cannot_run),
    Rule::note("wait-not-met", wait_not_met),
    Rule::note("packet-unknown", unknown),
    Rule::note("state-elsewhere", state_elsewhere),
];

/// `fault` completes a sentence about a packet.
fn first(stream: &Document, mut fault: impl FnMut(&Packet) -> Option<String>) -> Option<Hit> {
    let words = stream.dwords();
    let mut faulty = packets(&words).filter_map(|packet| Some((packet, fault(&packet)?)));
    let (packet, said) = faulty.next()?;
    let more = match faulty.count() {
        0 => String::new(),
        count => format!(" (and {count} more)"),
    };
    let name = packet.name(stream.gpu());
    Some(Hit::new(format!("{name} at byte {:#x} {said}{more}", 4 * packet.at)))
}

fn cut(stream: &Document) -> Option<Hit> {
    let is_lone_header = stream.bytes().len() == 4;
    let hit = first(stream, |packet| {
        let missing =
            Some(packet.missing_words() as u32).filter(|&count| count > 0 && !is_lone_header)?;
        Some(format!("lacks its last {}", text::count(missing, "word")))
    })?;
    Some(hit.help("the stream was cut short, or that header's count is wrong"))
}

fn not_a_packet(stream: &Document) -> Option<Hit> {
    let hit = first(stream, |packet| {
        let words = text::count(1 + packet.body.len() as u32, "word");
        (!packet.has_header()).then(|| format!("is {words} with no type-2 or type-3 header"))
    })?;
    Some(hit.help("they are kept; check the count of the packet before them"))
}

fn unsupported(stream: &Document) -> Option<Hit> {
    let gpu = stream.gpu();
    let hit = first(stream, |packet| {
        let opcode = packet.opcode_on(gpu).filter(|opcode| !gpu.has(opcode.on))?;
        Some(format!("exists on {}, not on {}", target::describe(opcode.on), gpu.name))
    })?;
    Some(hit.help("the stream may be for another GPU"))
}

fn malformed(stream: &Document) -> Option<Hit> {
    first(stream, |packet| {
        let length = packet.body.len();
        match packet.form() {
            _ if packet.missing_words() > 0 => None,
            Body::Pairs(_) if length % 2 == 1 => Some("ends in an offset with no value".to_owned()),
            Body::Packed(_) if length > 0 => {
                let stated = packet.body[0];
                let held = packet.writes().count();
                let agrees = length % 3 == 1 && stated as usize == held;
                (!agrees).then(|| format!("counts {stated} registers, but holds {held}"))
            }
            Body::Dispatch if length < 4 => Some("lacks its sizes or its initiator".to_owned()),
            _ => None,
        }
    })
}

fn cannot_run(stream: &Document) -> Option<Hit> {
    let words = stream.dwords();
    let mut last: Option<Dispatch> = None;
    each_dispatch(stream.gpu(), &words).find_map(|each| {
        if last.replace(each.clone()).is_some_and(|last| last.has_state_of(&each)) {
            return None;
        }
        let state = each.state(stream.target);
        let sizes = NUM_THREAD_FULL.map(|axis| state.bits(axis));
        let items: u64 = sizes.into_iter().flatten().map(u64::from).product();
        let fault = if state.value(&dispatch::INITIATOR).is_some()
            && !state.is_set(COMPUTE_SHADER_EN)
        {
            "has COMPUTE_SHADER_EN off, so it starts nothing".to_owned()
        } else if !(1..=MAX_WORKGROUP_SIZE.into()).contains(&items) {
            format!("has workgroups of {items} work-items, but they take 1 to {MAX_WORKGROUP_SIZE}")
        } else {
            return None;
        };
        Some(Hit::new(format!("the dispatch at byte {:#x} {fault}", 4 * each.at)))
    })
}

/// Only for memory that the stream itself writes first. Another queue may still end the wait.
fn wait_not_met(stream: &Document) -> Option<Hit> {
    let words = stream.dwords();
    let polled = packets(&words).filter_map(|packet| packet.wait()?.address);
    let mut memory: BTreeMap<u64, Option<u32>> = polled.map(|address| (address, None)).collect();
    drop(words);
    let hit = first(stream, |packet| {
        if let Some((start, values)) = packet.stored() {
            for (index, &value) in (0..).zip(values) {
                let address = start.wrapping_add(4 * index);
                memory.entry(address).and_modify(|held| *held = Some(value));
            }
        }
        let wait = packet.wait().filter(|wait| !wait.is_wide)?;
        let address = wait.address?;
        let held = memory[&address].filter(|&held| !wait.is_met_by(held.into()))?;
        Some(format!(
            "waits until the value at {address:#x} {}, but this stream last wrote {held:#x} there",
            wait.condition()?
        ))
    })?;
    Some(hit.help("unless a shader, another queue or the host writes it, the queue hangs here"))
}

fn unknown(stream: &Document) -> Option<Hit> {
    first(stream, |packet| {
        let is_unknown = packet.has_header() && packet.opcode_on(stream.gpu()).is_none();
        (is_unknown && !packet.is_padding())
            .then(|| "has an opcode with no name here; its words are kept".to_owned())
    })
}

fn state_elsewhere(stream: &Document) -> Option<Hit> {
    first(stream, |packet| {
        let source = match packet.opcode_on(stream.gpu())?.body {
            Body::Call => "runs another buffer",
            Body::LoadsRegisters => "loads registers from memory",
            _ => return None,
        };
        Some(format!("{source}; what that writes is not in the state shown"))
    })
}
