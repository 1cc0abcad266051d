//! Runs the computations of one instruction: fetch, evaluate, and write.

use super::alu::Alu;
use super::computation::{Computation, Output, Rest, Which};
use super::evaluate::Evaluation;
use super::input::{Lanes, Part, Plane};
use crate::run::binder::Place;
use crate::run::machine::{Machine, Stopped};
use crate::run::state::lanes::{self, Row};
use crate::run::state::register::{EXEC, M0, VCC};
use crate::run::state::{Held, Origin, Wave};
use crate::run::trial;

#[derive(Clone, Debug)]
struct Outcome {
    bits: Lanes,
    /// It counts only with an origin.
    unset: Lanes,
    origin: Option<Origin>,
}

/// Room that every instruction uses in turn, so that none has to clear its own.
#[derive(Clone, Debug)]
pub struct Workspace {
    inputs: [Lanes; 3],
    outcomes: [Outcome; 2],
}

impl Default for Workspace {
    fn default() -> Workspace {
        const NOTHING: Outcome = Outcome { bits: Lanes::ZEROS, unset: Lanes::ZEROS, origin: None };
        Workspace { inputs: [Lanes::ZEROS; 3], outcomes: [NOTHING; 2] }
    }
}

#[inline]
pub fn execute(alu: &Alu, machine: &mut Machine, room: &mut Workspace) -> Result<(), Stopped> {
    if alu.relative.is_some() || (machine.wave.mode.indexes_vgprs() && !alu.is_scalar) {
        let moved = indexed(alu, machine)?;
        machine.effort = run(&moved, machine.wave, room);
    } else if run_quickly(alu, machine.wave, room).is_none() {
        machine.effort = run(alu, machine.wave, room);
    }
    Ok(())
}

#[inline(always)]
fn run_quickly(alu: &Alu, wave: &mut Wave, room: &mut Workspace) -> Option<()> {
    let (lanes, [first, second]) = (wave.exec(), &mut room.outcomes);
    let quick = alu.quick.first()?;
    let doubt = quick.compute(wave, lanes, &mut room.inputs, &mut first.bits).ok()?;
    let Some(other) = alu.quick.get(1) else {
        quick.write(&first.bits, doubt, wave, lanes);
        return Some(());
    };
    let other_doubt = other.compute(wave, lanes, &mut room.inputs, &mut second.bits).ok()?;
    quick.write(&first.bits, doubt, wave, lanes);
    other.write(&second.bits, other_doubt, wave, lanes);
    Some(())
}

/// The long way. It gives the effort that it took.
#[inline(never)]
fn run(alu: &Alu, wave: &mut Wave, room: &mut Workspace) -> u64 {
    let lanes = match &alu.shuffle {
        _ if alu.is_scalar => 1,
        Some(shuffle) => shuffle.lanes(wave.exec()),
        None => wave.exec(),
    };
    for (computation, outcome) in alu.computations.iter().zip(&mut room.outcomes) {
        compute(alu, computation, wave, lanes, &mut room.inputs, outcome);
    }
    for (computation, outcome) in alu.computations.iter().zip(&mut room.outcomes) {
        let lanes = match computation.lanes {
            Which::All => lanes,
            Which::WithVcc(true) => lanes & wave.mask(VCC).bits,
            Which::WithVcc(false) => lanes & !wave.mask(VCC).bits,
        };
        write(computation, outcome, wave, lanes);
    }
    let has_tried = room.outcomes[..alu.computations.len()].iter().any(|it| it.origin.is_some());
    if has_tried { 100 } else { 8 }
}

fn compute(
    alu: &Alu,
    computation: &Computation,
    wave: &Wave,
    lanes: u64,
    inputs: &mut [Lanes; 3],
    outcome: &mut Outcome,
) {
    let shuffle = |index: usize| alu.shuffle.as_deref().filter(|_| index == 0);
    let read = if alu.shuffle.is_some() { u64::MAX } else { lanes };
    let is_in_doubt = computation.inputs.iter().any(|input| input.doubt(wave, read).is_some());
    outcome.origin = None;
    for (index, input) in computation.inputs.iter().enumerate() {
        input.fetch(wave, Plane::Bits, shuffle(index), &mut inputs[index]);
    }
    let evaluation = Evaluation { computation, habits: alu.habits, mode: wave.mode, lanes };
    evaluation.run(inputs, &mut outcome.bits);
    if is_in_doubt {
        let mut unset = [Lanes::ZEROS; 3];
        for (index, input) in computation.inputs.iter().enumerate().rev() {
            input.fetch(wave, Plane::Unset, shuffle(index), &mut unset[index]);
            if unset_lanes(&unset[index], lanes) != 0 {
                outcome.origin = input.doubt(wave, read);
            }
        }
        if outcome.origin.is_some() {
            outcome.unset = follow_unset(&evaluation, inputs, &unset, &outcome.bits);
        }
    }
}

