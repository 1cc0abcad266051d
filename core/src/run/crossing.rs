//! Instructions that move values between lanes.

use super::binder::{Binder, LaneMap, Place, Refusal, row_named};
use super::machine::Machine;
use super::state::{Counter, Held, Register, Span, Vector, lanes};
use crate::isa::{Class, Modifier, Role};
use crate::kinds::swizzle;
use crate::target::cap::{Cap, GFX10, GFX117};

/// A wave64 permutes each half on its own.
const PERMUTES_HALVES: Cap = GFX10.to(GFX117);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    ReadLane,
    WriteLane,
    /// A lane chooses among 16: in its own row, or with 16 here in the next.
    WithinRow(usize),
    OtherHalf,
    /// The destination's lanes with this bit in their number trade with the source's without it.
    Trade(usize),
    Swizzle,
    Gather {
        reads_inactive: bool,
    },
    Scatter,
}

static ROWS: &[(&str, Meaning)] = &[
    ("v_readlane_b32 v_readfirstlane_b32", Meaning::ReadLane),
    ("v_writelane_b32", Meaning::WriteLane),
    ("v_permlane16_b32 v_permlane16_var_b32", Meaning::WithinRow(0)),
    ("v_permlanex16_b32 v_permlanex16_var_b32", Meaning::WithinRow(16)),
    ("v_permlane64_b32", Meaning::OtherHalf),
    ("v_permlane16_swap_b32", Meaning::Trade(16)),
    ("v_permlane32_swap_b32", Meaning::Trade(32)),
    ("ds_swizzle_b32", Meaning::Swizzle),
    ("ds_bpermute_b32", Meaning::Gather { reads_inactive: false }),
    ("ds_bpermute_fi_b32", Meaning::Gather { reads_inactive: true }),
    ("ds_permute_b32", Meaning::Scatter),
];

impl Meaning {
    pub fn of(mnemonic: &str) -> Option<Meaning> {
        row_named(ROWS, mnemonic).copied()
    }
}

