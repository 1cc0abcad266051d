//! An access that each lane makes.

use super::address::{Address, Resources, SUBJECT};
use super::atomic::Atomic;
use super::meaning::{Action, Meaning, Space};
use super::spot::Visit;
use crate::isa::{Half, Modifier, Role};
use crate::run::binder::{Binder, Refusal};
use crate::run::machine::{Machine, Stopped};
use crate::run::memory::Use;
use crate::run::memory::banks::{self, Banks};
use crate::run::state::register::M0;
use crate::run::state::{Change, Counter, Held, Register, Span, Spot, Touch};
use crate::target::cap::{self, Cap, GFX10};

/// Stores have a counter of their own, which protects no register.
const SEPARATE_STORES: Cap = GFX10.onward();

#[derive(Clone, Debug)]
pub struct Access {
    meaning: Meaning,
    /// A cache instruction has none.
    address: Option<Address>,
    to: Option<Span>,
    /// The first register of each value that it sends.
    data: [Option<u16>; 2],
    /// Where a narrow value lies in its register.
    lsb: u32,
    counts_as_load: bool,
    pub banks: Banks,
    line_bytes: u64,
}

pub fn bind(binder: Binder, mut meaning: Meaning) -> Result<Access, Refusal> {
    let (instruction, gpu) = (binder.instruction, binder.gpu());
    if [Modifier::Gds, Modifier::Tfe, Modifier::Addr64].into_iter().any(|it| instruction.flag(it)) {
        return Err(Refusal::Form);
    }
    meaning.is_to_lds |= instruction.flag(Modifier::Lds);
    let words = meaning.pieces * meaning.of.bits().div_ceil(32) as u8;
    let is_high = |role| instruction.operand(role).is_some_and(|it| it.half == Some(Half::High));
    let lsb =
        16 * (meaning.half.unwrap_or(0) | u32::from(is_high(Role::Vdst) || is_high(Role::Vdata)));
    // With ECC, a load of half a register clears the other half.
    let may_have_ecc = gpu.has(cap::SRAMECC) && binder.model.target.sramecc != Some(false);
    let keeps_half = meaning.half.is_some() && !may_have_ecc;
    let field = if keeps_half { 0xffff << lsb } else { u32::MAX };
    let count = words * (1 + u8::from(meaning.pair_stride.is_some()));
    let to = binder.optional_vector(Role::Vdst, count)?.filter(|_| !meaning.is_to_lds);
    let to = to.map(|first| Span { first: Register::Vector(first), count, field });
    let mut data =
        [binder.optional_vector(Role::Vdata, words)?, binder.optional_vector(Role::Vdata1, words)?];
    if binder.vector(Role::Vdata, 2 * words).is_ok() {
        data[1] = data[0].map(|first| first + u16::from(words));
    }
    let is_load = matches!(meaning.action, Action::Load);
    let is_whole = match meaning.action {
        Action::Load => to.is_some() || meaning.is_to_lds,
        Action::Store => data[0].is_some() && data[1].is_some() == meaning.pair_stride.is_some(),
        Action::Atomic(_) => data[0].is_some(),
        Action::Cache => true,
    };
    if !is_whole || words > 4 {
        return Err(Refusal::Form);
    }
    let is_cache = matches!(meaning.action, Action::Cache);
    let invalidates = is_cache && instruction.name() == "global_inv";
    Ok(Access {
        meaning,
        address: (!is_cache).then(|| Address::bind(binder, meaning)).transpose()?,
        to,
        data,
        lsb,
        counts_as_load: is_load || to.is_some() || invalidates || !gpu.has(SEPARATE_STORES),
        banks: Banks::new(gpu, words, meaning.pieces, is_load),
        line_bytes: banks::line_bytes(gpu),
    })
}

impl Access {
    pub fn execute(&self, machine: &mut Machine, resources: &mut Resources) -> Result<(), Stopped> {
        if let Some(address) = &self.address {
            address.locate(machine, resources)?;
        }
        let touches = std::mem::take(&mut machine.wave.touches);
        let how = match self.meaning.action {
            Action::Load if !self.meaning.is_to_lds => Use::Read,
            Action::Atomic(_) => Use::Atomic,
            _ => Use::Write,
        };
        let mut visit = Visit::new(machine, how, self.meaning.of.bytes());
        match self.meaning.action {
            Action::Load if self.meaning.is_to_lds => {
                self.load_to_lds(machine, &mut visit, &touches)
            }
            Action::Load if self.meaning.transposes => {
                self.load_transposed(machine, &mut visit, &touches)
            }
            Action::Load => self.load(machine, &mut visit, &touches),
            Action::Store => self.store(machine, &mut visit, &touches),
            Action::Atomic(atomic) => self.exchange(atomic, machine, &mut visit, &touches),
            Action::Cache => {}
        }
        self.count(machine, &touches);
        machine.wave.touches = touches;
        visit.finish(machine)
    }

    /// Writes one of the registers that it brings back.
    fn put(&self, machine: &mut Machine, word: u8, lane: u8, held: Held) {
        if let Some(Span { first: Register::Vector(first), field, .. }) = self.to {
            let vector = &mut machine.wave.vectors[usize::from(first) + usize::from(word)];
            vector.put(lane.into(), held, field);
        }
    }

    fn load(&self, machine: &mut Machine, visit: &mut Visit, touches: &[Touch]) {
        let of = self.meaning.of;
        let kept = if self.meaning.half.is_some() { 0xffff } else { u64::MAX };
        for &touch in touches {
            let held = visit.load(machine, touch).map(|bits| (of.extend(bits) & kept) << self.lsb);
            self.put(machine, touch.piece, touch.lane, held);
        }
    }

