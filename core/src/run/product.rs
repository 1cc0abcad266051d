//! Matrix instructions, by the layouts of [`crate::matrix`].

use super::binder::{Binder, Place, Refusal};
use super::machine::Machine;
use super::state::{Held, Wave};
use crate::isa::{Class, Modifier, Role};
use crate::matrix::{Cell, Element, Layout, Matrix};
use crate::number::{Rounding, Type};
use crate::target::Gpu;

/// One matrix in registers. Its places go by block, then by row of D or column of D.
#[derive(Clone, Debug)]
struct Side {
    place: Place,
    of: Type,
    cells: Vec<Cell>,
    /// The bits that count, and then the bits that are flipped, of an element in a register's low
    /// half and of one in its high half.
    kept: u64,
    flipped: [u64; 2],
}

#[derive(Clone, Debug)]
pub struct Product {
    a: Side,
    b: Side,
    c: Side,
    d: u16,
    /// D's rows, which is also its columns.
    side: usize,
    depth: usize,
    clamps: bool,
}

fn type_of(element: Element, is_signed: bool, gpu: &Gpu) -> Type {
    let bits = element.bits() as u8;
    match element {
        Element::Xf32 => Type::F32,
        Element::Iu8 | Element::Iu4 if is_signed => Type::Signed(bits),
        _ => Type::in_mnemonic(element.name(), gpu).unwrap_or(Type::Unsigned(bits)),
    }
}

/// `place` takes a block, a line and a step along it.
fn cells(blocks: u32, lines: u32, steps: u32, place: &dyn Fn(u32, u32, u32) -> Cell) -> Vec<Cell> {
    (0..blocks * lines * steps)
        .map(|at| place(at / steps / lines, at / steps % lines, at % steps))
        .collect()
}

/// The lane that stands in for a lane of B under `blgp`.
fn lane_of_b(lane: u32, pattern: u32) -> u32 {
    match pattern {
        0 => lane,
        1 => lane % 32,
        2 => lane % 32 + 32,
        3 => (lane + 16) % 64,
        group => lane % 16 + 16 * (group - 4),
    }
}

pub fn bind(binder: Binder, matrix: &Matrix) -> Result<Product, Refusal> {
    const XF32_BITS: u64 = 0xffff_e000;
    let Matrix { a, b, d, .. } = matrix;
    let (blocks, side, depth) = (d.blocks(), d.rows(), a.columns());
    let side_of = |role, index: usize, layout: &Layout, cells| {
        let of = type_of(layout.element, binder.bit(Modifier::NegLo, index), binder.gpu());
        let sign = if of.is_float() { 1 << (of.bits() - 1) } else { 0 };
        let sign_if = |modifier| if binder.bit(modifier, index) { sign } else { 0 };
        let [low, high] =
            [Modifier::NegLo, Modifier::NegHi].map(|it| sign_if(it) | sign_if(Modifier::Neg));
        let (kept, flipped) = match layout.element {
            Element::Xf32 => (XF32_BITS, [0; 2]),
            _ if role == Role::Src2 => (!sign_if(Modifier::NegHi), [low; 2]),
            _ => (u64::MAX, [low, high]),
        };
        Ok(Side { place: binder.source(role, layout.registers() as u8)?, of, cells, kept, flipped })
    };
    // `cbsz` makes each 2^cbsz blocks share the A of the one numbered `abid`.
    let shared = (1 << binder.modifier(Modifier::Cbsz)) - 1;
    let chosen = binder.modifier(Modifier::Abid) & shared;
    let pattern = binder.modifier(Modifier::Blgp);
    if shared >= blocks || (pattern != 0 && a.element == Element::F64) {
        return Err(Refusal::Form);
    }
    let of_a =
        cells(blocks, side, depth, &|block, row, k| a.place(row, k, block & !shared | chosen));
    let mut of_b = cells(blocks, side, depth, &|block, column, k| b.place(k, column, block));
    of_b.iter_mut().for_each(|cell| cell.lane = lane_of_b(cell.lane, pattern));
    let mut of_d = cells(blocks, side, side, &|block, row, column| d.place(row, column, block));
    let has_spare_half = d.element.bits() == 16 && d.registers() == d.items();
    if binder.instruction.is(Class::WMMA) && has_spare_half && binder.bit(Modifier::OpSel, 2) {
        of_d.iter_mut().for_each(|cell| cell.lsb = 16);
    }
    Ok(Product {
        a: side_of(Role::Src0, 0, a, of_a)?,
        b: side_of(Role::Src1, 1, b, of_b)?,
        c: side_of(Role::Src2, 2, d, of_d)?,
        d: binder.vector(Role::Vdst, d.registers() as u8)?,
        side: side as usize,
        depth: depth as usize,
        clamps: binder.instruction.flag(Modifier::Clamp),
    })
}

