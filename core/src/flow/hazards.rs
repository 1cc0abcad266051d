//! Wait states that GCN and CDNA need between two instructions, and do not check.
//! The counts are those of LLVM's hazard recognizer. Where it pads more than the ISA manuals ask,
//! as before a lane mask is read, only the manuals' cases count.

use std::ops::Range;

use super::finding::{self, Finding, MISSING_WAIT_STATES};
use super::graph::Graph;
use super::nature::{
    DIV_FMAS, DPP, DS, MFMA, NOP, OPAQUE, PLAIN_VALU, READS_AGPR, READS_FIRST_LANE, READS_LANE,
    SMEM, TRANS, Tags, VALU, VALU_READS_SCALAR, VALU_WRITES_SCALAR, VMEM, WIDE_STORE, WRITES_LANE,
};
use super::register::{EXEC, Register, VCC, VGPRS};
use super::step::{Access, Step};
use crate::isa::Role;
use crate::kernel::Code;
use crate::limits::flow::FINDINGS;
use crate::target::cap::{CDNA1, CDNA2, CDNA3, CDNA4, Cap, GCN, GFX6, GFX7, GFX8};
use crate::text;

/// Which register ties the second instruction to the first, which writes it.
#[derive(Clone, Copy)]
enum Tie {
    Scalar,
    /// A scalar that is no lane mask.
    Constant,
    Vector,
    Vgpr,
    /// The source that DPP takes from another lane.
    Shuffled,
    Vcc,
    Exec,
    LaneSelect,
    /// The other way round: the first stores it, and the second writes it.
    Stored,
}

struct Hazard {
    on: Cap,
    first: Tags,
    second: Tags,
    tie: Tie,
    /// The most, for a matrix instruction.
    states: u32,
}

const fn hazard(on: Cap, first: Tags, second: Tags, tie: Tie, states: u32) -> Hazard {
    Hazard { on, first, second, tie, states }
}

const FROM_GFX8: Cap = GFX8.to(CDNA4);
const FROM_CDNA3: Cap = CDNA3.or(CDNA4);
const ONE_LANE: Tags = READS_LANE | WRITES_LANE;

static HAZARDS: &[Hazard] = &[
    hazard(GFX6, VALU_WRITES_SCALAR, SMEM, Tie::Scalar, 4),
    hazard(FROM_GFX8, VALU_WRITES_SCALAR, VMEM, Tie::Scalar, 5),
    hazard(GCN, VALU_WRITES_SCALAR, ONE_LANE, Tie::LaneSelect, 4),
    hazard(GCN, VALU_WRITES_SCALAR, DIV_FMAS, Tie::Vcc, 4),
    hazard(FROM_GFX8, VALU_WRITES_SCALAR, DPP, Tie::Exec, 5),
    hazard(FROM_GFX8, PLAIN_VALU | TRANS, DPP, Tie::Shuffled, 2),
    hazard(CDNA1.to(CDNA4), MFMA, PLAIN_VALU | TRANS | VMEM | DS, Tie::Vector, 20),
    hazard(CDNA1, PLAIN_VALU | TRANS, MFMA, Tie::Vgpr, 2),
    hazard(CDNA2.to(CDNA4), PLAIN_VALU | TRANS, MFMA, Tie::Vector, 2),
    hazard(CDNA1, READS_AGPR, VMEM | DS, Tie::Vector, 2),
    hazard(GFX7.to(CDNA2), WIDE_STORE, PLAIN_VALU | TRANS, Tie::Stored, 1),
    hazard(FROM_CDNA3, WIDE_STORE, PLAIN_VALU | TRANS, Tie::Stored, 2),
    hazard(FROM_CDNA3, TRANS, PLAIN_VALU, Tie::Vector, 1),
    hazard(FROM_CDNA3, VALU_WRITES_SCALAR, VALU_READS_SCALAR, Tie::Constant, 2),
    hazard(FROM_CDNA3, VALU_WRITES_SCALAR, ONE_LANE | READS_FIRST_LANE, Tie::Exec, 4),
    hazard(FROM_CDNA3, VALU, READS_LANE | READS_FIRST_LANE, Tie::Vector, 1),
];

/// How many passes a matrix instruction takes, and whether its inputs are narrower than 32 bits.
/// Where the operands' formats decide, this is the fewer.
fn passes(step: &Step) -> (u32, bool) {
    let name = step.instruction.name();
    let is_narrow = !name.ends_with("_f32");
    let most = match name {
        _ if name.contains("_32x32") => 16,
        _ if name.contains("_16x16") => 8,
        _ => return (2, is_narrow),
    };
    let has_blocks = name.contains("_2b_") || name.contains("_4b_");
    let is_halved = step.instruction.gpu().has(FROM_CDNA3) && is_narrow && !has_blocks;
    (if is_halved { most / 2 } else { most }, is_narrow)
}

/// Before anything but another matrix instruction reads the result.
fn after_matrix(first: &Step, second: &Step) -> u32 {
    let gpu = first.instruction.gpu();
    let (passes, is_narrow) = passes(first);
    if first.instruction.name().contains("_f64_") {
        return match (passes, second.is(VALU)) {
            (2, true) => 6,
            (2, false) => 9,
            (_, true) if gpu.has(CDNA4) => 19,
            (_, true) => 11,
            (_, false) => 18,
        };
    }
    match () {
        _ if gpu.has(CDNA4) && is_narrow && passes > 2 => passes + 4,
        _ if gpu.has(CDNA2) || (gpu.has(FROM_CDNA3) && is_narrow) => passes + 3,
        _ => passes + 2,
    }
}