/// Which lane each lane reads.
#[derive(Clone, Debug)]
pub enum Pattern {
    Fixed(Box<LaneMap>),
    /// Four bits for each lane of a row, in two scalars, or in each lane's own word.
    Selectors {
        low: Place,
        high: Option<Place>,
        row: usize,
    },
    /// A byte address in each lane, among `among` lanes. With `pushes`, it says where a value goes.
    Addressed {
        addresses: u16,
        offset: u32,
        among: usize,
        pushes: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Permute {
    to: u16,
    from: u16,
    pattern: Pattern,
    reads_inactive: bool,
    /// A lane whose source is off gets 0, and does not keep its value.
    reads_zero: bool,
    is_through_lds: bool,
}

#[derive(Clone, Debug)]
pub enum Crossing {
    /// With no lane, the first that is on.
    ReadLane {
        to: u8,
        from: Place,
        lane: Option<Place>,
    },
    WriteLane {
        to: u16,
        from: Place,
        lane: Place,
    },
    Trade {
        to: u16,
        from: u16,
        bit: usize,
    },
    Permute(Permute),
}

pub fn bind(binder: Binder, meaning: Meaning) -> Result<Crossing, Refusal> {
    let instruction = binder.instruction;
    let has = |role| instruction.operand(role).is_some();
    if meaning == Meaning::ReadLane {
        let lane = has(Role::Src1).then(|| binder.uniform(Role::Src1, 1)).transpose()?;
        let (to, from) = (binder.scalar(Role::Sdst)?, binder.source(Role::Src0, 1)?);
        return Ok(Crossing::ReadLane { to, from, lane });
    }
    let to = binder.vector(Role::Vdst, 1)?;
    let size = binder.model.wave_size as usize;
    let offset = instruction.offset() as u32;
    let addressed = |pushes| {
        let among = if binder.gpu().has(PERMUTES_HALVES) { 32 } else { size };
        Ok(Pattern::Addressed { addresses: binder.vector(Role::Vaddr, 1)?, offset, among, pushes })
    };
    let (from, pattern, reads_inactive, reads_zero) = match meaning {
        Meaning::ReadLane | Meaning::WriteLane => {
            let (from, lane) = (binder.uniform(Role::Src0, 1)?, binder.uniform(Role::Src1, 1)?);
            return Ok(Crossing::WriteLane { to, from, lane });
        }
        Meaning::Trade(bit) => {
            return Ok(Crossing::Trade { to, from: binder.vector(Role::Src0, 1)?, bit });
        }
        Meaning::WithinRow(row) => {
            let is_variable = instruction.name().contains("_var");
            let high = (!is_variable).then(|| binder.uniform(Role::Src2, 1)).transpose()?;
            let pattern = Pattern::Selectors { low: binder.source(Role::Src1, 1)?, high, row };
            let reads_inactive = binder.bit(Modifier::OpSel, 0) || instruction.flag(Modifier::Fi);
            let reads_zero =
                binder.bit(Modifier::OpSel, 1) || instruction.flag(Modifier::BoundCtrl);
            (Role::Src0, pattern, reads_inactive, reads_zero)
        }
        Meaning::OtherHalf => {
            let other = std::array::from_fn(|lane| (size == 64).then_some(lane as u8 ^ 32));
            (Role::Src0, Pattern::Fixed(Box::new(other)), true, false)
        }
        Meaning::Swizzle => {
            let map = binder.lane_map(&swizzle::KIND, offset)?;
            (
                if has(Role::Vaddr) { Role::Vaddr } else { Role::Vdata },
                Pattern::Fixed(Box::new(map)),
                false,
                true,
            )
        }
        Meaning::Gather { reads_inactive } => {
            (Role::Vdata, addressed(false)?, reads_inactive, true)
        }
        Meaning::Scatter => (Role::Vdata, addressed(true)?, false, true),
    };
    let (from, is_through_lds) = (binder.vector(from, 1)?, instruction.is(Class::DS));
    Ok(Crossing::Permute(Permute { to, from, pattern, reads_inactive, reads_zero, is_through_lds }))
}

impl Crossing {
    pub fn execute(&self, machine: &mut Machine) {
        let exec = machine.wave.exec();
        let mut chosen = |lane: Place| {
            let number = machine.relied_on("the choice of lane", lane.read(machine.wave, false, 0));
            number as usize % machine.wave.size as usize
        };
        match *self {
            Crossing::ReadLane { to, from, lane } => {
                let lane = lane.map_or(exec.trailing_zeros() as usize % 64, &mut chosen);
                machine.wave.set_scalar(to, from.read(machine.wave, false, lane));
            }
            Crossing::WriteLane { to, from, lane } => {
                let lane = chosen(lane);
                let held = from.read(machine.wave, false, 0);
                machine.wave.changing(to, 1 << lane).put(lane, held, u32::MAX);
            }
            Crossing::Trade { to, from, bit } => {
                let [old_to, old_from] =
                    [to, from].map(|number| machine.wave.vector(number).clone());
                for (register, old, side) in [(to, &old_from, bit), (from, &old_to, 0)] {
                    let sources = std::array::from_fn(|lane| {
                        (lane & bit == side).then(|| old.lane(lane ^ bit))
                    });
                    write(machine, register, exec, &sources);
                }
            }
            Crossing::Permute(ref permute) => permute.execute(machine),
        }
    }
}

/// Lanes that are off, or that have no value, keep their own.
fn write(machine: &mut Machine, to: u16, exec: u64, values: &[Option<Held>; 64]) {
    let written = lanes::each(exec).filter(|&lane| values[lane].is_some());
    let vector = machine.wave.changing(to, written.fold(0, |mask, lane| mask | 1 << lane));
    for lane in lanes::each(exec) {
        if let Some(held) = values[lane] {
            vector.put(lane, held, u32::MAX);
        }
    }
}

impl Permute {
    fn execute(&self, machine: &mut Machine) {
        let exec = machine.wave.exec();
        let from: &Vector = machine.wave.vector(self.from);
        let mut values = [self.reads_zero.then_some(Held::set(0)); 64];
        for lane in lanes::each(exec) {
            let Some((other, choice)) = self.other_lane(machine, lane) else { continue };
            let pushes = matches!(self.pattern, Pattern::Addressed { pushes: true, .. });
            let (source, destination) = if pushes { (lane, other) } else { (other, lane) };
            if self.reads_inactive || exec >> source & 1 != 0 {
                values[destination] = Some(from.lane(source));
            }
            if choice.unset != 0 {
                let bits = values[destination].map_or(0, |held| held.bits);
                values[destination] = Some(Held { bits, unset: u32::MAX.into(), ..choice });
            }
        }
        write(machine, self.to, exec, &values);
        if self.is_through_lds {
            let flight = &mut machine.wave.flight;
            flight.issue(Counter::Lds);
            flight.expect(
                Counter::Lds,
                machine.offset,
                Span::whole(Register::Vector(self.to), 1),
                exec,
            );
        }
    }

    /// With the bits that chose it.
    fn other_lane(&self, machine: &Machine, lane: usize) -> Option<(usize, Held)> {
        let wave = &*machine.wave;
        let (base, choice) = match self.pattern {
            Pattern::Fixed(ref map) => (0, Held::set(map[lane]?.into())),
            Pattern::Selectors { low, high, row } => {
                let (word, lsb) = match high {
                    Some(high) => (if lane % 16 < 8 { low } else { high }, 4 * (lane % 8)),
                    None => (low, 0),
                };
                (lane & !15 ^ row, word.read(wave, false, lane).map(|bits| bits >> lsb & 15))
            }
            Pattern::Addressed { addresses, offset, among, .. } => {
                let address = wave.vector(addresses).lane(lane);
                let moved = Held { bits: address.bits + u64::from(offset), ..address };
                (lane / among * among, moved.map(|bits| bits / 4 % among as u64))
            }
        };
        Some((base + choice.bits as usize, choice))
    }
}
