//! Following a stream's writes, to know the registers at each dispatch.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::opcodes::Body;
use super::{DISPATCH_BODY, packets};
use crate::document::{Document, Pair};
use crate::kinds::config;
use crate::register::{self, Handle, dispatch};
use crate::target::{Target, cap};

/// The registers of the compute pipeline, user data included.
const COMPUTE_REGISTERS: Range<u32> = 0xb800..0xba00;
const WAVE32: Handle = Handle::new(&dispatch::INITIATOR, "CS_W32_EN", cap::WAVE32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dispatch {
    /// Where its packet is, in words from the start.
    pub at: usize,
    /// What the stream has written to compute registers so far. Unwritten is unknown, not 0.
    /// Dispatches share it while it does not change.
    written: Arc<[Pair]>,
    /// The sizes and the initiator, as far as the packet holds them.
    own: [Option<u32>; 4],
}

impl Dispatch {
    /// The registers as the dispatch finds them, with its own sizes and initiator.
    pub fn state(&self, target: Target) -> Document {
        let mut pairs = self.written.to_vec();
        for (register, value) in DISPATCH_BODY.into_iter().zip(self.own) {
            let Some(address) = register.address(target.gpu) else { continue };
            pairs.retain(|&(written, _)| written != address);
            pairs.extend(value.map(|value| (address, value)));
        }
        let mut state = config::stream(target, &pairs);
        state.set_wave_size(wave_size(&state));
        state
    }
}

/// The initiator comes after RSRC1, but decides its granule.
fn wave_size(document: &Document) -> Option<u32> {
    Some(if document.bits(WAVE32)? == 1 { 32 } else { 64 })
}

pub fn dispatches(stream: &Document) -> Vec<Dispatch> {
    let gpu = stream.gpu();
    let words = stream.dwords();
    let mut written: BTreeMap<u32, u32> = BTreeMap::new();
    let mut shared: Option<Arc<[Pair]>> = None;
    let mut found = Vec::new();
    for packet in packets(&words).filter(|packet| packet.opcode_on(gpu).is_some()) {
        for (address, value) in packet.writes() {
            if COMPUTE_REGISTERS.contains(&address)
                && register::at_address(gpu, address).is_some()
                && written.insert(address, value) != Some(value)
            {
                shared = None;
            }
        }
        let own = match (packet.form(), packet.body) {
            _ if packet.missing_words() > 0 => continue,
            (Body::Dispatch, &[x, y, z, initiator, ..]) => [x, y, z, initiator].map(Some),
            (Body::IndirectDispatch, &[_, .., initiator]) => [None, None, None, Some(initiator)],
            _ => continue,
        };
        let now = shared.get_or_insert_with(|| written.iter().map(|(&a, &v)| (a, v)).collect());
        found.push(Dispatch { at: packet.at, written: now.clone(), own });
    }
    found
}

/// The last value of every register that the stream writes, in the order of their first writes.
pub fn final_state(stream: &Document) -> Document {
    let mut places: BTreeMap<u32, usize> = BTreeMap::new();
    let mut pairs: Vec<Pair> = Vec::new();
    for (address, value) in stream.pairs() {
        let place = *places.entry(address).or_insert(pairs.len());
        match pairs.get_mut(place) {
            Some(pair) => pair.1 = value,
            None => pairs.push((address, value)),
        }
    }
    let mut state = config::stream(stream.target, &pairs);
    state.set_wave_size(wave_size(stream));
    state
}
