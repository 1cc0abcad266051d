//! An access that a wave makes once, with scalar registers.

use super::address::{self, Resources, SUBJECT};
use super::meaning::{Action, Meaning, Space};
use super::spot::Visit;
use crate::isa::{Modifier, Role};
use crate::run::binder::{Binder, Place, Refusal};
use crate::run::machine::{Machine, Stopped};
use crate::run::memory::{Use, banks};
use crate::run::state::{Counter, Held, Origin, Register, Span, Spot, Touch};

#[derive(Clone, Copy, Debug)]
pub struct Access {
    meaning: Meaning,
    /// The first register of an address, or of a buffer resource.
    base: u8,
    soffset: Place,
    offset: i64,
    /// The first register that it loads, stores or exchanges.
    data: u8,
    /// The registers that come back.
    returned: u8,
    line_bytes: u64,
}

pub fn bind(binder: Binder, meaning: Meaning) -> Result<Access, Refusal> {
    let instruction = binder.instruction;
    let base = match (meaning.space, binder.source(Role::Sbase, 2)?) {
        (Space::ScalarBuffer, _) => address::resource(binder, Role::Sbase)?,
        (_, Place::Scalar(first)) => first,
        _ => return Err(Refusal::Form),
    };
    let returned = match meaning.action {
        Action::Load => meaning.pieces,
        Action::Atomic(atomic) if instruction.flag(Modifier::Glc) => atomic.words(),
        _ => 0,
    };
    let data = if instruction.operand(Role::Sdata).is_some() { Role::Sdata } else { Role::Sdst };
    Ok(Access {
        meaning,
        base,
        soffset: binder.uniform(Role::Soffset, 1)?,
        offset: instruction.offset(),
        data: binder.scalar(data)?,
        returned,
        line_bytes: banks::line_bytes(binder.gpu()),
    })
}

impl Access {
    fn locate(
        &self,
        machine: &mut Machine,
        resources: &mut Resources,
    ) -> Result<Vec<Touch>, Stopped> {
        let size = self.meaning.of.bytes() as u64;
        let soffset = machine.relied_on(SUBJECT, self.soffset.read(machine.wave, false, 0));
        let distance = soffset.wrapping_add_signed(self.offset);
        let (base, limit) = match self.meaning.space {
            Space::ScalarBuffer => {
                resources.read(machine, self.base).map(|it| (it.base, it.scalar_bytes()))?
            }
            _ => (machine.relied_on_scalars(SUBJECT, self.base, true), u64::MAX),
        };
        let touch = |piece: u8| {
            let distance = distance.wrapping_add(4 * u64::from(piece));
            let is_in_range = distance < limit || self.meaning.space == Space::Scalar;
            // The hardware drops the low bits.
            let address = base.wrapping_add(distance) & !(size.min(4) - 1);
            Touch {
                lane: 0,
                piece,
                spot: if is_in_range { Spot::Global(address) } else { Spot::OutOfRange },
            }
        };
        Ok((0..self.meaning.pieces).map(touch).collect())
    }

    pub fn execute(&self, machine: &mut Machine, resources: &mut Resources) -> Result<(), Stopped> {
        let touches = self.locate(machine, resources)?;
        let Meaning { of, action, .. } = self.meaning;
        let how = match action {
            Action::Load | Action::Cache => Use::Read,
            Action::Store => Use::Write,
            Action::Atomic(_) => Use::Atomic,
        };
        let mut visit = Visit::new(machine, how, of.bytes());
        for &touch in &touches {
            let register = self.data + touch.piece;
            match action {
                Action::Load | Action::Cache => {
                    let held = widened_load(machine, touch, of.bytes())
                        .unwrap_or_else(|| visit.load(machine, touch));
                    machine.wave.set_scalar(register, held.map(|bits| of.extend(bits)));
                }
                Action::Store => visit.store(machine, touch, machine.wave.scalar(register)),
                Action::Atomic(atomic) => {
                    let is_pair = atomic.words() == 2;
                    let sent = [register, register + atomic.words()]
                        .map(|it| machine.wave.scalars(it, is_pair));
                    let old = visit.load(machine, touch);
                    visit.store(machine, touch, atomic.result(old, sent[0], sent[1]));
                    if self.returned > 0 {
                        machine.wave.set_scalars(register, is_pair, old);
                    }
                }
            }
        }
        let flight = &mut machine.wave.flight;
        flight.issue(Counter::Scalar);
        if self.returned > 0 {
            let to = Span::whole(Register::Scalar(self.data), self.returned);
            flight.expect(Counter::Scalar, machine.offset, to, u64::MAX);
        }
        machine.tally.cache_lines += banks::lines(&touches, of.bytes(), self.line_bytes);
        machine.tally.global_bytes += (touches.len() * of.bytes()) as u64;
        visit.finish(machine)
    }
}

/// Compilers round a scalar load up to a size that exists. So one that starts in a region may
/// end outside it, and those bytes are only unset. `None` for any other load.
fn widened_load(machine: &mut Machine, touch: Touch, size: usize) -> Option<Held> {
    let Spot::Global(address) = touch.spot else { return None };
    if let Some(held) = machine.global.load(address, size) {
        return Some(held);
    }
    machine.global.load(address.wrapping_sub(4 * u64::from(touch.piece)), 1)?;
    let mut held = Held { bits: 0, unset: 0, origin: Origin::PastTheEnd };
    for byte in 0..size as u64 {
        let found = machine.global.load(address + byte, 1);
        held.bits |= found.map_or(0, |found| found.bits) << (8 * byte);
        held.unset |= found.map_or(0xff, |found| found.unset) << (8 * byte);
    }
    Some(held)
}