impl Hazard {
    fn tied(&self, graph: &Graph, first: &Step, second: &Step) -> Option<Register> {
        let is_tie = |read: &&Access| match self.tie {
            Tie::Scalar => !read.first.is_vector(),
            Tie::Vector => read.first.is_vector() && !read.writes,
            Tie::Constant => !read.first.is_vector() && !read.is_mask,
            Tie::Shuffled => read.role == Some(Role::Src0),
            Tie::Vgpr => read.first.is_in(VGPRS),
            Tie::Vcc => read.first.is_in(VCC),
            Tie::LaneSelect => read.role == Some(Role::Src1),
            Tie::Stored => read.role == Some(Role::Vdata),
            Tie::Exec => false,
        };
        let (writer, reader) =
            if matches!(self.tie, Tie::Stored) { (second, first) } else { (first, second) };
        let mut written = graph.accesses(writer).iter().filter(|access| access.writes);
        written.find_map(|written| {
            if matches!(self.tie, Tie::Exec) {
                return Some(written.first).filter(|register| register.is_in(EXEC));
            }
            let reads = graph.accesses(reader).iter().filter(|access| access.reads);
            reads.filter(is_tie).find_map(|read| read.shared(written))
        })
    }
}

/// Whether one of these steps writes the register again, so that the later one reads that value.
fn is_replaced(graph: &Graph, steps: Range<usize>, register: Register) -> bool {
    let mut accesses = graph.steps[steps].iter().flat_map(|step| graph.accesses(step));
    accesses.any(|access| access.writes && access.registers().any(|own| own == register))
}

/// Two instructions that are too close.
#[derive(Clone, Copy)]
struct Shortfall {
    first: usize,
    register: Register,
    needed: u32,
    between: u32,
}

/// Walks back from an instruction, along every path.
struct Search<'a> {
    graph: &'a Graph,
    /// A block, the step to go back from, and the wait states that were passed.
    pending: Vec<(usize, usize, u32)>,
    seen: Vec<(usize, u32)>,
}

impl Search<'_> {
    fn nearest(&mut self, hazard: &Hazard, block: usize, index: usize) -> Option<Shortfall> {
        let graph = self.graph;
        let second = &graph.steps[index];
        self.seen.clear();
        self.pending.clear();
        self.pending.push((block, index, 0));
        'paths: while let Some((block, end, mut between)) = self.pending.pop() {
            for first in (graph.blocks[block].steps.start..end).rev() {
                let step = &graph.steps[first];
                if step.is(OPAQUE) {
                    continue 'paths;
                }
                if step.is(hazard.first)
                    && let Some(register) = hazard.tied(graph, step, second)
                {
                    let is_matrix = hazard.first == MFMA;
                    let needed = if is_matrix { after_matrix(step, second) } else { hazard.states };
                    if between < needed && !is_replaced(graph, first + 1..end, register) {
                        return Some(Shortfall { first, register, needed, between });
                    }
                }
                between += 1 + if step.is(NOP) { step.immediate() & 0xf } else { 0 };
                if between >= hazard.states {
                    continue 'paths;
                }
            }
            for source in graph.sources(block).take(WIDEST_JOIN) {
                let is_known = |seen: &(usize, u32)| seen.0 == source && seen.1 <= between;
                if self.seen.len() < WIDEST_JOIN && !self.seen.iter().any(is_known) {
                    self.seen.push((source, between));
                    self.pending.push((source, graph.blocks[source].steps.end, between));
                }
            }
        }
        None
    }
}

/// The most blocks that one search enters, which keeps the time linear.
const WIDEST_JOIN: usize = 32;

pub fn find(graph: &Graph, code: &Code) -> Vec<Finding> {
    let applies = |it: &&Hazard| {
        graph.set.gpu.has(it.on) && graph.tags & it.first != 0 && graph.tags & it.second != 0
    };
    let hazards: Vec<&Hazard> = HAZARDS.iter().filter(applies).collect();
    let seconds = hazards.iter().fold(0, |tags, hazard| tags | hazard.second);
    let mut search = Search { graph, pending: Vec::new(), seen: Vec::new() };
    let mut findings: Vec<Finding> = Vec::new();
    for block in graph.order.iter().map(|&block| block as usize).filter(|_| seconds != 0) {
        for index in graph.blocks[block].steps.clone() {
            let second = &graph.steps[index];
            if !second.is(seconds) || second.is(OPAQUE) {
                continue;
            }
            let own = hazards.iter().filter(|hazard| second.is(hazard.second));
            let found = own.filter_map(|hazard| search.nearest(hazard, block, index));
            let Some(worst) = found.max_by_key(|it| it.needed - it.between) else { continue };
            let from = Some(graph.steps[worst.first].offset);
            if findings.len() < FINDINGS && findings.iter().all(|known| known.other != from) {
                findings.push(explain(graph, code, second, worst));
            }
        }
    }
    findings
}

fn explain(graph: &Graph, code: &Code, second: &Step, shortfall: Shortfall) -> Finding {
    let Shortfall { first, register, needed, between } = shortfall;
    let first = &graph.steps[first];
    let (does, did) = if first.is(WIDE_STORE) { ("writes", "stores") } else { ("reads", "writes") };
    let message = format!(
        "{} {does} {register} too soon after {} at {} {did} it: that takes {}, and it has {between}",
        second.instruction.opcode.mnemonic(),
        first.instruction.name(),
        finding::place(code, first.offset),
        text::count(needed, "wait state"),
    );
    // Every GPU's `s_nop` can count to 8.
    let missing = needed - between;
    let nops =
        (0..missing).step_by(8).map(|done| format!("`s_nop {}`", (missing - done).min(8) - 1));
    let help = format!("put {} before it", text::list(&nops.collect::<Vec<_>>(), "and"));
    MISSING_WAIT_STATES.at(second.offset, message).from(first.offset).help(help)
}
