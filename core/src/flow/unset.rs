//! Values that come from a register that nothing set, on every path, and that matter.
//!
//! Compilers read unset registers on purpose, so wherever the unset bits may be dropped, the result
//! counts as sound.

use super::doubt::Doubt;
use super::graph::Graph;
use super::nature::{self, DS, SMEM, VMEM};
use super::register::{EXEC, Register, Set, VCC};
use super::step::{Access, Step};
use crate::isa::{Class, Role, Value};
use crate::limits::flow::FINDINGS;

/// What an unset value ends up deciding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sink {
    Address,
    Branch,
    Lanes,
    Store,
}

pub struct Unset {
    pub register: Register,
    /// The step that reads it.
    pub reader: usize,
    pub sink: Sink,
    /// The step where it matters.
    pub user: usize,
}

pub fn find(graph: &Graph, at_launch: &Set) -> Result<Vec<Unset>, Doubt> {
    // What some path has given a sound value, on entering each block.
    let mut sound = vec![Set::EMPTY; graph.blocks.len()];
    let Some(&entry) = graph.order.first() else { return Ok(Vec::new()) };
    sound[entry as usize] = *at_launch;
    graph.settle(&mut |block| {
        let mut state = sound[block];
        for step in &graph.steps[graph.blocks[block].steps.clone()] {
            advance(graph, step, &mut state);
        }
        graph.pass_on(block, |next| sound[next].add(&state))
    })?;

    let mut spoilers = vec![None; graph.steps.len()];
    let mut uses = Vec::new();
    for &block in &graph.order {
        let mut state = sound[block as usize];
        for index in graph.blocks[block as usize].steps.clone() {
            let step = &graph.steps[index];
            uses.extend(sink(graph, step, &state).map(|found| (index, found)));
            spoilers[index] = advance(graph, step, &mut state);
        }
    }
    let mut found: Vec<Unset> = Vec::new();
    for (user, (register, sink)) in uses.into_iter().take(4 * FINDINGS) {
        let (reader, register) = origin(graph, &spoilers, user, register);
        if found.len() < FINDINGS && found.iter().all(|known| known.register != register) {
            found.push(Unset { register, reader, sink, user });
        }
    }
    Ok(found)
}

fn is_spoiled(access: &Access, sound: &Set) -> bool {
    !access.registers().any(|register| sound.has(register))
}

/// The source that makes a step's result meaningless. What memory brings is sound.
fn spoiler(graph: &Graph, step: &Step, sound: &Set) -> Option<Register> {
    let is_source = |it: &&Access| it.reads && (!it.writes || step.is(nature::UPDATES));
    let mut sources = graph.accesses(step).iter().filter(is_source);
    let spoiled = sources.clone().find_map(|source| spoiled_part(step, source, sound))?;
    // The unset bits of a lane mask are those of lanes that are off.
    let is_mask = |it: &Access| it.first.is_in(EXEC) || it.first.is_in(VCC);
    let merges_masks = step.is(nature::LOGIC)
        && !step.is(nature::SAVES_EXEC)
        && sources.any(|source| is_mask(source) && !is_spoiled(source, sound));
    let may_drop = step.is(nature::SELECTS | nature::PICKS_BITS | nature::WRITES_LANE)
        || step.instruction.is(Class::DUAL.or(Class::SDWA));
    let is_sound = merges_masks || may_drop || step.is(VMEM | SMEM | DS) || is_constant(step);
    (!is_sound).then_some(spoiled)
}

/// Half of a 64-bit number spoils a result only if it reaches the result's low bits.
fn spoiled_part(step: &Step, source: &Access, sound: &Set) -> Option<Register> {
    let is_apart = step.is(nature::MOVES | nature::LOGIC) || step.instruction.is(Class::PACKED);
    if source.count != 2 || is_apart || source.is_mask {
        return is_spoiled(source, sound).then_some(source.first);
    }
    let deciding = Register(source.first.0 + u16::from(step.is(nature::SHIFTS_RIGHT)));
    (!sound.has(deciding)).then_some(deciding)
}

