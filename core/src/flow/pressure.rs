//! Where the registers go: who made each live value, what is spilled, and what costs a wave.

use std::collections::VecDeque;
use std::fmt;

use serde::Serialize;

use super::graph::Graph;
use super::live::{Counts, Live};
use super::nature;
use super::register::{AGPRS, Register, SGPRS, Set, VGPRS};
use super::step::Step;
use crate::document::Document;
use crate::isa::{Class, Role};
use crate::kernel::{Code, Resources};
use crate::residency::Demand;

/// Where an instruction is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// In bytes from the entry.
    pub offset: u32,
    /// Its line, if the code is from assembly source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The `file:line` that it was compiled from, if the binary has debug information.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// Live registers in a row that one instruction wrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Made {
    /// Such as `v[4:7]`.
    pub registers: String,
    pub count: u16,
    /// The nearest, if several paths make it. `None` for what the wave started with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made: Option<Place>,
}

/// Instructions in a row, with both ends included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Stretch {
    pub first: Place,
    pub last: Place,
}

/// What stands between a kernel that VGPRs limit and more waves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NextWave {
    pub waves_per_simd: u32,
    /// The most VGPRs, with AGPRs, that allow so many.
    pub vgprs: u32,
    /// Where more than that are live.
    pub too_many_live: Vec<Stretch>,
    /// If that is nowhere: where a higher VGPR is named, though a lower one may be free.
    pub too_high: Vec<Stretch>,
}

/// The offsets of instructions that save a register, to scratch or to a lane, and that restore one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Spills {
    pub spills: Vec<u32>,
    pub reloads: Vec<u32>,
}

impl Place {
    pub fn of(code: &Code, offset: u32) -> Place {
        Place { offset, line: code.line_of(offset), source: code.source_of(offset) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &self.source) {
            (Some(line), _) => write!(f, "line {line}"),
            (None, Some(source)) => write!(f, "{source} ({:#x})", self.offset),
            (None, None) => write!(f, "{:#x}", self.offset),
        }
    }
}

impl fmt::Display for Stretch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first == self.last {
            true => write!(f, "{}", self.first),
            false => write!(f, "{} to {}", self.first, self.last),
        }
    }
}

/// What is live just after a step: VGPRs, AGPRs and then SGPRs.
pub fn values_after(graph: &Graph, live: &Live, code: &Code, step: usize) -> Vec<Made> {
    let set = live.after(graph, step);
    let makers = makers(graph, set, step);
    let mut values = Vec::new();
    for file in [VGPRS, AGPRS, SGPRS] {
        let maker = |register: &Register| makers[usize::from(register.0)];
        let registers: Vec<Register> = set.within(file).collect();
        for run in registers.chunk_by(|a, b| a.0 + 1 == b.0 && maker(a) == maker(b)) {
            let count = run.len() as u16;
            let made = maker(&run[0]).map(|offset| Place::of(code, offset));
            values.push(Made { registers: run[0].run(count), count, made });
        }
    }
    values
}

/// By register, the offset of the nearest write, searching back breadth first.
fn makers(graph: &Graph, mut wanted: Set, step: usize) -> Vec<Option<u32>> {
    let mut makers = vec![None; VGPRS.end.into()];
    let mut is_seen = vec![false; graph.blocks.len()];
    let mut queue = VecDeque::from([(graph.block_of(step), step + 1)]);
    while let Some((block, end)) = queue.pop_front().filter(|_| wanted != Set::EMPTY) {
        for step in graph.steps[graph.blocks[block].steps.start..end].iter().rev() {
            let written = graph.accesses(step).iter().filter(|access| access.writes);
            for register in written.flat_map(|access| access.registers()) {
                if wanted.put(register, false) {
                    makers[usize::from(register.0)] = Some(step.offset);
                }
            }
        }
        for source in graph.sources(block) {
            if !std::mem::replace(&mut is_seen[source], true) {
                queue.push_back((source, graph.blocks[source].steps.end));
            }
        }
    }
    makers
}

