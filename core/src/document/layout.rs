//! What a kind of structure is for, how large it is, and where its words lie.

use crate::register::Register;

/// What a structure does for a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It describes a named kernel, and the command processor completes it.
    Kernel,
    /// It is the registers of one program, as a driver writes them.
    Stream,
    /// It has no occupancy or launch state of its own.
    Other,
}

/// How people write a kind down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// An `.amdhsa_kernel` block, which stands for bytes.
    Directives,
    /// Register addresses, each with its value.
    Pairs,
    /// 32-bit words in packets, of which there can be millions.
    Packets,
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Bytes(usize),
    /// Up to `most` of a `noun`, each of some bytes.
    Run {
        noun: &'static str,
        each: usize,
        most: usize,
    },
}

pub enum Layout {
    /// Each word with its byte offset, in the order that people should meet them.
    Fixed(&'static [(&'static Register, usize)]),
    /// The bytes themselves say where the words are. The slots come in the order of the bytes.
    Walk(fn(&[u8]) -> Slots),
}

/// Where one word lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub offset: usize,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Word(&'static Register),
    /// A write to whichever register the GPU has at this byte address.
    Write(u32),
    /// Whichever register of a wave the GPU has under this `s_getreg` id.
    State(u32),
}

/// Slots in half the room, since a stream can have millions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slots {
    places: Vec<(u32, Held)>,
    registers: Vec<&'static Register>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Held {
    /// By its place in `registers`.
    Word(u32),
    Write(u32),
    State(u32),
}

impl Slots {
    pub fn with_capacity(count: usize) -> Slots {
        Slots { places: Vec::with_capacity(count), registers: Vec::new() }
    }

    pub fn push(&mut self, slot: Slot) {
        let held = match slot.holds {
            Holds::Word(register) => {
                let known = self.registers.iter().position(|&it| std::ptr::eq(it, register));
                let place = known.unwrap_or(self.registers.len());
                self.registers.extend(known.is_none().then_some(register));
                Held::Word(place as u32)
            }
            Holds::Write(address) => Held::Write(address),
            Holds::State(id) => Held::State(id),
        };
        self.places.push((slot.offset as u32, held));
    }

    fn unpack(&self, &(offset, held): &(u32, Held)) -> Slot {
        let holds = match held {
            Held::Word(place) => Holds::Word(self.registers[place as usize]),
            Held::Write(address) => Holds::Write(address),
            Held::State(id) => Holds::State(id),
        };
        Slot { offset: offset as usize, holds }
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn get(&self, index: usize) -> Option<Slot> {
        self.places.get(index).map(|place| self.unpack(place))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Slot> + ExactSizeIterator {
        self.places.iter().map(|place| self.unpack(place))
    }

    pub(super) fn last_word(&self, register: &Register) -> Option<usize> {
        let place = self.registers.iter().position(|&known| known == register)?;
        self.last(Held::Word(place as u32))
    }

    pub(super) fn last_write(&self, address: u32) -> Option<usize> {
        self.last(Held::Write(address))
    }

    pub(super) fn last_state(&self, id: u32) -> Option<usize> {
        self.last(Held::State(id))
    }

    // It unpacks nothing, since lint and occupancy search a stream a hundred times.
    fn last(&self, wanted: Held) -> Option<usize> {
        self.places.iter().rposition(|&(_, held)| held == wanted)
    }

    /// How many start at or before a byte.
    pub fn count_to(&self, byte: usize) -> usize {
        self.places.partition_point(|&(offset, _)| offset as usize <= byte)
    }
}

impl FromIterator<Slot> for Slots {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Slots {
        let slots = slots.into_iter();
        let mut packed = Slots::with_capacity(slots.size_hint().0);
        slots.for_each(|slot| packed.push(slot));
        packed
    }
}