fn unset_lanes(unset: &Lanes, lanes: u64) -> u64 {
    lanes::nonzero(&unset.low, lanes) | lanes::nonzero(&unset.high, lanes)
}

/// Puts `change(old, other)` in each word.
fn combine(to: &mut Lanes, other: &Lanes, change: impl Fn(u32, u32, usize) -> u32) {
    for (word, (to, other)) in
        [(&mut to.low, &other.low), (&mut to.high, &other.high)].into_iter().enumerate()
    {
        to.iter_mut().zip(other).for_each(|(old, &other)| *old = change(*old, other, word));
    }
}

#[cold]
fn follow_unset(
    evaluation: &Evaluation,
    inputs: &[Lanes; 3],
    unset: &[Lanes; 3],
    result: &Lanes,
) -> Lanes {
    let computation = evaluation.computation;
    let mut changed = Lanes::ZEROS;
    if computation.is_comparison {
        unset.iter().for_each(|unset| combine(&mut changed, unset, |old, new, _| old | new));
        changed.low =
            std::array::from_fn(|lane| u32::from(changed.low[lane] | changed.high[lane] != 0));
        return changed;
    }
    for flips in trial::flips(computation.inputs) {
        let mut tried = inputs.clone();
        for ((input, unset), flip) in tried.iter_mut().zip(unset).zip(flips) {
            combine(input, unset, |bits, unset, word| bits ^ unset & (flip >> (32 * word)) as u32);
        }
        let mut other = result.clone();
        evaluation.run(&tried, &mut other);
        combine(&mut other, result, |other, first, _| other ^ first);
        combine(&mut changed, &other, |old, new, _| old | new);
    }
    changed
}

/// Moves a narrow result to its place. Gives the bits of the register that are written.
fn position(row: &mut Row, computation: &Computation, part: Part, rest: Rest) -> u32 {
    Part::element(0, computation.result.bits().min(32)).extract(row);
    if !part.is_whole() {
        Part { lsb: 0, ..part.with_sign(rest == Rest::Sign) }.extract(row);
        row.iter_mut().for_each(|word| *word <<= part.lsb);
    }
    if rest == Rest::Kept { part.field() } else { u32::MAX }
}

fn write(computation: &Computation, outcome: &mut Outcome, wave: &mut Wave, lanes: u64) {
    let Outcome { bits, unset, origin } = outcome;
    let held = |bits, unset: &dyn Fn() -> u64| match *origin {
        Some(origin) => Held { bits, unset: unset(), origin },
        None => Held::set(bits),
    };
    let field = match computation.output {
        Output::Vector { part, rest, .. } | Output::Scalar { part, rest, .. } => {
            if origin.is_some() {
                position(&mut unset.low, computation, part, rest);
            }
            position(&mut bits.low, computation, part, rest)
        }
        Output::Mask { .. } => 0,
    };
    match computation.output {
        Output::Vector { first, .. } => {
            let low = origin.map(|origin| (&unset.low, origin));
            wave.changing(first, lanes).write(&bits.low, low, lanes, field);
            if computation.result.bits() == 64 {
                let high = origin.map(|origin| (&unset.high, origin));
                wave.changing(first + 1, lanes).write(&bits.high, high, lanes, field);
            }
        }
        Output::Scalar { number, .. } => {
            let new = held(bits.low[0].into(), &|| unset.low[0].into());
            wave.set_scalar(number, wave.scalar(number).with_field(new, field.into()));
        }
        Output::Mask { first, also_exec } => {
            let mask =
                held(lanes::nonzero(&bits.low, lanes), &|| lanes::nonzero(&unset.low, lanes));
            wave.set_mask(first, mask);
            if also_exec {
                wave.set_mask(EXEC, mask);
            }
        }
    }
}

/// The same instruction, with the index in M0 added to its registers.
#[cold]
fn indexed(alu: &Alu, machine: &mut Machine) -> Result<Alu, Stopped> {
    const SUBJECT: &str = "the register's index";
    let m0 = machine.wave.scalar(M0);
    let mut field = |mask: u64| machine.relied_on(SUBJECT, m0.map(|bits| bits & mask));
    // For the three sources, and the destination.
    let indices = match alu.relative {
        Some(relative) if relative.is_split => [field(0x3ff), 0, 0, field(0x3ff << 16) >> 16],
        Some(it) => {
            [it.source, false, false, it.destination].map(|is_on| u64::from(is_on) * field(!0))
        }
        None => [12, 13, 14, 15].map(|bit| (field(1 << bit) >> bit) * field(0xff)),
    };
    let mut moved = alu.clone();
    for computation in &mut moved.computations {
        for (input, index) in computation.inputs.iter_mut().zip(indices) {
            let count = input.width();
            if let Place::Vector(first) = &mut input.place {
                *first = machine.indexed(*first, index, count)?;
            }
        }
        let count = computation.result.bits().div_ceil(32) as u16;
        if let Output::Vector { first, .. } = &mut computation.output {
            *first = machine.indexed(*first, indices[3], count)?;
        }
    }
    Ok(moved)
}
