//! The control-flow graph of one kernel.

use super::block::Block;
use super::doubt::Doubt;
use super::nature::{self, Natures, Tags};
use super::step::{Access, Step};
use super::{jumps, modes};
use crate::isa::{Class, InstructionSet};
use crate::kernel::Code;
use crate::limits::flow::{BLOCKS, CODE_BYTES, SWEEPS};

#[derive(Clone, Debug)]
pub struct Graph {
    pub set: &'static InstructionSet,
    /// Each instruction that decodes, in address order.
    pub steps: Vec<Step>,
    pub blocks: Vec<Block>,
    /// The blocks that can be reached, from the entry: each before those it leads to, loops aside.
    pub order: Vec<u32>,
    pub(super) accesses: Vec<Access>,
    /// Each edge as (to, from), sorted.
    sources: Vec<(u32, u32)>,
    /// All that its reachable steps have.
    pub(super) tags: Tags,
    /// Each with its offset.
    pub(super) doubts: Vec<(u32, Doubt)>,
    /// The steps after which the wave is past the last instruction.
    pub(super) overruns: Vec<usize>,
}

impl Graph {
    /// A wave starts `start` bytes into the code.
    pub fn new(set: &'static InstructionSet, code: &Code, start: u32) -> Graph {
        let mut graph = Graph {
            set,
            steps: Vec::new(),
            blocks: Vec::new(),
            order: Vec::new(),
            accesses: Vec::new(),
            sources: Vec::new(),
            tags: 0,
            doubts: Vec::new(),
            overruns: Vec::new(),
        };
        if let Err(doubt) = graph.build(code, start) {
            graph.doubts.push((start, doubt));
        }
        graph.doubts.sort_by_key(|&(offset, doubt)| (!doubt.hides_paths(), offset));
        graph
    }

    fn build(&mut self, code: &Code, start: u32) -> Result<(), Doubt> {
        let bytes = code.bytes();
        if bytes.len() > CODE_BYTES {
            return Err(Doubt::TooLarge);
        }
        self.decode(bytes);
        let entry = self.step_at(start.into()).ok_or(Doubt::Undecoded)?;
        let targets = self.divide(code, entry)?;
        self.connect(entry, &targets, bytes.len() as i64);
        let Graph { steps, accesses, blocks, order, .. } = self;
        let doubts = modes::apply(steps, accesses, blocks, order);
        self.doubts.extend(doubts);
        self.tags = self.reached().fold(0, |tags, step| tags | self.steps[step].tags);
        Ok(())
    }

    fn decode(&mut self, bytes: &[u8]) {
        let natures = Natures::of(self.set);
        self.steps.reserve(bytes.len() / 4);
        self.accesses.reserve(bytes.len() / 2);
        for (offset, decoded) in self.set.walk(bytes) {
            let Ok(it) = decoded else { continue };
            self.steps.push(Step::new(offset as u32, it, self.set, natures, &mut self.accesses));
        }
    }

    /// The index of the instruction that starts there.
    pub fn step_at(&self, offset: i64) -> Option<usize> {
        self.steps.binary_search_by_key(&offset, |step| step.offset.into()).ok()
    }

    pub fn block_of(&self, step: usize) -> usize {
        self.blocks.partition_point(|block| block.steps.end <= step)
    }

    #[inline]
    pub fn accesses(&self, step: &Step) -> &[Access] {
        &self.accesses[step.own()]
    }