    /// Four lanes load a row of 16 elements, and each lane gets a column of four such rows.
    fn load_transposed(&self, machine: &mut Machine, visit: &mut Visit, touches: &[Touch]) {
        let mut loaded = [[Held::set(0); 2]; 64];
        for &touch in touches {
            loaded[usize::from(touch.lane)][usize::from(touch.piece)] = visit.load(machine, touch);
        }
        for &Touch { lane, piece, .. } in touches {
            let (first, column) = (usize::from(lane) & !15, usize::from(lane) % 16);
            let element = |row: u8| {
                let word = loaded[first + 4 * usize::from(row) + column / 4][column % 4 / 2];
                word.map(|bits| bits >> (16 * (column % 2)))
            };
            let upper = element(2 * piece + 1).map(|bits| bits << 16);
            self.put(machine, piece, lane, element(2 * piece).with_field(upper, 0xffff_0000));
        }
    }

    /// Each lane has a word of LDS, or four, from where M0 points.
    fn load_to_lds(&self, machine: &mut Machine, visit: &mut Visit, touches: &[Touch]) {
        let m0 = machine.relied_on_scalars(SUBJECT, M0, false) as u32;
        let start = m0.wrapping_add(self.address.map_or(0, |it| it.offset()) as u32);
        let stride = 4 * u32::from(self.meaning.pieces).next_power_of_two();
        let mut loading = Visit::new(machine, Use::Read, self.meaning.of.bytes());
        *visit = Visit::new(machine, Use::Write, 4);
        for &touch in touches {
            let held = loading.load(machine, touch).map(|bits| self.meaning.of.extend(bits));
            let address =
                start.wrapping_add(stride * u32::from(touch.lane) + 4 * u32::from(touch.piece));
            visit.store(machine, Touch { spot: Spot::Lds(address), ..touch }, held);
        }
        visit.or_faults_of(loading);
    }

    fn store(&self, machine: &mut Machine, visit: &mut Visit, touches: &[Touch]) {
        let Meaning { of, pieces, .. } = self.meaning;
        let [first, second] = self.data.map(|first| first.unwrap_or(0));
        for &touch in touches {
            let piece = u16::from(touch.piece);
            let register = if touch.piece < pieces {
                first + piece
            } else {
                second + piece - u16::from(pieces)
            };
            let held = machine.wave.vector(register).lane(touch.lane.into());
            visit.store(machine, touch, held.map(|bits| bits >> self.lsb & of.mask()));
        }
    }

    /// Lanes take their turns from the lowest.
    fn exchange(
        &self,
        atomic: Atomic,
        machine: &mut Machine,
        visit: &mut Visit,
        touches: &[Touch],
    ) {
        let is_pair = atomic.words() == 2;
        let mut returned = Vec::new();
        for &touch in touches {
            let sent = |first: u16| machine.wave.lane(first, is_pair, touch.lane.into());
            let [data, other] = self.data.map(|first| first.map_or(Held::set(0), sent));
            // The second address of an exchange gets the second value.
            let (data, other) = if touch.piece == 0 { (data, other) } else { (other, data) };
            let old = visit.load(machine, touch);
            visit.store(machine, touch, atomic.result(old, data, other));
            for word in 0..atomic.words() {
                returned.push((
                    touch.piece * atomic.words() + word,
                    touch.lane,
                    old.map(|bits| bits >> (32 * word)),
                ));
            }
        }
        // A destination may be a register that a later touch sends.
        returned.into_iter().for_each(|(word, lane, held)| self.put(machine, word, lane, held));
    }

    /// Notes what it cost, and what is now in flight.
    fn count(&self, machine: &mut Machine, touches: &[Touch]) {
        let (mut in_lds, mut out_of_range, mut in_global) = (0_u64, 0_u64, 0);
        for touch in touches {
            match touch.spot {
                Spot::Lds(_) => in_lds |= 1 << touch.lane,
                Spot::OutOfRange => out_of_range |= 1 << touch.lane,
                Spot::Global(_) => in_global += 1,
                Spot::Scratch(_) => {}
            }
        }
        let (tally, size) = (&mut *machine.tally, self.meaning.of.bytes());
        if in_lds != 0 {
            let conflicts = self.banks.conflicts(touches);
            tally.bank_conflicts += u64::from(conflicts.cycles);
            tally.bank_ways = tally.bank_ways.max(conflicts.ways.into());
        }
        if in_global != 0 {
            tally.cache_lines += banks::lines(touches, size, self.line_bytes);
            tally.global_bytes += in_global * size as u64;
        }
        tally.lanes_out_of_range += u64::from(out_of_range.count_ones());

        let (wave, space) = (&mut *machine.wave, self.meaning.space);
        let exec = wave.exec();
        let counters = [
            (Counter::Lds, matches!(space, Space::Lds | Space::Flat), in_lds),
            (Counter::Vector, space != Space::Lds && self.counts_as_load, exec & !in_lds),
        ];
        for (counter, _, lanes) in counters.into_iter().filter(|&(_, counts, _)| counts) {
            wave.flight.issue(counter);
            if let Some(to) = self.to.filter(|_| lanes != 0) {
                wave.flight.expect(counter, machine.offset, to, lanes);
            }
        }
        for register in self.to.iter().flat_map(|to| to.registers()) {
            wave.changes.push(Change { register, lanes: exec });
        }
    }
}
