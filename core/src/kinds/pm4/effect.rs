//! What a packet does, with its addresses whole.

use super::Packet;
use super::body::{self, *};
use super::opcodes::Body;
use crate::document::Pair;
use crate::register::{self, Register};
use crate::target::{Gpu, cap};
use crate::text;

/// A wait for a register or for memory.
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    /// `None` for a register.
    pub address: Option<u64>,
    pub is_wide: bool,
    function: u32,
    reference: u64,
    mask: u64,
}

impl Wait {
    pub fn is_met_by(self, value: u64) -> bool {
        let value = value & self.mask;
        match self.function {
            1 => value < self.reference,
            2 => value <= self.reference,
            3 => value == self.reference,
            4 => value != self.reference,
            5 => value >= self.reference,
            6 => value > self.reference,
            _ => true,
        }
    }

    /// "is at least 0x2".
    pub fn condition(self) -> Option<String> {
        let verbs = ["is below", "is at most", "is", "is not", "is at least", "is above"];
        let verb = verbs.get(self.function.checked_sub(1)? as usize)?;
        let whole = if self.is_wide { u64::MAX } else { u32::MAX.into() };
        let masked =
            if self.mask == whole { String::new() } else { format!("& {:#x} ", self.mask) };
        Some(format!("{masked}{verb} {:#x}", self.reference))
    }
}