    /// The reachable blocks that lead straight to this one.
    pub fn sources(&self, block: usize) -> impl Iterator<Item = usize> + '_ {
        self.sources[self.blocks[block].sources.clone()].iter().map(|edge| edge.1 as usize)
    }

    /// The index of each step that can be reached, block by block.
    pub fn reached(&self) -> impl Iterator<Item = usize> + '_ {
        self.order.iter().flat_map(|&block| self.blocks[block as usize].steps.clone())
    }

    /// Makes the blocks, and gives the offset that each one branches to, if that is known.
    fn divide(&mut self, code: &Code, entry: usize) -> Result<Vec<Option<i64>>, Doubt> {
        let mut leads = vec![false; self.steps.len() + 1];
        let mut branches = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let is_followed = self.steps.get(index + 1).is_some_and(|it| it.offset == step.end());
            leads[index + 1] |= !is_followed || ends_block(step);
            if let Some((target, first)) = self.target(code, index) {
                self.step_at(target).into_iter().for_each(|target| leads[target] = true);
                branches.push((index, target, first));
            }
        }
        leads[entry] = true;
        let mut targets = Vec::new();
        let mut branches = branches.into_iter().peekable();
        let mut start = 0;
        for end in (1..leads.len()).filter(|&end| leads[end]) {
            if self.blocks.len() == BLOCKS {
                return Err(Doubt::TooLarge);
            }
            let branch = branches.next_if(|branch| branch.0 + 1 == end);
            // A sum that another path enters halfway is not known.
            targets.push(branch.filter(|branch| branch.2 >= start).map(|branch| branch.1));
            self.blocks.push(Block { steps: start..end, ..Block::default() });
            start = end;
        }
        Ok(targets)
    }

    /// Where a branch goes, and the first step that this rests on.
    fn target(&self, code: &Code, index: usize) -> Option<(i64, usize)> {
        let step = &self.steps[index];
        if !step.instruction.is(Class::BRANCH) || step.is(nature::FORK) {
            return None;
        }
        let (target, first) = match step.instruction.target(step.offset.into()) {
            Some(target) => (target, index),
            None => jumps::target(&self.steps[..=index])?,
        };
        // Bits that a linker has yet to write say nothing.
        let address = |offset: u32| code.range.start.saturating_add(offset.into());
        let patches = &code.image.patches;
        let next = patches.partition_point(|it| it.address < address(self.steps[first].offset));
        let is_patched = patches.get(next).is_some_and(|it| it.address < address(step.end()));
        (!is_patched).then_some((target, first))
    }

    /// Searches depth first from the entry.
    fn connect(&mut self, entry: usize, targets: &[Option<i64>], size: i64) {
        let mut is_seen = vec![false; self.blocks.len()];
        let mut stack = vec![(self.block_of(entry) as u32, None, false)];
        while let Some((block, parent, is_done)) = stack.pop() {
            let index = block as usize;
            if is_done {
                self.order.push(block);
            } else if !std::mem::replace(&mut is_seen[index], true) {
                let next = self.exits(index, targets[index], size);
                (self.blocks[index].next, self.blocks[index].parent) = (next, parent);
                stack.push((block, None, true));
                for next in next.into_iter().flatten() {
                    self.sources.push((next, block));
                    stack.push((next, Some(block), false));
                }
            }
        }
        self.order.reverse();
        self.sources.sort_unstable();
        for (index, &(to, _)) in self.sources.iter().enumerate() {
            let own = &mut self.blocks[to as usize].sources;
            *own = if own.end == 0 { index } else { own.start }..index + 1;
        }
    }

    fn exits(&mut self, block: usize, target: Option<i64>, size: i64) -> [Option<u32>; 2] {
        let last = self.blocks[block].steps.end - 1;
        let step = self.steps[last].clone();
        let is = |class| step.instruction.is(class);
        if step.is(nature::FORK) || (is(Class::BRANCH) && target.is_none()) {
            self.doubts.push((step.offset, Doubt::Jump));
            return [None; 2];
        }
        if step.is(nature::PADDING) {
            self.overruns.push(last);
            return [None; 2];
        }
        let falls_through = !is(Class::END) && (!is(Class::BRANCH) || is(Class::CONDITIONAL));
        let after = falls_through.then_some(i64::from(step.end()));
        [(after, Doubt::Undecoded), (target, Doubt::Outside)].map(|(offset, doubt)| {
            let next = self.step_at(offset?);
            match next {
                None if offset == Some(size) => self.overruns.push(last),
                None if offset == after => self.doubts.push((step.end(), doubt)),
                None => self.doubts.push((step.offset, doubt)),
                Some(_) => {}
            }
            Some(self.block_of(next?) as u32)
        })
    }

    /// Runs `visit` on each block, and again on those whose state it says it changed, until none is
    /// left. For each of the block's `next`, it gives whether that one's state changed.
    pub(super) fn settle(&self, visit: &mut dyn FnMut(usize) -> [bool; 2]) -> Result<(), Doubt> {
        let mut is_due = vec![true; self.blocks.len()];
        for _ in 0..SWEEPS {
            let mut is_settled = true;
            for block in self.order.iter().map(|&block| block as usize) {
                if !std::mem::take(&mut is_due[block]) {
                    continue;
                }
                is_settled = false;
                for (next, changed) in self.blocks[block].next.into_iter().zip(visit(block)) {
                    next.into_iter().for_each(|next| is_due[next as usize] |= changed);
                }
            }
            if is_settled {
                return Ok(());
            }
        }
        Err(Doubt::TooTangled)
    }

    /// Adds a state to that of each block that follows, and gives what `settle` asks for.
    pub(super) fn pass_on(&self, block: usize, mut add: impl FnMut(usize) -> bool) -> [bool; 2] {
        self.blocks[block].next.map(|next| next.is_some_and(|next| add(next as usize)))
    }
}

fn ends_block(step: &Step) -> bool {
    step.instruction.is(Class::BRANCH.or(Class::END)) || step.is(nature::FORK | nature::PADDING)
}