impl Side {
    fn read(&self, wave: &Wave) -> Vec<Held> {
        let is_pair = self.of.bits() == 64;
        let element = |cell: &Cell| {
            let word = match self.place {
                Place::Vector(first) => wave
                    .lane(first + cell.register as u16, is_pair, cell.lane as usize)
                    .map(|bits| bits >> cell.lsb),
                other => other.read(wave, is_pair, 0),
            };
            let held = word.map(|bits| bits & self.of.mask() & self.kept);
            Held { bits: held.bits ^ self.flipped[cell.lsb as usize / 16], ..held }
        };
        self.cells.iter().map(element).collect()
    }

    fn values(&self, elements: &[Held]) -> Vec<f64> {
        elements.iter().map(|held| self.of.value(held.bits)).collect()
    }
}

impl Product {
    /// Matrix instructions use every lane, whatever EXEC holds.
    pub fn execute(&self, machine: &mut Machine) {
        let wave = &mut *machine.wave;
        let [a, b, c] = [&self.a, &self.b, &self.c].map(|side| side.read(wave));
        let (values_a, values_b) = (self.a.values(&a), self.b.values(&b));
        let doubts = |elements: &[Held]| -> Vec<Option<Held>> {
            elements
                .chunks(self.depth)
                .map(|line| line.iter().find(|it| it.unset != 0).copied())
                .collect()
        };
        let (doubts_a, doubts_b) = (doubts(&a), doubts(&b));
        let of = self.c.of;
        let registers =
            self.c.cells.iter().map(|cell| cell.register as u16 + u16::from(of.bits() == 64));
        for register in 0..=registers.max().unwrap_or(0) {
            wave.changing(self.d + register, wave.all_lanes());
        }
        for (index, (cell, addend)) in self.c.cells.iter().zip(c).enumerate() {
            let row = index / self.side;
            let column = row / self.side * self.side + index % self.side;
            let line = |number: usize| number * self.depth..(number + 1) * self.depth;
            let bits =
                self.sum(&values_a[line(row)], &values_b[line(column)], of.value(addend.bits));
            let doubt = doubts_a[row].or(doubts_b[column]).unwrap_or(addend);
            let held = Held { bits, unset: if doubt.unset != 0 { of.mask() } else { 0 }, ..doubt };
            let (first, lane) = (usize::from(self.d) + cell.register as usize, cell.lane as usize);
            wave.vectors[first].put(
                lane,
                held.map(|bits| bits << cell.lsb),
                (of.mask() << cell.lsb) as u32,
            );
            if of.bits() == 64 {
                wave.vectors[first + 1].put(lane, held.map(|bits| bits >> 32), u32::MAX);
            }
        }
    }

    /// 32- and 64-bit floats take a fused step for each term. Narrower ones are rounded once.
    fn sum(&self, row: &[f64], column: &[f64], addend: f64) -> u64 {
        let terms = row.iter().zip(column);
        let sum = match self.a.of {
            Type::F64 => terms.fold(addend, |sum, (a, b)| a.mul_add(*b, sum)),
            Type::F32 => {
                terms.fold(addend as f32, |sum, (&a, &b)| (a as f32).mul_add(b as f32, sum)).into()
            }
            _ => terms.fold(addend, |sum, (a, b)| sum + a * b),
        };
        match self.c.of {
            of if of.is_float() || self.clamps => of.bits_for(sum, Rounding::NearestEven),
            of => sum as i64 as u64 & of.mask(),
        }
    }
}
