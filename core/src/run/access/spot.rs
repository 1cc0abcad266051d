//! One instruction's reads and writes, spot by spot, and the faults that they add up to.

use crate::run::finding::{Account, Fault, place};
use crate::run::machine::{Machine, Stopped};
use crate::run::memory::map::{ARGUMENTS, PACKET, QUEUE};
use crate::run::memory::{Race, Use, Visitor};
use crate::run::state::{Held, Origin, Spot, Touch};
use crate::text;

/// The lanes that did something wrong, and what the first of them did.
#[derive(Clone, Copy)]
struct Culprits<T>(Option<(T, u64)>);

impl<T> Culprits<T> {
    fn add(&mut self, lane: u8, first: T) {
        self.0.get_or_insert((first, 0)).1 |= 1 << lane;
    }
}

pub struct Visit {
    by: Visitor,
    /// Of each touch.
    size: usize,
    outside_buffers: Culprits<u64>,
    outside_scratch: Culprits<i64>,
    outside_lds: Culprits<u32>,
    races: Culprits<Race>,
    unset: Culprits<Origin>,
}

impl Visit {
    pub fn new(machine: &Machine, how: Use, size: usize) -> Visit {
        Visit {
            by: Visitor { wave: machine.wave.id.wave as u8, offset: machine.offset as i32, how },
            size,
            outside_buffers: Culprits(None),
            outside_scratch: Culprits(None),
            outside_lds: Culprits(None),
            races: Culprits(None),
            unset: Culprits(None),
        }
    }

    fn check_lds(&mut self, machine: &Machine, lane: u8, address: u32, race: Option<Race>) {
        if !machine.lds.holds(address, self.size) {
            self.outside_lds.add(lane, address);
        }
        if let Some(race) = race {
            self.races.add(lane, race);
        }
    }

    #[inline]
    pub fn load(&mut self, machine: &mut Machine, Touch { lane, spot, .. }: Touch) -> Held {
        let found = match spot {
            Spot::Global(address) => machine.global.load(address, self.size),
            Spot::Scratch(distance) => machine.scratch.load(distance, self.size),
            Spot::Lds(address) => {
                let (held, race) = machine.lds.load(address, self.size, self.by);
                self.check_lds(machine, lane, address, race);
                Some(held)
            }
            Spot::OutOfRange => Some(Held::set(0)),
        };
        found.unwrap_or_else(|| {
            self.miss(lane, spot);
            Held::set(0)
        })
    }

    /// Only scratch keeps unset bits. Elsewhere they are told of, and count as set from then on.
    #[inline]
    pub fn store(&mut self, machine: &mut Machine, Touch { lane, spot, .. }: Touch, held: Held) {
        if held.unset != 0 && matches!(spot, Spot::Global(_) | Spot::Lds(_)) {
            self.unset.add(lane, held.origin);
        }
        let done = match spot {
            Spot::Global(address) => machine.global.store(address, self.size, held.bits),
            Spot::Scratch(distance) => machine.scratch.store(distance, self.size, held),
            Spot::Lds(address) => {
                let race = machine.lds.store(address, self.size, held.bits, self.by);
                self.check_lds(machine, lane, address, race);
                Some(())
            }
            Spot::OutOfRange => Some(()),
        };
        if done.is_none() {
            self.miss(lane, spot);
        }
    }

    /// Takes on the faults of the loads that fed its stores.
    pub fn or_faults_of(&mut self, loading: Visit) {
        if loading.outside_buffers.0.is_some() || loading.outside_scratch.0.is_some() {
            *self = loading;
        }
    }

    #[cold]
    fn miss(&mut self, lane: u8, spot: Spot) {
        match spot {
            Spot::Global(address) => self.outside_buffers.add(lane, address),
            Spot::Scratch(distance) => self.outside_scratch.add(lane, distance),
            Spot::Lds(_) | Spot::OutOfRange => {}
        }
    }

    fn deed(&self) -> &'static str {
        match self.by.how {
            Use::Read => "a load",
            Use::Write => "a store",
            Use::Atomic => "an atomic",
        }
    }

    pub fn finish(self, machine: &mut Machine) -> Result<(), Stopped> {
        if let Some((origin, lanes)) = self.unset.0 {
            machine.warn_unset("the value that is stored", origin, lanes);
        }
        if let Some((race, lanes)) = self.races.0 {
            machine.warn(Fault::LdsRace, lanes, &|_| self.race_account(race));
        }
        if let Some((address, lanes)) = self.outside_lds.0 {
            let size = machine.lds.size;
            machine.warn(Fault::OutsideLds, lanes, &|_| self.lds_account(address, size));
        }
        if let Some((distance, lanes)) = self.outside_scratch.0 {
            let (own, size) = (machine.scratch.own_byte(distance), machine.scratch.lane_bytes);
            return Err(machine.stop(Fault::OutsideScratch, lanes, &|_| {
                let size = text::count(size, "byte");
                Account::new(format!(
                    "{} at byte {own} of scratch, of which a lane has {size}",
                    self.deed()
                ))
                .help("scratch needs .amdhsa_private_segment_fixed_size, and its switch on")
            }));
        }
        let Some((address, lanes)) = self.outside_buffers.0 else { return Ok(()) };
        let message = format!(
            "{} at {address:#x} is {}",
            self.deed(),
            machine.global.whereabouts(address, self.size)
        );
        let lanes = if machine.wave.touches.is_empty() { 0 } else { lanes };
        let account = Account { help: mistaken_pointer(machine), ..Account::new(message) };
        Err(machine.stop(Fault::OutsideBuffers, lanes, &|_| account.clone()))
    }

    fn lds_account(&self, address: u32, size: u32) -> Account {
        if address == u32::MAX {
            let account = Account::new(format!("{} in LDS is past the limit in m0", self.deed()));
            return account.help("on GFX8, `s_mov_b32 m0, -1` lifts the limit");
        }
        let size = text::count(size, "byte");
        Account::new(format!(
            "{} at byte {address} of LDS, of which the workgroup has {size}",
            self.deed()
        ))
        .help("raise .amdhsa_group_segment_fixed_size, or add LDS at launch")
    }

    fn race_account(&self, Race { address, other }: Race) -> Account {
        let did = if other.how == Use::Read { "read" } else { "wrote" };
        let message = format!(
            "{} at byte {address} of LDS races with wave {}, which {did} it at {} with no barrier between",
            self.deed(),
            other.wave,
            place(other.offset.into()),
        );
        Account::new(message).other(other.offset.into())
    }
}

/// A switch in the descriptor can put another pointer where the code expects its arguments.
fn mistaken_pointer(machine: &Machine) -> Option<String> {
    let others = [(PACKET, "dispatch packet"), (QUEUE, "queue")];
    let (_, other) = others.into_iter().find(|&(address, _)| machine.global.is_used(address))?;
    let mut values = machine.launch.wave.scalars.iter().map(|held| &held.part_of);
    let place = match values.find(|value| value.holds == "kernarg_segment_ptr") {
        Some(value) => format!("whose address is in {}", value.registers),
        None => "whose address is not among its user SGPRs".to_owned(),
    };
    let help = format!("the kernel read the {other}, but never its arguments, {place}");
    (!machine.global.is_used(ARGUMENTS)).then_some(help)
}