fn joined(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// The low two bits are no part of an address.
fn address(low: u32, high: u32) -> u64 {
    joined(low & !3, high)
}

impl Packet<'_> {
    pub fn wait(&self) -> Option<Wait> {
        let (control, low, high, reference, mask) = match (self.form(), self.body) {
            (Body::Wait, &[control, low, high, reference, mask, _]) => {
                (control, low, high, reference.into(), mask.into())
            }
            (Body::Wait, &[control, low, high, reference, top, mask, mask_top, _]) => {
                (control, low, high, joined(reference, top), joined(mask, mask_top))
            }
            _ => return None,
        };
        Some(Wait {
            address: (MEM_SPACE.get(control) == 1).then(|| address(low, high)),
            is_wide: self.body.len() == 8,
            function: FUNCTION.get(control),
            reference,
            mask,
        })
    }

    /// The event's word, the word that says what is written, the address and the data.
    fn signal(&self) -> Option<(u32, u32, u64, &[u32])> {
        match (self.form(), self.body) {
            (Body::Release, &[event, data, low, high, _, _, ..]) => {
                Some((event, data, address(low, high), &self.body[4..6]))
            }
            (Body::EndOfPipe, &[event, low, data, _, _]) => {
                Some((event, data, address(low, data & 0xffff), &self.body[3..]))
            }
            _ => None,
        }
    }

    /// The words that it writes to memory, if they are in the packet, and where they go.
    pub fn stored(&self) -> Option<(u64, &[u32])> {
        if let Some((_, data, address, words)) = self.signal() {
            let count @ (1 | 2) = DATA_SEL.get(data) as usize else { return None };
            return Some((address, &words[..count]));
        }
        let (Body::WriteData, &[control, low, high, ref words @ ..]) = (self.form(), self.body)
        else {
            return None;
        };
        let last = words.len().checked_sub(1)?;
        let words = if ONE_ADDRESS.get(control) == 1 { &words[last..] } else { words };
        matches!(WRITE_TO.get(control), 1 | 2 | 5).then(|| (address(low, high), words))
    }

    /// What its body asks for, for the packets that wait, signal or call.
    pub fn effect(&self, gpu: &Gpu) -> Option<String> {
        if self.missing_words() > 0 || !gpu.has(cap::AMDGCN) || body::layout(self).is_empty() {
            return None;
        }
        Some(match (self.form(), self.body) {
            (Body::Wait, _) => self.wait_in_words()?,
            (Body::WriteData, &[control, low, _, ref words @ ..]) => {
                let what = match words {
                    [only] => format!("{only:#x}"),
                    _ => text::count(words.len() as u32, "word"),
                };
                match self.stored() {
                    Some((address, _)) => format!("writes {what} to {address:#x}"),
                    None if WRITE_TO.get(control) == 0 => {
                        format!("writes {what} to register {low:#x}")
                    }
                    None => format!("writes {what} outside memory"),
                }
            }
            (Body::Event, &[control, low, high]) if is_sample(control) => {
                format!(
                    "signals {}, with the address {:#x}",
                    event(gpu, control),
                    address(low, high)
                )
            }
            (Body::Event, &[control, ..]) => format!("signals {}", event(gpu, control)),
            (Body::Release | Body::EndOfPipe, _) => self.signal_in_words(gpu)?,
            (Body::Acquire, &[control, _, _, _, _, _]) => {
                listed(actions(gpu, &COHER_CNTL, control))
            }
            (Body::Acquire, &[control, .., caches]) => {
                let waits = gpu.has(WAITS_FOR_EVENT.on) && WAITS_FOR_EVENT.get(control) == 1;
                let wait = waits.then(|| "waits for an earlier RELEASE_MEM's event".to_owned());
                listed(wait.into_iter().chain(actions(gpu, &GCR_CNTL, caches)).collect())
            }
            (Body::Call, &[low, high, control]) => {
                let verb = if CHAIN.get(control) == 1 { "goes on with" } else { "runs" };
                let words = text::count(IB_SIZE.get(control), "word");
                format!("{verb} the {words} at {:#x}", address(low, high))
            }
            (Body::SetBase, &[index, low, high]) => {
                format!("sets base {} to {:#x}", index & 0xf, address(low, high))
            }
            (Body::IndirectDispatch, &[offset, _]) => {
                format!("dispatches with the sizes at SET_BASE's address + {offset:#x}")
            }
            (Body::IndirectDispatch, &[low, high, _]) => {
                format!("dispatches with the sizes at {:#x}", address(low, high))
            }
            _ => return None,
        })
    }

    fn wait_in_words(&self) -> Option<String> {
        let wait = self.wait()?;
        let Some(condition) = wait.condition() else { return Some("does not wait".to_owned()) };
        let &[control, first, second, ..] = self.body else { return None };
        Some(match wait.address {
            Some(address) => format!("waits until the value at {address:#x} {condition}"),
            None if OPERATION.get(control) == 1 => {
                format!(
                    "writes register {first:#x}, and waits until register {second:#x} {condition}"
                )
            }
            None => format!("waits until register {first:#x} {condition}"),
        })
    }

    fn signal_in_words(&self, gpu: &Gpu) -> Option<String> {
        let (control, data, address, words) = self.signal()?;
        let mut steps = actions(gpu, &RELEASE_EVENT, control);
        let written = match DATA_SEL.get(data) {
            0 => None,
            1 => Some(format!("{:#x}", words[0])),
            2 => Some(format!("{:#x}", joined(words[0], words[1]))),
            3 | 4 => Some("the time".to_owned()),
            _ => Some("other data".to_owned()),
        };
        steps.extend(written.map(|written| format!("writes {written} to {address:#x}")));
        Some(match steps.is_empty() {
            true => format!("signals {}", event(gpu, control)),
            false => format!("after {}, {}", event(gpu, control), listed(steps)),
        })
    }

    /// Its effect, or the first registers that it writes, or else its length.
    pub fn summary(&self, gpu: &Gpu) -> String {
        const MOST_NAMED: usize = 3;
        if let Some(effect) = self.effect(gpu) {
            return effect;
        }
        let name = |(address, _): Pair| match register::at_address(gpu, address) {
            Some(register) => register.name.to_owned(),
            None => format!("{address:#x}"),
        };
        let mut names: Vec<String> = self.writes().take(MOST_NAMED).map(name).collect();
        match self.writes().count() {
            0 => return text::count(1 + self.body.len() as u32, "word"),
            count if count > MOST_NAMED => names.push(format!("{} more", count - MOST_NAMED)),
            _ => {}
        }
        text::list(&names, "and")
    }

    /// A sentence with its name.
    pub fn in_words(&self, gpu: &Gpu) -> String {
        let name = self.name(gpu);
        match self.missing_words() as u32 {
            missing @ 1.. if self.body.is_empty() => {
                format!("The header of {name}, with a body of {}.", text::count(missing, "word"))
            }
            _ => format!("{name}: {}.", self.summary(gpu)),
        }
    }
}

/// PIXEL_PIPE_STAT_CONTROL has settings where other events have an address.
fn is_sample(control: u32) -> bool {
    control & 0x3f != 56
}

fn event(gpu: &Gpu, control: u32) -> String {
    let number = control & 0x3f;
    let name = EVENT.field(gpu, "EVENT_TYPE").and_then(|field| field.value_name(number));
    name.map_or_else(|| format!("event {number}"), str::to_owned)
}

/// "invalidates L2" for the label "Invalidate L2".
fn actions(gpu: &Gpu, word: &Register, value: u32) -> Vec<String> {
    let set =
        word.fields(gpu).filter(|field| field.meaning == CACHE_ACTION && field.get(value) != 0);
    let conjugated = |(verb, rest): (&str, &str)| {
        let ending = if verb.ends_with("sh") { "es" } else { "s" };
        format!("{}{ending} {rest}", verb.to_lowercase())
    };
    set.filter_map(|field| field.label.split_once(' ')).map(conjugated).collect()
}

fn listed(steps: Vec<String>) -> String {
    if steps.is_empty() { "names no cache".to_owned() } else { text::list(&steps, "and") }
}