/// Whether the result is the same whatever the registers hold, as in `v_xor_b32 v1, v1, v1`.
fn is_constant(step: &Step) -> bool {
    let value = |role| step.instruction.operand(role).map(|operand| operand.value);
    let sources = [value(Role::Src0), value(Role::Src1)];
    (step.is(nature::CANCELS) && sources[0] == sources[1])
        || (step.is(nature::MULTIPLIES) && sources.contains(&Some(Value::Inline(0))))
}

fn advance(graph: &Graph, step: &Step, sound: &mut Set) -> Option<Register> {
    if step.is(nature::OPAQUE) {
        *sound = Set::ALL;
        return None;
    }
    let spoiler = spoiler(graph, step, sound);
    for access in graph.accesses(step).iter().filter(|access| access.writes) {
        let is_mask_saved = step.is(nature::SAVES_EXEC) || access.first.is_in(EXEC);
        // A copy of an undefined value is how a compiler fills the lanes that do not matter.
        let may_keep = access.keeps || (step.is(nature::MOVES) && access.first.is_vector());
        let is_copy_of_unset = may_keep && reads_unset(graph, step);
        for register in access.registers() {
            let is_kept = (access.keeps || is_copy_of_unset) && sound.has(register);
            sound.put(register, spoiler.is_none() || is_mask_saved || is_kept);
        }
    }
    spoiler
}

fn reads_unset(graph: &Graph, step: &Step) -> bool {
    graph.accesses(step).iter().any(|it| it.reads && it.unset != 0 && it.first.is_vector())
}

fn sink(graph: &Graph, step: &Step, sound: &Set) -> Option<(Register, Sink)> {
    if step.is(nature::OPAQUE) {
        return None;
    }
    if step.is(nature::WRITES_EXEC) {
        return Some((spoiler(graph, step, sound)?, Sink::Lanes));
    }
    let mut sources = graph.accesses(step).iter().filter(|access| access.reads && !access.writes);
    if step.instruction.is(Class::BRANCH) {
        return sources.find(|it| is_spoiled(it, sound)).map(|it| (it.first, Sink::Branch));
    }
    if !step.is(VMEM | SMEM | DS) || !step.instruction.is(Class::LOAD.or(Class::STORE)) {
        return None;
    }
    sources.find_map(|source| match source.role {
        Some(Role::Vdata | Role::Vdata1 | Role::Sdata) => {
            let matters = !may_be_spill(graph, step);
            (matters && is_spoiled(source, sound)).then_some((source.first, Sink::Store))
        }
        // An image's address may be padded.
        Some(Role::Vaddr) if step.instruction.is(Class::IMAGE) => None,
        _ => source.registers().find(|&it| !sound.has(it)).map(|it| (it, Sink::Address)),
    })
}

/// A register is saved whether or not it holds anything.
fn may_be_spill(graph: &Graph, step: &Step) -> bool {
    let has_address = graph.accesses(step).iter().any(|it| it.role == Some(Role::Vaddr));
    step.is(nature::SCRATCH) || (step.instruction.is(Class::BUFFER) && !has_address)
}

/// Follows a value back to the read of an unset register. It is spoiled on every path, so any serves.
fn origin(
    graph: &Graph,
    spoilers: &[Option<Register>],
    user: usize,
    mut register: Register,
) -> (usize, Register) {
    let mut reader = user;
    let mut block = &graph.blocks[graph.block_of(user)];
    let mut end = user;
    loop {
        for index in (block.steps.start..end).rev() {
            let writes = |it: &Access| it.writes && it.registers().any(|own| own == register);
            if let Some(source) = spoilers[index]
                && graph.accesses(&graph.steps[index]).iter().any(writes)
            {
                (reader, register) = (index, source);
            }
        }
        let Some(parent) = block.parent else { return (reader, register) };
        block = &graph.blocks[parent as usize];
        end = block.steps.end;
    }
}
