//! Reads of a register that a load has yet to fill.

use super::doubt::Doubt;
use super::finding::{self, Finding, MISSING_WAIT};
use super::graph::Graph;
use super::nature::{self, Counter};
use super::register::Register;
use super::step::{Access, Step};
use crate::diagnostic::Severity;
use crate::kernel::{Code, lint};
use crate::kinds::waitcnt;
use crate::limits::flow::{FINDINGS, LOADS};
use crate::operands::operand;
use crate::target::cap::{GCN, GFX6, GFX8, GFX12};
use crate::target::{Gpu, Target};

/// A load that may be in flight.
#[derive(Clone, Copy)]
struct Load {
    step: u32,
    to: Access,
    counter: Counter,
    /// The fewest operations that its counter has counted since, on any path. A wait for this many
    /// or fewer covers it.
    later: u8,
}

/// A read that comes too early.
struct Early {
    reader: usize,
    register: Register,
    load: Load,
}

/// The most that a counter holds. A wave stalls sooner than count more.
fn capacity(counter: Counter, gpu: &Gpu) -> u8 {
    match counter {
        Counter::Vector if gpu.has(GFX6.to(GFX8)) => 15,
        Counter::Lds if gpu.has(GCN) => 15,
        _ => 63,
    }
}

pub fn find(graph: &Graph, code: &Code) -> Result<Vec<Finding>, Doubt> {
    let mut entering: Vec<Vec<Load>> = vec![Vec::new(); graph.blocks.len()];
    let mut flight = Vec::new();
    let mut has_early = false;
    graph.settle(&mut |block| {
        flight.clone_from(&entering[block]);
        for index in graph.blocks[block].steps.clone() {
            has_early = has_early || early(graph, index, &flight).is_some();
            advance(graph, index, &mut flight);
        }
        graph.pass_on(block, |next| merge(&mut entering[next], &flight))
    })?;
    if !has_early {
        return Ok(Vec::new());
    }
    // One wait mends all the reads of a load and of those before it, so only the first is told.
    let mut findings = Vec::new();
    let mut told: Vec<u32> = Vec::new();
    for &block in &graph.order {
        flight.clone_from(&entering[block as usize]);
        flight.retain(|load| !told.contains(&load.step));
        for index in graph.blocks[block as usize].steps.clone() {
            while let Some(found) = early(graph, index, &flight) {
                if findings.len() == FINDINGS {
                    return Ok(findings);
                }
                let Load { counter, later, .. } = found.load;
                let is_covered = |load: &mut Load| load.counter == counter && load.later >= later;
                told.extend(flight.extract_if(.., is_covered).map(|load| load.step));
                findings.push(explain(graph, code, &found));
            }
            advance(graph, index, &mut flight);
        }
    }
    Ok(findings)
}

/// Of the loads that a step reads too early, the one that takes the longest wait.
#[inline]
fn early(graph: &Graph, reader: usize, flight: &[Load]) -> Option<Early> {
    let step = &graph.steps[reader];
    if flight.is_empty() || step.is(nature::INDEXED) {
        return None;
    }
    let mut worst: Option<Early> = None;
    // A load that keeps a part of its destination does not read it.
    let is_read = |it: &&Access| it.reads && !(it.writes && step.nature.counter.is_some());
    for access in graph.accesses(step).iter().filter(is_read) {
        for &load in flight {
            if let Some(register) = load.to.shared(access)
                && worst.as_ref().is_none_or(|worst| load.later < worst.load.later)
            {
                worst = Some(Early { reader, register, load });
            }
        }
    }
    worst
}

#[inline]
fn advance(graph: &Graph, index: usize, flight: &mut Vec<Load>) {
    let step = &graph.steps[index];
    if step.is(nature::OPAQUE) && !step.is(nature::INDEXED) {
        // The callee may wait.
        flight.clear();
    }
    for (counter, bits) in &step.nature.waits {
        let operand = step.immediate();
        let count = bits.iter().rev().fold(0, |count, bit| count << 1 | (operand >> bit & 1));
        flight.retain(|load| load.counter != *counter || u32::from(load.later) < count);
    }
    if let Some(counter) = step.nature.counter {
        issue(graph, index, counter, flight);
    }
}

fn issue(graph: &Graph, index: usize, counter: Counter, flight: &mut Vec<Load>) {
    let step = &graph.steps[index];
    let results = graph.accesses(step).iter().filter(|it| it.writes && it.role.is_some());
    if !step.nature.counts_always && results.clone().next().is_none() {
        return;
    }
    let most = capacity(counter, graph.set.gpu);
    flight.retain_mut(|load| {
        load.later += u8::from(load.counter == counter && counter != Counter::Scalar);
        load.step != index as u32 && (load.counter != counter || load.later < most)
    });
    for &to in results.take(LOADS.saturating_sub(flight.len())) {
        flight.push(Load { step: index as u32, to, counter, later: 0 });
    }
}

/// Whether that changed `known`.
fn merge(known: &mut Vec<Load>, flight: &[Load]) -> bool {
    let mut changed = false;
    for load in flight {
        // Loads into the same registers are told apart only by which is later.
        let is_alike = |it: &Load| {
            (it.to.first, it.to.count, it.to.halves, it.counter)
                == (load.to.first, load.to.count, load.to.halves, load.counter)
        };
        match known.iter().position(is_alike) {
            Some(same) if known[same].later > load.later => known[same] = *load,
            None if known.len() < LOADS => known.push(*load),
            _ => continue,
        }
        changed = true;
    }
    changed
}

fn spelled(counter: Counter, count: u8, gpu: &Gpu) -> String {
    let (joint, split) = match counter {
        Counter::Vector => ("vm", "load"),
        Counter::Lds => ("lgkm", "ds"),
        Counter::Scalar => ("lgkm", "km"),
        Counter::Sample => ("vm", "sample"),
        Counter::Bvh => ("vm", "bvh"),
    };
    match gpu.has(GFX12.onward()) {
        true => format!("s_wait_{split}cnt {count}"),
        false => format!("s_waitcnt {joint}cnt({count})"),
    }
}

fn explain(graph: &Graph, code: &Code, early: &Early) -> Finding {
    let Early { reader, register, load } = *early;
    let from = graph.steps[load.step as usize].offset;

    let place = finding::place(code, from);
    let message = format!("{register} is read before the load at {place} has arrived");
    let mut help = format!("put `{}` before it", spelled(load.counter, load.later, graph.set.gpu));
    let between = graph.steps.get(load.step as usize..reader).unwrap_or_default();
    if let Some(wait) = between.iter().rfind(|step| !step.nature.waits.is_empty()) {
        let place = finding::place(code, wait.offset);
        if let Some(fault) = fault_of(wait) {
            help += &format!("; at {place}, {fault}");
        } else if load.counter == Counter::Scalar {
            help += "; scalar loads arrive in any order, so only a count of 0 covers one";
        }
    }
    MISSING_WAIT.at(graph.steps[reader].offset, message).from(from).help(help)
}

/// What lint says of an `s_waitcnt`, such as that its number is another GPU's.
fn fault_of(wait: &Step) -> Option<String> {
    let target = Target::new(wait.instruction.gpu());
    let operand = operand::from_number(&waitcnt::KIND, target, wait.immediate()).ok();
    let found = lint::check(&operand.filter(|_| wait.instruction.name() == "s_waitcnt")?);
    let worst = found.into_iter().next()?.diagnostic;
    (worst.severity == Severity::Warning).then_some(worst.message)
}
