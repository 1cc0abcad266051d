//! The registers that the code names, against those that the descriptor allocates.

use std::ops::Range;

use super::finding::Finding;
use super::graph::Graph;
use super::nature;
use super::register::{AGPRS, SGPRS, VCC, VGPRS};
use crate::document::{Document, Origin, Usage, rule};
use crate::kernel::lint::registers::{self, Short};
use crate::register::fields::SHARED_VGPR_CNT;

/// Of the instructions that can be reached.
pub fn usage(graph: &Graph) -> Usage {
    let mut usage = Usage { origin: Origin::Source, ..Usage::default() };
    for access in graph.reached().flat_map(|step| graph.accesses(&graph.steps[step])) {
        let (count, file) = match access.first {
            first if first.is_in(VGPRS) => (&mut usage.vgprs, VGPRS),
            first if first.is_in(SGPRS) => (&mut usage.sgprs, SGPRS),
            first if first.is_in(AGPRS) => (&mut usage.agprs, AGPRS),
            first => {
                usage.vcc |= first.is_in(VCC);
                continue;
            }
        };
        *count = (*count).max((access.end() - file.start).into());
    }
    usage
}

/// Lint's rules on counts, each at the first instruction that names the highest register.
pub fn find(graph: &Graph, bits: &Document, usage: Usage, is_source: bool) -> Vec<Finding> {
    // Then a wave has more VGPRs than the count says.
    let has_more = graph.tags & nature::ALLOCATES != 0 || bits.is_set(SHARED_VGPR_CNT);
    let mut counted = bits.clone();
    counted.context.usage = Some(usage);
    if !is_source {
        // Bits do not record what was reserved, so only what the code names counts.
        counted.typed.reserve_vcc = Some(usage.vcc);
        counted.typed.reserve_flat_scratch = Some(false);
    }
    let mut findings = Vec::new();
    for (short, rule) in registers::ON_USAGE {
        let (file, count) = match short {
            Short::Vgprs if has_more => continue,
            Short::Vgprs => (VGPRS, usage.vgprs),
            Short::Agprs => (AGPRS, usage.agprs),
            Short::Sgprs => (SGPRS, usage.sgprs),
            Short::Vcc => (VCC, 1),
        };
        let Some(mut found) = rule::apply([rule], &counted).pop() else { continue };
        found.diagnostic.offset = first_naming(graph, file, count);
        let mended = rule.fix.map(|fix| {
            let mut mended = counted.clone();
            fix(&mut mended);
            mended.context.usage = bits.context.usage;
            Box::new(mended)
        });
        let (diagnostic, field) = (found.diagnostic, found.field);
        findings.push(Finding { diagnostic, other: None, field, mended });
    }
    findings
}

fn first_naming(graph: &Graph, file: Range<u16>, count: u32) -> Option<u32> {
    let end = file.start + count as u16;
    let steps = graph.reached().map(|step| &graph.steps[step]);
    let naming = steps.filter(|step| {
        graph.accesses(step).iter().any(|it| it.first.is_in(file.clone()) && it.end() >= end)
    });
    naming.map(|step| step.offset).min()
}
