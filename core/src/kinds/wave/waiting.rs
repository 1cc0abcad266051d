//! What a dumped wave waits for: its instruction, beside the counters in its registers.

use crate::document::Document;
use crate::isa::Instruction;
use crate::kinds::waitcnt;
use crate::register::Handle;
use crate::register::rows::TO_GFX11;
use crate::register::wave::{IB_STS, IB_STS2, STATUS};
use crate::target::cap::NONE;
use crate::text;

const IN_BARRIER: Handle = Handle::new(&STATUS, "IN_BARRIER", TO_GFX11);

struct Counter {
    /// As an instruction names it.
    name: &'static str,
    pieces: &'static [Handle],
    counts: &'static str,
}

const fn pending(name: &'static str) -> Handle {
    Handle::new(&IB_STS, name, NONE)
}

#[rustfmt::skip]
const COUNTERS: &[Counter] = &[
    Counter { name: "vmcnt", pieces: &[pending("VM_CNT"), pending("VM_CNT_HI")], counts: "vector memory operation" },
    Counter { name: "lgkmcnt", pieces: &[pending("LGKM_CNT"), pending("LGKM_CNT_BIT4"), pending("LGKM_CNT_BIT5")], counts: "LDS, scalar or message operation" },
    Counter { name: "expcnt", pieces: &[pending("EXP_CNT")], counts: "export" },
    Counter { name: "vscnt", pieces: &[pending("VS_CNT")], counts: "store" },
    Counter { name: "loadcnt", pieces: &[pending("LOAD_CNT")], counts: "load" },
    Counter { name: "storecnt", pieces: &[pending("STORE_CNT")], counts: "store" },
    Counter { name: "samplecnt", pieces: &[pending("SAMPLE_CNT")], counts: "image sample" },
    Counter { name: "bvhcnt", pieces: &[pending("BVH_CNT")], counts: "ray test" },
    Counter { name: "dscnt", pieces: &[pending("DS_CNT")], counts: "LDS operation" },
    Counter { name: "kmcnt", pieces: &[Handle::new(&IB_STS2, "KM_CNT", NONE)], counts: "scalar or message operation" },
];

pub fn is_at_barrier(state: &Document) -> bool {
    state.is_set(IN_BARRIER)
}

/// The most that an instruction lets each counter hold, by the counter's name.
fn limits(state: &Document, instruction: Instruction) -> Vec<(&'static str, u32)> {
    let operand = instruction.words()[0] & 0xffff;
    let name = instruction.name();
    if name == "s_waitcnt" {
        let wait = Document::from_dwords(&waitcnt::KIND, state.target, &[operand]);
        return wait.as_ref().map(waitcnt::limits).unwrap_or_default();
    }
    plain_limits(name, operand)
}

fn plain_limits(name: &str, operand: u32) -> Vec<(&str, u32)> {
    let counters = name.strip_prefix("s_waitcnt_").or(name.strip_prefix("s_wait_"));
    match counters.map(|counters| counters.split_once('_').ok_or(counters)) {
        Some(Ok((high, low))) => vec![(high, operand >> 8 & 0x3f), (low, operand & 0x3f)],
        Some(Err(only)) => vec![(only, operand)],
        None => Vec::new(),
    }
}

/// What an instruction such as `s_wait_loadcnt` does, after "it".
pub fn wait_in_words(name: &str, operand: u32) -> Option<String> {
    let parts = plain_limits(name, operand).into_iter().map(|(name, limit)| {
        let known = COUNTERS.iter().find(|counter| counter.name == name);
        let counted = known.map(|counter| text::count(limit, counter.counts));
        counted.or_else(|| name.ends_with("cnt").then(|| format!("{limit} of what {name} counts")))
    });
    let parts = parts.collect::<Option<Vec<String>>>().filter(|parts| !parts.is_empty())?;
    Some(format!("lets a wave go on with at most {} in flight", text::list(&parts, "and")))
}

pub fn in_words(state: &Document, instruction: Option<Instruction>) -> Vec<String> {
    let name = instruction.map_or("", |instruction| instruction.name());
    let mut sentences = Vec::new();
    let may_be_at_barrier = state.bits(IN_BARRIER).is_none();
    if is_at_barrier(state) || may_be_at_barrier && matches!(name, "s_barrier" | "s_barrier_wait") {
        let sentence = "It waits at a barrier for the other waves of its workgroup. In a hang, \
            look for the one that is somewhere else.";
        sentences.push(sentence.to_owned());
    }
    if name == "s_sleep" {
        sentences.push("It sleeps, as loops do that poll for another wave's write.".to_owned());
    }
    let limits = instruction.map(|instruction| limits(state, instruction)).unwrap_or_default();
    let mut in_flight = Vec::new();
    for counter in COUNTERS {
        let held = state.joined(counter.pieces).map(|held| held as u32);
        let limit = limits.iter().find(|&&(name, _)| name == counter.name);
        match (limit, held) {
            (Some(&(_, limit)), Some(held)) if held > limit => sentences.push(format!(
                "It waits for {} to finish: {} is {held}, and must fall to {limit}.",
                text::count(held - limit, counter.counts),
                counter.name
            )),
            (Some(&(_, limit)), None) => sentences.push(format!(
                "It waits until at most {limit} {}s are in flight. The dump does not say how many are.",
                counter.counts
            )),
            (_, Some(held @ 1..)) => in_flight.push(text::count(held, counter.counts)),
            _ => {}
        }
    }
    if !in_flight.is_empty() {
        sentences.push(format!("In flight: {}.", text::list(&in_flight, "and")));
    }
    sentences
}
