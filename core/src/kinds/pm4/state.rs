//! Following a stream's writes, to know the registers at each dispatch.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::opcodes::Body;
use super::packets;
use super::words::DISPATCH_BODY;
use crate::document::{Document, Pair};
use crate::kinds::config;
use crate::register::{self, Handle, Register, dispatch};
use crate::target::{Gpu, Target, cap};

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

/// The low `bits` of an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeAddress {
    pub known: u64,
    pub bits: u32,
}

impl CodeAddress {
    /// How far past it a PC is, as far as the known bits tell.
    pub fn distance_to(self, pc: u64) -> Option<u64> {
        (pc & ((1 << self.bits) - 1)).checked_sub(self.known)
    }
}

impl Dispatch {
    /// Where its shader starts, if the stream says. Drivers often leave the top to a preamble.
    pub fn code_address(&self, gpu: &Gpu) -> Option<CodeAddress> {
        let value = |register: &Register| {
            let found = self.written.iter().find(|&&(address, _)| register.is_at(gpu, address));
            found.map(|&(_, value)| u64::from(value))
        };
        let top = value(&dispatch::PGM_HI).map(|top| (top & 0xff) << 40);
        let known = value(&dispatch::PGM_LO)? << 8 | top.unwrap_or(0);
        Some(CodeAddress { known, bits: if top.is_some() { 48 } else { 40 } })
    }

    /// Whether it finds the same registers as another, whatever the sizes of their grids.
    pub fn has_state_of(&self, other: &Dispatch) -> bool {
        Arc::ptr_eq(&self.written, &other.written) && self.own[3] == other.own[3]
    }

    /// What is the same for every dispatch of one program: all but addresses, data and the grid.
    pub fn program(&self, gpu: &Gpu) -> (Vec<Pair>, Option<u32>) {
        let varies = [&dispatch::PGM_LO, &dispatch::PGM_HI].into_iter().chain(&dispatch::USER_DATA);
        let varies: Vec<u32> = varies.filter_map(|register| register.address(gpu)).collect();
        let fixed = self.written.iter().filter(|(address, _)| !varies.contains(address));
        (fixed.copied().collect(), self.own[3])
    }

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
    each_dispatch(stream.gpu(), &stream.dwords()).collect()
}

/// One at a time, since a long stream's states are many times its size.
pub fn each_dispatch<'a>(gpu: &'a Gpu, words: &'a [u32]) -> impl Iterator<Item = Dispatch> + 'a {
    let mut written: BTreeMap<u32, u32> = BTreeMap::new();
    let mut shared: Option<Arc<[Pair]>> = None;
    packets(words).filter(|packet| packet.opcode_on(gpu).is_some()).filter_map(move |packet| {
        for (address, value) in packet.writes() {
            if COMPUTE_REGISTERS.contains(&address)
                && register::at_address(gpu, address).is_some()
                && written.insert(address, value) != Some(value)
            {
                shared = None;
            }
        }
        let own = match (packet.form(), packet.body) {
            _ if packet.missing_words() > 0 => return None,
            (Body::Dispatch, &[x, y, z, initiator, ..]) => [x, y, z, initiator].map(Some),
            (Body::IndirectDispatch, &[_, .., initiator]) => [None, None, None, Some(initiator)],
            _ => return None,
        };
        let now = shared.get_or_insert_with(|| written.iter().map(|(&a, &v)| (a, v)).collect());
        Some(Dispatch { at: packet.at, written: now.clone(), own })
    })
}

/// The last value of every register that the stream writes, in the order of their first writes.
pub fn final_state(stream: &Document) -> Document {
    let mut places: BTreeMap<u32, usize> = BTreeMap::new();
    let mut pairs: Vec<Pair> = Vec::new();
    for (address, value) in stream.words().filter_map(|word| Some((word.address?, word.value))) {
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
