//! The modes that change which register a number means: `s_set_vgpr_msb`, and indexing.

use super::block::Block;
use super::doubt::Doubt;
use super::nature::{INDEX_OFF, INDEX_ON, INDEXED, OPAQUE, SETS_MSB, SKIPS, VALU};
use super::step::{Access, Step};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Mode {
    msb: u8,
    is_indexing: bool,
}

/// Renumbers the accesses, and gives each place where it is not known what an instruction uses.
pub fn apply(
    steps: &mut [Step],
    accesses: &mut [Access],
    blocks: &[Block],
    order: &[u32],
) -> Vec<(u32, Doubt)> {
    let mut doubts = Vec::new();
    let mut entering: Vec<Option<Mode>> = vec![None; blocks.len()];
    for &block in order {
        let mut mode = *entering[block as usize].get_or_insert_default();
        let block = &blocks[block as usize];
        for step in &mut steps[block.steps.clone()] {
            doubts.extend(mode.advance(step).map(|doubt| (step.offset, doubt)));
            if mode.msb != 0 {
                accesses[step.own()].iter_mut().for_each(|access| access.apply_msb(mode.msb));
            }
        }
        for next in block.next.into_iter().flatten().map(|next| next as usize) {
            let own = &steps[blocks[next].steps.clone()];
            if *entering[next].get_or_insert(mode) != mode && !sets_msb_first(own, accesses) {
                doubts.push((own[0].offset, Doubt::MixedMsb));
            }
        }
    }
    doubts
}

fn sets_msb_first(steps: &[Step], accesses: &[Access]) -> bool {
    let names_vgpr = |step: &Step| accesses[step.own()].iter().any(|it| it.first.is_vector());
    let mut steps = steps.iter().take(LONGEST_PRELUDE);
    steps.find(|step| step.is(SETS_MSB) || names_vgpr(step)).is_some_and(|step| step.is(SETS_MSB))
}

/// The most instructions that are searched for a block's own `s_set_vgpr_msb`.
const LONGEST_PRELUDE: usize = 64;

impl Mode {
    fn advance(&mut self, step: &mut Step) -> Option<Doubt> {
        if step.is(SETS_MSB) {
            self.msb = step.immediate() as u8;
        } else if step.is(INDEX_ON | INDEX_OFF) {
            self.is_indexing = step.is(INDEX_ON);
        } else if step.is(INDEXED) || (self.is_indexing && step.is(VALU)) {
            step.tags |= OPAQUE | INDEXED;
            return Some(Doubt::Indexed);
        } else if step.is(OPAQUE) {
            return Some(Doubt::Call);
        }
        step.is(SKIPS).then_some(Doubt::Skips)
    }
}
