//! Which registers hold a value that something will still read.
//!
//! A write under a narrowed EXEC counts as replacing the whole register.

use serde::Serialize;

use super::doubt::Doubt;
use super::graph::Graph;
use super::register::{AGPRS, Register, SGPRS, Set, VGPRS};
use super::written::Written;
use crate::limits::flow::SWEEPS;

/// How many registers of each file are live.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub vgprs: u16,
    pub agprs: u16,
    pub sgprs: u16,
}

#[derive(Clone, Debug)]
pub struct Live {
    /// Just after each of the graph's steps. All 0 for one that cannot be reached.
    pub counts: Vec<Counts>,
    /// On leaving each block.
    leaving: Vec<Set>,
}

impl Counts {
    fn of(set: &Set) -> Counts {
        Counts { vgprs: set.count(VGPRS), agprs: set.count(AGPRS), sgprs: set.count(SGPRS) }
    }

    #[inline]
    fn change(&mut self, register: Register, by: i16) {
        let count = match register {
            _ if register.0 >= VGPRS.start => &mut self.vgprs,
            _ if register.is_in(SGPRS) => &mut self.sgprs,
            _ if register.is_in(AGPRS) => &mut self.agprs,
            _ => return,
        };
        *count = count.wrapping_add_signed(by);
    }
}

/// Goes back over one step, and tells `put` whether each register that it uses is live before it.
#[inline]
fn undo(graph: &Graph, step: usize, mut put: impl FnMut(Register, bool)) {
    let accesses = graph.accesses(&graph.steps[step]);
    for access in accesses.iter().filter(|access| access.writes) {
        for (bit, register) in access.registers().enumerate() {
            if !access.keeps || access.unset >> bit & 1 == 1 {
                put(register, false);
            }
        }
    }
    for access in accesses.iter().filter(|access| access.reads) {
        for (bit, register) in access.registers().enumerate() {
            if access.unset >> bit & 1 == 0 {
                put(register, true);
            }
        }
    }
}

impl Live {
    pub(super) fn of(graph: &Graph, written: &Written, at_launch: &Set) -> Result<Live, Doubt> {
        let mut leaving = settle(graph)?;
        let mut counts = vec![Counts::default(); graph.steps.len()];
        for block in graph.order.iter().map(|&block| block as usize) {
            // A value that only another path makes takes no room on this one.
            let mut set = written.leaving(block);
            set.add(at_launch);
            leaving[block].keep(&set);
            let mut live = leaving[block];
            let mut now = Counts::of(&live);
            for step in graph.blocks[block].steps.clone().rev() {
                counts[step] = now;
                undo(graph, step, |register, is_live| {
                    if live.put(register, is_live) {
                        now.change(register, if is_live { 1 } else { -1 });
                    }
                });
            }
        }
        Ok(Live { counts, leaving })
    }

    /// What is live just after a step.
    pub fn after(&self, graph: &Graph, step: usize) -> Set {
        let block = graph.block_of(step);
        let mut live = self.leaving[block];
        for later in (step + 1..graph.blocks[block].steps.end).rev() {
            undo(graph, later, |register, is_live| _ = live.put(register, is_live));
        }
        live
    }
}

/// What some path from the end of each block reads before it writes it.
fn settle(graph: &Graph) -> Result<Vec<Set>, Doubt> {
    let mut effects = Vec::with_capacity(graph.order.len());
    for block in graph.order.iter().rev().map(|&block| block as usize) {
        let (mut read, mut used) = (Set::EMPTY, Set::EMPTY);
        for step in graph.blocks[block].steps.clone().rev() {
            undo(graph, step, |register, is_live| {
                read.put(register, is_live);
                used.put(register, true);
            });
        }
        effects.push((block, read, used));
    }
    let mut leaving = vec![Set::EMPTY; graph.blocks.len()];
    let mut is_due = vec![true; graph.blocks.len()];
    for _ in 0..SWEEPS {
        let mut is_settled = true;
        for (block, read, used) in &effects {
            if !std::mem::take(&mut is_due[*block]) {
                continue;
            }
            is_settled = false;
            let mut entering = leaving[*block];
            entering.remove(used);
            entering.add(read);
            for source in graph.sources(*block) {
                is_due[source] |= leaving[source].add(&entering);
            }
        }
        if is_settled {
            return Ok(leaving);
        }
    }
    Err(Doubt::TooTangled)
}
