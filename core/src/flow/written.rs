//! Which registers some path has written, at each point.

use super::doubt::Doubt;
use super::graph::Graph;
use super::nature;
use super::register::{Register, Set};

pub struct Written {
    /// On entering each block.
    entering: Vec<Set>,
    /// In each block.
    within: Vec<Set>,
    /// Whether anything reads a register that no path has set the first time round.
    pub has_unset_read: bool,
}

impl Written {
    /// Also fills in each access's `unset`.
    pub fn of(graph: &mut Graph, at_launch: &Set) -> Result<Written, Doubt> {
        let mut within = vec![Set::EMPTY; graph.blocks.len()];
        for &block in &graph.order {
            let own = &mut within[block as usize];
            graph.blocks[block as usize].steps.clone().for_each(|step| write(graph, step, own));
        }
        let mut entering = vec![Set::EMPTY; graph.blocks.len()];
        graph.settle(&mut |block| {
            let mut leaving = entering[block];
            leaving.add(&within[block]);
            graph.pass_on(block, |next| entering[next].add(&leaving))
        })?;
        let mut written = Written { entering, within, has_unset_read: false };
        written.mark_unset(graph, at_launch);
        Ok(written)
    }

    fn mark_unset(&mut self, graph: &mut Graph, at_launch: &Set) {
        // A block is done before any that loops back to it, so these leave later turns out.
        let mut first_time = vec![*at_launch; graph.blocks.len()];
        for block in graph.order.clone().into_iter().map(|block| block as usize) {
            let mut set = first_time[block];
            for step in graph.blocks[block].steps.clone() {
                let accesses = &mut graph.accesses[graph.steps[step].own()];
                for access in accesses.iter_mut().filter(|access| access.reads || access.keeps) {
                    for (bit, register) in access.registers().enumerate() {
                        if !set.has(register) {
                            self.has_unset_read |= access.reads;
                            access.unset |= u32::from(!self.entering[block].has(register)) << bit;
                        }
                    }
                }
                write(graph, step, &mut set);
            }
            graph.pass_on(block, |next| first_time[next].add(&set));
        }
    }

    pub fn leaving(&self, block: usize) -> Set {
        let mut leaving = self.entering[block];
        leaving.add(&self.within[block]);
        leaving
    }

    /// The steps that read a register while it surely holds what it did at launch.
    pub fn first_readers(&self, graph: &Graph, register: Register) -> Vec<usize> {
        let mut readers = Vec::new();
        for block in graph.order.iter().map(|&block| block as usize) {
            if self.entering[block].has(register) {
                continue;
            }
            for index in graph.blocks[block].steps.clone() {
                let step = &graph.steps[index];
                let own = graph.accesses(step).iter();
                let mut own = own.filter(|it| (it.first.0..it.end()).contains(&register.0));
                if own.clone().any(|access| access.reads) {
                    readers.push(index);
                }
                if step.is(nature::OPAQUE) || own.any(|access| access.writes) {
                    break;
                }
            }
        }
        readers
    }
}

#[inline]
fn write(graph: &Graph, step: usize, set: &mut Set) {
    let step = &graph.steps[step];
    if step.is(nature::OPAQUE) {
        *set = Set::ALL;
    }
    for access in graph.accesses(step).iter().filter(|access| access.writes) {
        for register in access.registers() {
            set.put(register, true);
        }
    }
}
