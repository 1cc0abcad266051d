//! A scalar operation with its operands.

use super::rows::{COMPARE, ROWS, Row, Scc, Sources, Takes};
use crate::isa::{Format, Role, Value};
use crate::number::Type;
use crate::run::binder::{Binder, Place, Refusal, lists, row_named};
use crate::run::finding::{Account, Fault};
use crate::run::machine::{Machine, Stopped};
use crate::run::state::register::{EXEC, M0, NULL, SCC, VCC};
use crate::run::state::{Held, Wave};
use crate::run::{comparison, trial};
use crate::target::Gpu;

/// How an operation takes EXEC as its second source, and gives it the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OnExec {
    No,
    /// The destination gets the old EXEC.
    Saves,
    Writes,
}

#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    row: Row,
    result: Type,
    of: Type,
    on_exec: OnExec,
    comparison: Option<u32>,
    /// The bits of M0 that are added to the numbers of the source and of the destination.
    indices: [u64; 2],
}

impl Meaning {
    pub fn of(mnemonic: &str, gpu: &Gpu) -> Option<Meaning> {
        let (stem, result, of) = Type::split(mnemonic.strip_prefix("s_")?, gpu)?;
        if result.is_float() || of.is_float() {
            return None;
        }
        let (stem, on_exec, comparison) = match stem.rsplit_once('_') {
            Some((stem, "saveexec")) => (stem, OnExec::Saves, None),
            Some((stem, "wrexec")) => (stem, OnExec::Writes, None),
            Some((family, test)) if lists("cmp cmpk", family) => {
                (stem, OnExec::No, comparison::named(test))
            }
            _ => (stem, OnExec::No, None),
        };
        let row = if comparison.is_some() { COMPARE } else { *row_named(ROWS, stem)? };
        let indices = match stem {
            "movrels" => [u32::MAX.into(), 0],
            "movreld" => [0, u32::MAX.into()],
            "movrelsd_2" => [0x3ff, 0x3ff << 16],
            _ => [0, 0],
        };
        let of = if stem.starts_with("pack_") { Type::U32 } else { of };
        Some(Meaning { row, result, of, on_exec, comparison, indices })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Alu {
    meaning: Meaning,
    /// Each with its type.
    sources: [(Place, Type); 3],
    destination: u8,
}

pub fn bind(binder: Binder, meaning: Meaning) -> Result<Alu, Refusal> {
    let Meaning { row, result, of, .. } = meaning;
    let instruction = binder.instruction;
    let source = |role: Role| {
        let operand = instruction.operand(role);
        let is_narrow = operand.is_some_and(|operand| operand.dwords < 2) && of.bits() == 64;
        let of = if is_narrow { Type::U32 } else { of };
        match operand.map(|operand| operand.value) {
            Some(Value::Literal(bits)) if of == Type::I64 => {
                Ok((Place::Constant(Type::I32.extend(bits)), of))
            }
            _ => Ok((binder.uniform(role, of.bits().div_ceil(32) as u8)?, of)),
        }
    };
    let mut sources = [source(Role::Src0)?, source(Role::Src1)?, (Place::Constant(0), Type::U32)];
    if instruction.opcode.format == Format::Sopk {
        let short = if of.is_signed() { Type::I16 } else { Type::U16 };
        let constant = (Place::Constant(binder.immediate().into()), short);
        let register =
            if instruction.operand(Role::Src0).is_some() { Role::Src0 } else { Role::Sdst };
        sources[..2].copy_from_slice(&match meaning.comparison {
            Some(_) => [source(register)?, constant],
            None => [constant, (Place::Constant(0), of)],
        });
    }
    let destination = if row.scc == Scc::Result { NULL } else { binder.scalar(Role::Sdst)? };
    if row.takes == Takes::Old {
        sources[1] = (Place::Scalar(destination), result);
    } else if meaning.on_exec != OnExec::No {
        sources[1] = (Place::Scalar(EXEC), of);
    }
    if row.takes != Takes::Operands {
        sources[2].0 = Place::Scalar(SCC);
    } else if let Some(set) = meaning.comparison {
        sources[2].0 = Place::Constant(set.into());
    }
    Ok(Alu { meaning, sources, destination })
}

impl Alu {
    #[inline]
    pub fn execute(&self, machine: &mut Machine) -> Result<(), Stopped> {
        if self.meaning.indices == [0, 0] {
            self.run(machine.wave);
        } else {
            self.indexed(machine)?.run(machine.wave);
        }
        Ok(())
    }

    #[inline]
    fn apply(&self, bits: [u64; 3]) -> (u64, bool) {
        let (a, b, c) =
            (self.sources[0].1.extend(bits[0]), self.sources[1].1.extend(bits[1]), bits[2]);
        self.meaning.row.apply(Sources { a, b, c, of: self.meaning.of }, self.meaning.result)
    }

    fn run(&self, wave: &mut Wave) {
        let read = |(place, of): (Place, Type)| place.read(wave, of.bits() == 64, 0);
        let held @ [a, b, c] =
            [read(self.sources[0]), read(self.sources[1]), read(self.sources[2])];
        let (bits, flag) = self.apply([a.bits, b.bits, c.bits]);
        let (mut result, mut scc) = (Held::set(bits), Held::set(flag.into()));
        if a.unset | b.unset | c.unset != 0 {
            self.follow_unset(held, &mut result, &mut scc);
        }
        let is_pair = self.meaning.result.bits() == 64;
        let saved = if self.meaning.on_exec == OnExec::Saves { held[1] } else { result };
        wave.set_scalars(self.destination, is_pair, saved);
        if self.meaning.on_exec != OnExec::No {
            wave.set_scalars(EXEC, is_pair, result);
        }
        if self.meaning.row.scc != Scc::Kept {
            wave.set_scalar(SCC, scc);
        }
    }

    #[cold]
    fn follow_unset(&self, held: [Held; 3], result: &mut Held, scc: &mut Held) {
        for flips in trial::flips(self.sources) {
            let (bits, flag) = self.apply(trial::tried(held, flips));
            result.unset |= bits ^ result.bits;
            scc.unset |= u64::from(flag) ^ scc.bits;
        }
        scc.unset |= u64::from(self.meaning.comparison.is_some());
        for source in held.iter().rev().filter(|source| source.unset != 0) {
            (result.origin, scc.origin) = (source.origin, source.origin);
        }
    }

    #[cold]
    fn indexed(&self, machine: &mut Machine) -> Result<Alu, Stopped> {
        let mut moved = *self;
        if let Place::Scalar(source) = &mut moved.sources[0].0 {
            *source = self.moved(machine, *source, 0)?;
        }
        moved.destination = self.moved(machine, self.destination, 1)?;
        Ok(moved)
    }

    fn moved(&self, machine: &mut Machine, number: u8, which: usize) -> Result<u8, Stopped> {
        let field = self.meaning.indices[which];
        if field == 0 {
            return Ok(number);
        }
        let m0 = machine.wave.scalar(M0).map(|bits| (bits & field) >> field.trailing_zeros());
        let moved = u64::from(number) + machine.relied_on("the register's index", m0);
        if moved < VCC.into() {
            return Ok(moved as u8);
        }
        Err(machine.stop(Fault::NotModelled, 0, &|_| {
            Account::new(format!("the index {} in m0 leads past the last SGPR", m0.bits))
        }))
    }
}
