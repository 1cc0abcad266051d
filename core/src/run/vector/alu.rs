//! An instruction of the vector ALU, ready to run.

use super::binding::Binding;
use super::computation::{Computation, Habits, Output, Relative};
use super::input::{Input, Shuffle};
use super::meaning::{Meaning, Shape};
use super::quick::Quick;
use super::row::Operation;
use crate::isa::Modifier;
use crate::kinds::dpp;
use crate::run::binder::{Binder, Refusal};
use crate::run::state::register::NULL;
use crate::target::cap::{self, GFX9};

#[derive(Clone, Debug)]
pub struct Alu {
    /// One or two. All read before any writes.
    pub(super) computations: Vec<Computation>,
    /// The same, if all have a short way. Otherwise it is empty.
    pub(super) quick: Vec<Quick>,
    /// Of each one's first input.
    pub(super) shuffle: Option<Box<Shuffle>>,
    pub(super) relative: Option<Relative>,
    pub(super) is_scalar: bool,
    pub(super) habits: Habits,
}

impl Alu {
    pub fn bind(binder: Binder, meaning: Meaning) -> Result<Alu, Refusal> {
        let gpu = binder.gpu();
        let half = |instruction: &_| {
            let binder = Binder { instruction, ..binder };
            let meaning = Meaning::of(binder.instruction.name(), gpu).ok_or(Refusal::Operation)?;
            Binding { binder, meaning }.single()
        };
        let mut computations = match binder.instruction.halves() {
            Some([x, y]) => vec![half(&x)?, half(&y)?],
            None => Binding { binder, meaning }.computations()?,
        };
        computations.retain(|it| it.output != Output::Mask { first: NULL, also_exec: false });
        computations.iter_mut().for_each(choose_width);
        let shuffle = shuffle(binder)?.map(Box::new);
        let relative = if let Shape::Relative(it) = meaning.shape { Some(it) } else { None };
        let quick: Option<Vec<Quick>> = computations.iter().map(Quick::of).collect();
        Ok(Alu {
            computations,
            quick: quick.filter(|_| shuffle.is_none() && relative.is_none()).unwrap_or_default(),
            shuffle,
            relative,
            is_scalar: meaning.is_scalar,
            habits: Habits {
                has_ieee_mode: gpu.has(cap::IEEE_MODE),
                selections_flush: gpu.has(GFX9.onward()),
            },
        })
    }
}

fn choose_width(computation: &mut Computation) {
    if let Operation::Either(word, wide) = computation.operation {
        let has_pairs = computation.inputs.iter().any(Input::is_pair);
        let is_wide = has_pairs || computation.finish.clamps;
        computation.operation = if is_wide { Operation::Wide(wide) } else { Operation::Word(word) };
    }
}

fn shuffle(binder: Binder) -> Result<Option<Shuffle>, Refusal> {
    let reads_inactive = binder.instruction.flag(Modifier::Fi);
    if let Some(selectors) = binder.instruction.modifier(Modifier::Dpp8) {
        let source =
            |lane: usize| Some((lane & !7) as u8 | (selectors >> (3 * (lane % 8)) & 7) as u8);
        let sources = std::array::from_fn(source);
        return Ok(Some(Shuffle { sources, enabled: u64::MAX, reads_zero: true, reads_inactive }));
    }
    let Some(control) = binder.instruction.modifier(Modifier::DppCtrl) else { return Ok(None) };
    let is_on = |lane: &usize| {
        binder.bit(Modifier::RowMask, lane / 16) && binder.bit(Modifier::BankMask, lane / 4 % 4)
    };
    Ok(Some(Shuffle {
        sources: binder.lane_map(&dpp::KIND, control)?,
        enabled: (0..64).filter(is_on).fold(0, |mask, lane| mask | 1 << lane),
        reads_zero: binder.instruction.flag(Modifier::BoundCtrl),
        reads_inactive,
    }))
}
