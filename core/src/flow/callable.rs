//! The functions in a kernel's file that are no kernels. Nothing is known of their callers, so only
//! their waits are checked.

use super::finding::Finding;
use super::graph::Graph;
use super::{hazards, waits};
use crate::isa::InstructionSet;
use crate::kernel::Code;
use crate::kernel::code::Function;
use crate::text;

/// Each function goes with the kernel before it, or else with the first, so it is checked once.
fn beside(code: &Code) -> impl Iterator<Item = &Function> {
    let image = &code.image;
    let is_callable = |it: &&Function| image.callable.binary_search(&it.range.start).is_ok();
    let split = |address: u64| image.functions.partition_point(|it| it.range.start < address);
    let before = &image.functions[..split(code.range.start)];
    let is_first = before.iter().rev().all(|function| is_callable(&function));
    let after = &image.functions[split(code.range.start.saturating_add(1))..];
    before.iter().take_while(move |_| is_first).chain(after.iter().take_while(is_callable))
}

pub fn find(set: &'static InstructionSet, kernel: &Code) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut checked_to = 0;
    for function in beside(kernel) {
        // One function may have several names.
        if function.range.start < checked_to {
            continue;
        }
        checked_to = function.range.end;
        let range = function.range.clone();
        let code = Code { image: kernel.image.clone(), range, lines: Default::default() };
        let graph = Graph::new(set, &code, 0);
        if graph.doubts.iter().any(|(_, doubt)| doubt.hides_all()) {
            continue;
        }
        let early = waits::find(&graph, &code).unwrap_or_default();
        for found in early.into_iter().chain(hazards::find(&graph, &code)) {
            findings.push(moved(found, function, kernel));
        }
    }
    findings
}

/// The message keeps offsets in the function. The others count from the kernel's entry, if they can.
fn moved(mut finding: Finding, function: &Function, kernel: &Code) -> Finding {
    let distance = u32::try_from(function.range.start.wrapping_sub(kernel.range.start)).ok();
    let from_entry = |offset: Option<u32>| distance?.checked_add(offset?);
    let diagnostic = &mut finding.diagnostic;
    let (name, within) = (text::quote(&function.name), diagnostic.offset.unwrap_or(0));
    diagnostic.message =
        format!("in the function {name}, at offset {within:#x}, {}", diagnostic.message);
    diagnostic.offset = from_entry(diagnostic.offset);
    finding.other = from_entry(finding.other);
    finding
}