/// The VGPRs that so many live registers take of the file, at the least.
pub fn vector_total(graph: &Graph, counts: Counts) -> u32 {
    graph.set.gpu.total_vgprs(counts.vgprs.into(), counts.agprs.into())
}

pub fn next_wave(graph: &Graph, live: &Live, code: &Code, bits: &Document) -> Option<NextWave> {
    let gpu = bits.gpu();
    let demand = Demand::of(bits)?;
    let waves_with = |vgprs| Demand { vgprs, agprs: demand.agprs.min(vgprs), ..demand }.waves(gpu);
    let now = demand.waves(gpu);
    let granule = gpu.vgpr_granule(demand.wave_size);
    if waves_with(granule) <= now {
        return None;
    }
    let mut fewer = (1..demand.vgprs.div_ceil(granule)).rev().map(|blocks| blocks * granule);
    let vgprs = fewer.find(|&vgprs| waves_with(vgprs) > now)?;
    let too_many_live =
        stretches(graph, code, &|step| vector_total(graph, live.counts[step]) > vgprs);
    let names_higher = |step: usize| {
        let mut accesses = graph.accesses(&graph.steps[step]).iter();
        accesses.any(|access| u32::from(access.end()) > u32::from(VGPRS.start) + vgprs)
    };
    let too_high = match too_many_live.is_empty() {
        true => stretches(graph, code, &names_higher),
        false => Vec::new(),
    };
    Some(NextWave { waves_per_simd: waves_with(vgprs), vgprs, too_many_live, too_high })
}

fn stretches(graph: &Graph, code: &Code, holds: &dyn Fn(usize) -> bool) -> Vec<Stretch> {
    let steps: Vec<usize> = (0..graph.steps.len()).filter(|&step| holds(step)).collect();
    let place = |step: usize| Place::of(code, graph.steps[step].offset);
    let runs = steps.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| Stretch { first: place(run[0]), last: place(run[run.len() - 1]) }).collect()
}

/// A spill has a fixed slot. So may a private array's element, so a stated count of 0 is believed.
pub fn spills(graph: &Graph, resources: Option<Resources>) -> Spills {
    let (vgprs, sgprs) = resources.map_or((None, None), |it| (it.spilled_vgprs, it.spilled_sgprs));
    let mut found = Spills::default();
    if (vgprs, sgprs) == (Some(0), Some(0)) {
        return found;
    }
    let register = |step: &Step, role| {
        graph.accesses(step).iter().find(|it| it.role == Some(role)).map(|it| it.first)
    };
    let has_fixed_lane = |step: &Step| register(step, Role::Src1).is_none() && sgprs != Some(0);
    let mut holders = Set::EMPTY;
    for step in graph.steps.iter().filter(|it| it.is(nature::WRITES_LANE) && has_fixed_lane(it)) {
        if let Some((holder, _)) = register(step, Role::Vdst).zip(register(step, Role::Src0)) {
            holders.put(holder, true);
            found.spills.push(step.offset);
        }
    }
    // Before scratch had instructions of its own, it was a buffer.
    let has_buffer = graph.tags & nature::SCRATCH == 0 && vgprs > Some(0);
    for step in &graph.steps {
        let is = |class| step.instruction.is(class);
        let is_scratch =
            (is(Class::SCRATCH) && vgprs != Some(0)) || (is(Class::BUFFER) && has_buffer);
        let has_slot = is_scratch && register(step, Role::Vaddr).is_none();
        let reads_holder = step.is(nature::READS_LANE)
            && has_fixed_lane(step)
            && register(step, Role::Src0).is_some_and(|it| holders.has(it));
        if has_slot && is(Class::STORE) {
            found.spills.push(step.offset);
        } else if (has_slot && is(Class::LOAD)) || reads_holder {
            found.reloads.push(step.offset);
        }
    }
    found.spills.sort_unstable();
    found
}
